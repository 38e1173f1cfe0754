#include "core/instrument/lower/flow.h"

#include "core/program/log_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace lanescope::instrumenter {
namespace {

/// What `skip` holds while a work-item idles until a label. Zero means active.
std::uint32_t skipValue(Label label) {
    return label.value + 1;
}

} // namespace

void Flow::run(std::string code) {
    m_instructions.push_back({Kind::Run, std::move(code), {}});
}

void Flow::reach(StatementId statement) {
    const std::uint32_t word = statement.value / logformat::statementsPerWord;
    const auto isStraight = [](const Instruction& instruction) { return instruction.kind == Kind::Run; };
    if (!m_marking || word != m_markedWord ||
        !std::ranges::all_of(std::span(m_instructions).subspan(*m_marking), isStraight)) {
        m_marking = m_instructions.size();
        m_markedWord = word;
        m_markedBits = 0;
        run({});
    }
    m_markedBits |= 1U << (statement.value % logformat::statementsPerWord);
    m_instructions[*m_marking].code = fmt::format("c->reached[{}] |= {}U", word, m_markedBits);
}

void Flow::meet(std::string code) {
    m_instructions.push_back({Kind::Meet, std::move(code), {}});
}

void Flow::barrier(SiteId site, const std::string& flags) {
    m_instructions.push_back({Kind::Barrier, fmt::format("{}, {}", site.value, flags), {}});
}

void Flow::place(Label label) {
    m_positions[label] = m_instructions.size();
    m_instructions.push_back({Kind::Place, {}, label});
}

void Flow::jump(Label label, std::string condition) {
    m_instructions.push_back({Kind::Jump, std::move(condition), label});
}

void Flow::jumpFrom(SiteId site, Label label) {
    m_instructions.push_back(
        {Kind::Jump, {}, label, fmt::format("LS_LOGGED(ls_mark(c, {}, c->serial, 0)); ", site.value)});
}

void Flow::repeat(Label label, SiteId iterateSite) {
    m_instructions.push_back({Kind::Repeat, std::to_string(iterateSite.value), label});
}

void Flow::leaveIfStopped() {
    m_instructions.push_back({Kind::LeaveIfStopped, {}, {}});
}

bool Flow::meets() const {
    return std::ranges::any_of(m_instructions, &Instruction::meets);
}

bool Flow::reachesEnd() const {
    std::vector<bool> reached(m_instructions.size() + 1);
    for (std::vector<std::size_t> open{0}; !open.empty();) {
        std::size_t at = open.back();
        open.pop_back();
        for (; at < reached.size() && !reached[at]; ++at) {
            reached[at] = true;
            const Instruction* instruction = at < m_instructions.size() ? &m_instructions[at] : nullptr;
            if (instruction == nullptr || (instruction->kind != Kind::Jump && instruction->kind != Kind::Repeat)) {
                continue;
            }
            if (isPlaced(instruction->label)) {
                open.push_back(m_positions.at(instruction->label));
            }
            if (instruction->kind == Kind::Repeat || instruction->code.empty()) {
                break;
            }
        }
    }
    return reached.back();
}

std::string Flow::print() const {
    std::string text = printSpan({0, m_instructions.size()}, findStructure(), false);
    // Segments with no meeting point between them are one turn.
    constexpr std::string_view seam = "LS_END_TURN\nLS_BEGIN_TURN\n";
    for (std::size_t at = text.find(seam); at != std::string::npos; at = text.find(seam, at)) {
        text.erase(at, seam.size());
    }
    return text;
}

bool Flow::passesMeetingTo(Label label) const {
    const Structure structure = findStructure();
    for (std::size_t at = 0; at < m_instructions.size(); ++at) {
        const Instruction& instruction = m_instructions[at];
        if (instruction.kind == Kind::Jump && instruction.label == label &&
            *structure.cuts.upper_bound(at) <= m_positions.at(label)) {
            return true;
        }
    }
    return false;
}

std::string Flow::printPlainly() const {
    std::string text;
    for (const Instruction& instruction : m_instructions) {
        if (instruction.kind == Kind::Barrier) {
            text += "    LS_FULL_BARRIER;\n";
        } else if (instruction.kind == Kind::Repeat) {
            text += fmt::format("    goto label{};\n", instruction.label.value);
        } else if (instruction.kind != Kind::LeaveIfStopped) {
            text += printInstruction(instruction, {0, m_instructions.size()});
        }
    }
    return text;
}

Flow::Structure Flow::findStructure() const {
    Structure structure;
    structure.cuts.insert(m_instructions.size());
    for (std::size_t at = 0; at < m_instructions.size(); ++at) {
        if (m_instructions[at].meets()) {
            structure.cuts.insert({at, at + 1});
        }
    }
    // The ends of a loop cut segments too, which can split a loop of gotos that overlaps it.
    for (std::size_t known = 0; known != structure.cuts.size();) {
        known = structure.cuts.size();
        for (std::size_t at = 0; at < m_instructions.size(); ++at) {
            if (m_instructions[at].kind != Kind::Repeat) {
                continue;
            }
            const std::size_t begin = m_positions.at(m_instructions[at].label);
            if (*structure.cuts.upper_bound(begin) <= at) {
                structure.loopEnds[begin] = std::max(structure.loopEnds[begin], at + 1);
                structure.cuts.insert({begin, at + 1});
            }
        }
    }
    // Overlapping loops are made to nest, by stretching the earlier one.
    for (auto outer = structure.loopEnds.begin(); outer != structure.loopEnds.end(); ++outer) {
        for (auto inner = std::next(outer); inner != structure.loopEnds.end() && inner->first < outer->second;
             ++inner) {
            outer->second = std::max(outer->second, inner->second);
        }
    }
    return structure;
}

