#include "core/analysis/debug/breakpoints.h"

#include "core/analysis/debug/arithmetic.h"
#include "core/analysis/phrases.h"
#include "core/data/number_text.h"

#include <fmt/core.h>

namespace lanescope::debug {
namespace {

bool isInFile(const ProgramMap& program, const Statement& statement, const std::string& fileName) {
    return statement.kind != Statement::Kind::Entry && statement.kind != Statement::Kind::Advance &&
           statement.location.file < program.files.size() && program.files[statement.location.file].name == fileName;
}

/// Those that start on its line. A `for` stops at its test, and not also where it starts or advances.
std::vector<StatementId> statementsUnder(const ProgramMap& program, const Breakpoint& breakpoint) {
    std::vector<StatementId> found;
    for (StatementId id; id < program.statements.endKey(); ++id) {
        const Statement& statement = program.statements[id];
        if (statement.location.line == breakpoint.line && isInFile(program, statement, breakpoint.fileName)) {
            found.push_back(id);
        }
    }
    const std::vector<StatementId> all = found;
    std::erase_if(found, [&](StatementId id) {
        const Statement& start = program.statements[id];
        return std::ranges::any_of(all, [&](StatementId other) {
            const Statement& test = program.statements[other];
            return test.loops.size() > start.loops.size() && start.location < test.location &&
                   program.loops[test.loops.back()].location <= start.location;
        });
    });
    return found;
}

std::vector<std::string_view> trimmedLinesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
        lines.push_back(trimBlanks(text.substr(0, length)));
        text.remove_prefix(length);
    }
    return lines;
}

/// The start of each pass and all its steps, in either direction.
std::optional<Position> positionBeside(const Recording& recording, Position from, Direction direction) {
    const auto stepsIn = [&](PassIndex pass) { return recording.passes[pass].trace->steps.size(); };
    const auto at = [](PassIndex pass, std::size_t done) {
        return Position{pass, done == 0 ? std::nullopt : std::optional(StepIndex(done - 1))};
    };
    const std::size_t done = from.step ? from.step->value + 1 : 0;
    if (direction == Direction::Forward ? done < stepsIn(from.pass) : done > 0) {
        return at(from.pass, direction == Direction::Forward ? done + 1 : done - 1);
    }
    const PassIndex pass(direction == Direction::Forward ? from.pass.value + 1 : from.pass.value - 1);
    if (pass >= recording.passes.endKey()) {
        return std::nullopt;
    }
    return at(pass, direction == Direction::Forward ? 0 : stepsIn(pass));
}

/// Ascending, as each site's events are.
std::vector<ItemPlace> itemsIn(const Trace& trace, const Step& step) {
    std::vector<ItemPlace> items;
    for (const Event& event : trace.eventsOf(step)) {
        const auto middle = std::ranges::lower_bound(items, ItemPlace{event.group, event.item});
        if (middle == items.end() || *middle != ItemPlace{event.group, event.item}) {
            items.insert(middle, {event.group, event.item});
        }
    }
    return items;
}

struct ArmedBreakpoint {
    std::uint32_t line = 0;
    Formula condition{.number = truthOf(true)};
    bool hadValue = false;
    std::string firstUnknown;

    bool holds(const Evaluator& evaluator) {
        const Operand value = evaluator.numberOf(condition);
        if (const Unknown* unknown = std::get_if<Unknown>(&value)) {
            firstUnknown = firstUnknown.empty() ? unknown->why : firstUnknown;
            return false;
        }
        hadValue = true;
        return isTrue(std::get<Scalar>(value));
    }
};

} // namespace

std::optional<std::uint32_t> breakableLine(const ProgramMap& program, const std::string& fileName, std::uint32_t line) {
    std::optional<std::uint32_t> found;
    for (const Statement& statement : program.statements) {
        const std::uint32_t first = statement.location.line;
        if (std::max(first, statement.lastLine) < line || !isInFile(program, statement, fileName)) {
            continue;
        }
        if (first == line) {
            return line;
        }
        found = std::min(found.value_or(first), first);
    }
    return found;
}

