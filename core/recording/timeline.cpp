#include "core/recording/timeline.h"

#include <algorithm>

namespace lanescope {
namespace {

/// The neighbour of a position in an ascending list, or the position itself if it has none on that side.
Position neighbourIn(const std::vector<Position>& positions, Position from, Direction direction) {
    if (direction == Direction::Forward) {
        const auto next = std::upper_bound(positions.begin(), positions.end(), from);
        return next == positions.end() ? from : *next;
    }
    const auto next = std::lower_bound(positions.begin(), positions.end(), from);
    return next == positions.begin() ? from : next[-1];
}

bool isSameStatement(const Statement& left, const Statement& right) {
    return left.kind == right.kind && left.function == right.function && left.text == right.text;
}

/// How many of the outer loops are at the same iteration.
std::size_t sharedIterations(const Step& left, const Step& right) {
    const auto differing =
        std::mismatch(left.iterations.begin(), left.iterations.end(), right.iterations.begin(), right.iterations.end(),
                      [](const auto& one, const auto& other) { return one.second == other.second; });
    return differing.first - left.iterations.begin();
}

} // namespace

Timeline::Timeline(const Recording& recording, bool everyStatement) {
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        m_stops.push_back({pass});
        m_barriers.push_back({pass});
        const auto& steps = recording.passes[pass].trace->steps;
        for (StepIndex step; step < steps.endKey(); ++step) {
            if (everyStatement || steps[step].kind == Step::Kind::Data || steps[step].divergent) {
                m_stops.push_back({pass, step});
            }
            if (steps[step].kind == Step::Kind::Barrier) {
                m_barriers.push_back({pass, step});
            }
        }
    }
    if (!m_stops.empty() && m_barriers.back() < m_stops.back()) {
        m_barriers.push_back(m_stops.back());
    }
}

std::size_t Timeline::stopAt(Position position) const {
    const auto next = std::upper_bound(m_stops.begin(), m_stops.end(), position);
    return next == m_stops.begin() ? 0 : next - m_stops.begin() - 1;
}

Position Timeline::move(Position from, Stride stride, Direction direction) const {
    if (stride != Stride::Pass || m_stops.empty()) {
        return neighbourIn(stride == Stride::Barrier ? m_barriers : m_stops, from, direction);
    }
    if (direction == Direction::Backward) {
        return {neighbourIn(m_stops, from, direction).pass};
    }
    if (from.pass < m_stops.back().pass) {
        return {PassIndex(from.pass.value + 1)};
    }
    return std::max(from, m_stops.back());
}

Position matchingPosition(const Recording& from, Position position, const Recording& to) {
    if (to.passes.empty() || position.pass >= from.passes.endKey()) {
        return {};
    }
    const PassIndex pass = std::min(position.pass, PassIndex(to.passes.size() - 1));
    if (!position.step) {
        return {pass};
    }

    const Step& wanted = from.passes[position.pass].trace->steps[*position.step];
    const Statement& statement = from.program->statements[wanted.statement];
    const auto& steps = to.passes[pass].trace->steps;
    Position best{pass};
    std::pair<std::size_t, std::int64_t> bestLikeness;
    for (StepIndex step; step < steps.endKey(); ++step) {
        if (!isSameStatement(to.program->statements[steps[step].statement], statement)) {
            continue;
        }
        const std::pair likeness(sharedIterations(wanted, steps[step]),
                                 -std::abs(std::int64_t{step.value} - position.step->value));
        if (!best.step || likeness > bestLikeness) {
            best.step = step;
            bestLikeness = likeness;
        }
    }
    return best;
}

std::optional<EventIndex> locate(const Trace& trace, const Witness& witness) {
    if (!trace.slotOf(witness.group)) {
        return std::nullopt;
    }
    std::optional<EventIndex> nearest;
    std::uint32_t passed = 0;
    for (EventIndex index; index < trace.events.endKey(); ++index) {
        const Event& event = trace.events[index];
        if (event.site != witness.site || event.item != witness.item || event.group != witness.group) {
            continue;
        }
        if (witness.occurrence ? passed++ == *witness.occurrence : event.offset == witness.offset) {
            return index;
        }
        // A wide access covers offsets after its own, and a loop may have been cut short for the picture.
        if (witness.occurrence || !nearest ||
            (event.offset < witness.offset &&
             (trace.events[*nearest].offset < event.offset || trace.events[*nearest].offset > witness.offset))) {
            nearest = index;
        }
    }
    return nearest;
}

std::optional<Position> positionOf(const Recording& recording, const Finding& finding) {
    if (finding.witnesses.empty() || finding.pass >= recording.passes.endKey()) {
        return std::nullopt;
    }
    const Trace& trace = *recording.passes[finding.pass].trace;
    const auto event = locate(trace, finding.witnesses.front());
    if (!event) {
        return std::nullopt;
    }
    StepIndex step = trace.events[*event].step;
    if (finding.kind == FindingKind::Race) {
        // Only at the later of the two steps are both accesses in the picture.
        step = std::max(step, trace.events[locate(trace, finding.witnesses.back()).value_or(*event)].step);
    }
    return Position{finding.pass, step};
}

} // namespace lanescope