std::string Flow::printSpan(Span span, const Structure& structure, bool isLoopBody) const {
    std::string text;
    for (std::size_t at = span.begin; at < span.end;) {
        const Instruction& first = m_instructions[at];
        const auto loop = structure.loopEnds.find(at);
        if (loop != structure.loopEnds.end() && !(isLoopBody && at == span.begin)) {
            text += printLoop({at, loop->second}, structure);
            at = loop->second;
        } else if (first.meets()) {
            text += first.kind == Kind::Barrier ? fmt::format("ls_barrier(c, {});\n", first.code) : first.code + ";\n";
            ++at;
        } else {
            const std::size_t end = *structure.cuts.upper_bound(at);
            text += printSegment({at, end});
            at = end;
        }
    }
    return text;
}

std::string Flow::printLoop(Span loop, const Structure& structure) const {
    const std::uint32_t top = skipValue(m_instructions[loop.begin].label);
    const Span tail{*std::prev(structure.cuts.lower_bound(loop.end)), loop.end};
    const bool tailIsInInnerLoop =
        std::any_of(structure.loopEnds.upper_bound(loop.begin), structure.loopEnds.lower_bound(loop.end),
                    [&](const auto& inner) { return inner.second > tail.begin; });
    if (tail.begin == loop.begin || tailIsInInnerLoop || m_instructions[tail.begin - 1].kind != Kind::Barrier) {
        return fmt::format("do {{\n{}}} while (ls_anyone(c, c->skip == {}));\n", printSpan(loop, structure, true), top);
    }
    // The loop is turned so that its last barrier serves for the vote too. What follows that barrier comes first, and
    // is idled through on the way in.
    std::string later = fmt::format("(c->skip == {})", top);
    for (const Label label : entriesOf(tail)) {
        later += fmt::format(" | (c->skip == {})", skipValue(label));
    }
    return fmt::format("if (!c->skip) c->skip = {};\ndo {{\n{}{}}} while (ls_loop_barrier(c, {}, {}));\n", top,
                       printSegment(tail), printSpan({loop.begin, tail.begin - 1}, structure, true),
                       m_instructions[tail.begin - 1].code, later);
}

std::string Flow::printSegment(Span segment) const {
    std::string text = meets() ? "LS_BEGIN_TURN\n" + printEntry(segment) : "";
    for (std::size_t at = segment.begin; at < segment.end; ++at) {
        text += printInstruction(m_instructions[at], segment);
    }
    return text + fmt::format("end{}:;\n{}", segment.end, meets() ? "LS_END_TURN\n" : "");
}

std::set<Label> Flow::entriesOf(Span segment) const {
    std::set<Label> entries;
    for (std::size_t at = 0; at < m_instructions.size(); ++at) {
        const Instruction& instruction = m_instructions[at];
        const bool jumps = instruction.kind == Kind::Jump || instruction.kind == Kind::Repeat;
        if (jumps && (at < segment.begin || at >= segment.end) && contains(segment, instruction.label)) {
            entries.insert(instruction.label);
        }
    }
    return entries;
}

std::string Flow::printEntry(Span segment) const {
    std::string text;
    for (const Label label : entriesOf(segment)) {
        text += fmt::format("    if (c->skip == {}) {{ c->skip = 0; goto label{}; }}\n", skipValue(label), label.value);
    }
    return text + fmt::format("    if (c->skip) goto end{};\n", segment.end);
}

std::string Flow::printInstruction(const Instruction& instruction, Span segment) const {
    const auto goToLabel = [&] {
        return contains(segment, instruction.label)
                   ? fmt::format("goto label{};", instruction.label.value)
                   : fmt::format("{{ {}c->skip = {}; goto end{}; }}", instruction.beforeIdling,
                                 skipValue(instruction.label), segment.end);
    };
    switch (instruction.kind) {
    case Kind::Place:
        return fmt::format("label{}:;\n", instruction.label.value);
    case Kind::Jump:
        return instruction.code.empty() ? fmt::format("    {}\n", goToLabel())
                                        : fmt::format("    if ({}) {}\n", instruction.code, goToLabel());
    case Kind::Repeat:
        return fmt::format("    if (ls_iterate(c, {}, {})) {}\n    goto end{};\n", instruction.code,
                           contains(segment, instruction.label) ? "1" : "LS_MEETING_COST", goToLabel(), segment.end);
    case Kind::LeaveIfStopped:
        return fmt::format("    if (c->skip) goto end{};\n", segment.end);
    default:
        return fmt::format("    {};\n", instruction.code);
    }
}

bool Flow::contains(Span span, Label label) const {
    const std::size_t position = m_positions.at(label);
    return position >= span.begin && position < span.end;
}

} // namespace lanescope::instrumenter