std::uint32_t lineAfterEdit(std::string_view before, std::uint32_t line, std::string_view after) {
    const std::vector<std::string_view> old = trimmedLinesOf(before);
    const std::vector<std::string_view> edited = trimmedLinesOf(after);
    const std::ptrdiff_t place = std::ptrdiff_t{line} - 1;
    const std::ptrdiff_t head = std::ranges::mismatch(old, edited).in1 - old.begin();
    if (place < head || place >= std::ssize(old)) {
        return line;
    }
    // The line whose neighbourhood is most like the old one. It may itself be what was edited.
    constexpr std::ptrdiff_t reach = 4;
    const auto likeness = [&](std::ptrdiff_t candidate) {
        int score = 0;
        for (std::ptrdiff_t offset = -reach; offset <= reach; ++offset) {
            const auto from = static_cast<std::size_t>(place + offset);
            const auto to = static_cast<std::size_t>(candidate + offset);
            if (from < old.size() && to < edited.size() && old[from] == edited[to]) {
                score += offset == 0 ? static_cast<int>(4 * reach) : 1;
            }
        }
        return std::pair(score, -std::abs(candidate - place));
    };
    std::ptrdiff_t best = place;
    for (std::ptrdiff_t candidate = head; candidate < std::ssize(edited); ++candidate) {
        best = likeness(candidate) > likeness(best) ? candidate : best;
    }
    return static_cast<std::uint32_t>(best + 1);
}

std::string flawOf(const Names& names, const Breakpoint& breakpoint) {
    const std::vector<StatementId> statements = statementsUnder(*names.recording().program, breakpoint);
    if (statements.empty()) {
        return "This run has no statement on that line.";
    }
    try {
        if (!trimBlanks(breakpoint.condition).empty()) {
            names.check(parseFormula(breakpoint.condition), statements.back());
        }
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

std::string nameOfItem(const Recording& recording, Halt halt) {
    return nameItem(recording.plan.passes[halt.position.pass].range,
                    {.group = halt.place.group, .item = halt.place.item});
}

Continuation runToBreakpoint(const Names& names, std::span<const Breakpoint> breakpoints, Position from,
                             Direction direction, std::optional<ItemPlace> preferred, const std::stop_token& stop) {
    const Recording& recording = names.recording();
    std::vector<ArmedBreakpoint> armed;
    std::map<StatementId, std::size_t> armedAt;
    for (const Breakpoint& breakpoint : breakpoints) {
        if (breakpoint.isEnabled && flawOf(names, breakpoint).empty()) {
            for (const StatementId statement : statementsUnder(*recording.program, breakpoint)) {
                armedAt[statement] = armed.size();
            }
            armed.push_back({breakpoint.line});
            if (!trimBlanks(breakpoint.condition).empty()) {
                armed.back().condition = parseFormula(breakpoint.condition);
            }
        }
    }

    Evaluator evaluator(names);
    Continuation outcome;
    for (auto position = positionBeside(recording, from, direction);
         position && !outcome.halt && !stop.stop_requested();
         position = positionBeside(recording, *position, direction)) {
        const Trace& trace = *recording.passes[position->pass].trace;
        const auto found = position->step ? armedAt.find(trace.steps[*position->step].statement) : armedAt.end();
        for (const ItemPlace place :
             found == armedAt.end() ? std::vector<ItemPlace>() : itemsIn(trace, trace.steps[*position->step])) {
            evaluator.goTo(*position, place);
            if (armed[found->second].holds(evaluator) && (outcome.items++ == 0 || place == preferred)) {
                outcome.halt = {*position, place};
            }
        }
    }
    for (const ArmedBreakpoint& each : armed) {
        if (!outcome.halt && !each.hadValue && !each.firstUnknown.empty()) {
            outcome.remark =
                fmt::format("The condition on line {} never had a value: {}.", each.line, each.firstUnknown);
        }
    }
    return outcome;
}

Change changeOver(const Names& names, const Formula& formula, Position first, Halt last) {
    Evaluator evaluator(names);
    evaluator.goTo(last.position, last.place);
    Change change{.now = evaluator.read(formula)};
    // Names keep the meaning that they have now, so that a variable has not changed by coming back into scope.
    evaluator.recall(first.step ? positionBeside(names.recording(), first, Direction::Backward).value() : first);
    change.before = evaluator.read(formula);
    return change;
}

std::optional<Position> runToChange(const Names& names, const Formula& formula, Halt from, Direction direction,
                                    const std::stop_token& stop) {
    const Recording& recording = names.recording();
    Evaluator evaluator(names);
    const auto readAt = [&](Position position) {
        evaluator.goTo(position, from.place);
        return evaluator.read(formula);
    };
    const auto next = [&](Position position) {
        return stop.stop_requested() ? std::nullopt : positionBeside(recording, position, direction);
    };
    const bool forward = direction == Direction::Forward;
    Reading held = forward ? readAt(from.position) : Reading();
    // Backwards, a change is known to be one only once the value before it is.
    std::optional<Position> earliest;
    for (std::optional<Position> position = next(from.position); position; position = next(*position)) {
        Reading reading = readAt(*position);
        if (!reading.isKnown) {
            continue;
        }
        if (reading != held && (forward || earliest)) {
            return forward ? position : earliest;
        }
        held = std::move(reading);
        earliest = position;
    }
    return !forward && earliest && earliest->step ? earliest : std::nullopt;
}

} // namespace lanescope::debug
