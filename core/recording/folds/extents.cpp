#include "core/recording/folds/extents.h"

#include <algorithm>

namespace lanescope {
namespace {

std::string_view sourceLineAt(const ProgramMap& program, SourceLocation location) {
    std::string_view text =
        location.file < program.files.size() ? program.files[location.file].text : std::string_view();
    for (std::uint32_t line = 1; line < location.line && !text.empty(); ++line) {
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return text.substr(0, text.find('\n'));
}

bool containsApartFromBlanks(std::string_view text, std::string_view part) {
    const auto compact = [](std::string_view whole) {
        std::string kept(whole);
        std::erase_if(kept, [](char each) { return each == ' ' || each == '\t'; });
        return kept;
    };
    return !part.empty() && compact(text).find(compact(part)) != std::string::npos;
}

bool isInFunctionOf(const FoldRule& rule, const Statement& statement) {
    return statement.kind != Statement::Kind::Entry && (rule.function.empty() || rule.function == statement.function);
}

/// Those whose first line, or one of whose own statements, has the rule's words.
std::set<LoopId> loopsNamedBy(const FoldRule& rule, const ProgramMap& program) {
    std::set<LoopId> named;
    std::set<LoopId> seen;
    for (const Statement& statement : program.statements) {
        if (rule.loop.empty() || statement.loops.empty() || !isInFunctionOf(rule, statement)) {
            continue;
        }
        const LoopId loop = statement.loops.back();
        if (containsApartFromBlanks(statement.text, rule.loop) ||
            (seen.insert(loop).second &&
             containsApartFromBlanks(sourceLineAt(program, program.loops[loop].location), rule.loop))) {
            named.insert(loop);
        }
    }
    return named;
}

/// From each statement that has the words of `from` to the next in its function that has those of `to`.
std::set<StatementId> statementsNamedBy(const FoldRule& rule, const ProgramMap& program) {
    std::set<StatementId> named;
    for (const Statement& start : program.statements) {
        if (!isInFunctionOf(rule, start) || !containsApartFromBlanks(start.text, rule.from)) {
            continue;
        }
        const auto follows = [&](const Statement& each) {
            return each.function == start.function && each.location >= start.location;
        };
        std::optional<SourceLocation> end;
        for (const Statement& each : program.statements) {
            if (follows(each) && containsApartFromBlanks(each.text, rule.to)) {
                end = std::min(end.value_or(each.location), each.location);
            }
        }
        for (StatementId id; end && id < program.statements.endKey(); ++id) {
            if (follows(program.statements[id]) && program.statements[id].location <= *end) {
                named.insert(id);
            }
        }
    }
    return named;
}

class ExtentFinder {
public:
    explicit ExtentFinder(const Recording& recording)
        : m_recording(recording), m_program(*recording.program), m_rules(recording.plan.folds) {
        for (std::size_t rule = 0; rule < m_rules.size(); ++rule) {
            for (const LoopId loop : loopsNamedBy(m_rules[rule], m_program)) {
                m_loopRules.try_emplace(loop, rule);
            }
            if (std::set<StatementId> statements = statementsNamedBy(m_rules[rule], m_program); !statements.empty()) {
                m_ranges.emplace(rule, std::move(statements));
            }
        }
    }

    std::vector<Fold> find() && {
        addRoutines();
        for (PassIndex pass; pass < m_recording.passes.endKey(); ++pass) {
            addRuns(pass, [this](const Step& step, std::vector<Fold>& around) { listLoops(step, around); });
            addRuns(pass, [this](const Step& step, std::vector<Fold>& around) { listCalls(step, around); });
            for (const auto& range : m_ranges) {
                addRuns(pass,
                        [&](const Step& step, std::vector<Fold>& around) { listRange(range.first, step, around); });
            }
        }
        return std::move(m_folds);
    }

private:
    template <class Test>
    [[nodiscard]] std::optional<std::size_t> firstRule(Test test) const {
        const auto rule = std::ranges::find_if(m_rules, test);
        return rule == m_rules.end() ? std::nullopt : std::optional<std::size_t>(rule - m_rules.begin());
    }

    void addRoutines() {
        const std::vector<RoutineCall>& calls = m_recording.plan.routineCalls;
        for (std::uint32_t index = 0; index < calls.size(); ++index) {
            const RoutineCall& call = calls[index];
            const PassIndex end = std::min(call.endPass, m_recording.passes.endKey());
            if (call.firstPass >= end) {
                continue;
            }
            const PassIndex last(end.value - 1);
            const std::size_t steps = m_recording.passes[last].trace->steps.size();
            // The start of the run is always a stop.
            m_folds.push_back({.kind = Fold::Kind::Routine,
                               .first = std::max(Position{call.firstPass}, Position{PassIndex(), StepIndex()}),
                               .last = {last, steps == 0 ? std::nullopt : std::optional(StepIndex(steps - 1))},
                               .subject = index,
                               .rule = firstRule([&](const FoldRule& rule) { return rule.routine == call.name; })});
        }
    }

    void listLoops(const Step& step, std::vector<Fold>& around) const {
        for (const auto& [loop, iteration] : step.iterations) {
            const auto rule = m_loopRules.find(loop);
            around.push_back({.kind = Fold::Kind::Loop,
                              .subject = loop.value,
                              .depth = static_cast<std::uint32_t>(around.size()),
                              .rule = rule == m_loopRules.end() ? std::nullopt : std::optional(rule->second)});
        }
    }

    void listCalls(const Step& step, std::vector<Fold>& around) const {
        std::uint32_t depth = 0;
        for (const SiteId call : step.calls) {
            const Site& site = m_program.sites[call];
            const Statement& caller = m_program.statements[site.statement];
            depth += static_cast<std::uint32_t>(caller.loops.size());
            const auto names = [&](const FoldRule& rule) {
                return rule.call == site.operation && isInFunctionOf(rule, caller);
            };
            around.push_back(
                {.kind = Fold::Kind::Call, .subject = call.value, .depth = depth, .rule = firstRule(names)});
        }
    }

    /// What a statement of the range calls belongs to the range.
    void listRange(std::size_t rule, const Step& step, std::vector<Fold>& around) const {
        std::uint32_t depth = 0;
        for (std::size_t frame = 0; frame <= step.calls.size(); ++frame) {
            const StatementId id =
                frame < step.calls.size() ? m_program.sites[step.calls[frame]].statement : step.statement;
            depth += static_cast<std::uint32_t>(m_program.statements[id].loops.size());
            if (m_ranges.at(rule).contains(id)) {
                around.push_back({.kind = Fold::Kind::Range,
                                  .subject = static_cast<std::uint32_t>(rule),
                                  .depth = depth,
                                  .rule = rule});
                return;
            }
        }
    }

    /// `list` gives what lies around a step, outermost first. A fold lasts while it and all around it stay listed.
    template <class List>
    void addRuns(PassIndex pass, List list) {
        const auto& steps = m_recording.passes[pass].trace->steps;
        std::vector<std::size_t> open;
        std::vector<Fold> around;
        for (StepIndex step; step < steps.endKey(); ++step) {
            around.clear();
            list(steps[step], around);
            const auto [ended, begun] = std::ranges::mismatch(open, around, [&](std::size_t fold, const Fold& listed) {
                return m_folds[fold].subject == listed.subject;
            });
            open.erase(ended, open.end());
            for (auto fold = begun; fold != around.end(); ++fold) {
                fold->first = {pass, step};
                open.push_back(m_folds.size());
                m_folds.push_back(*fold);
            }
            for (const std::size_t fold : open) {
                m_folds[fold].last = {pass, step};
            }
        }
    }

    const Recording& m_recording;
    const ProgramMap& m_program;
    const std::vector<FoldRule>& m_rules;
    std::map<LoopId, std::size_t> m_loopRules;
    std::map<std::size_t, std::set<StatementId>> m_ranges;
    std::vector<Fold> m_folds;
};

} // namespace

std::vector<Fold> foldExtents(const Recording& recording) {
    return recording.passes.empty() ? std::vector<Fold>() : ExtentFinder(recording).find();
}

} // namespace lanescope
