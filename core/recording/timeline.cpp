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

std::span<const Position> positionsIn(const std::vector<Position>& positions, const Fold& fold) {
    return {std::ranges::lower_bound(positions, fold.first), std::ranges::upper_bound(positions, fold.last)};
}

/// What a fold has in common with its like in another run: what it is, where, and how many such come before it.
using FoldName = std::tuple<Fold::Kind, PassIndex, std::uint32_t, std::size_t>;

std::vector<FoldName> namesOfFolds(const Folds& folds) {
    std::map<FoldName, std::size_t> counts;
    std::vector<FoldName> names;
    for (const Fold& fold : folds) {
        FoldName& name = names.emplace_back(fold.kind, fold.first.pass, fold.subject, 0);
        const std::size_t before = counts[name]++;
        std::get<3>(name) = before;
    }
    return names;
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

Timeline::Timeline(const Recording& recording, bool everyStatement, bool unfolded) : m_folds(findFolds(recording)) {
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        m_unfoldedStops.push_back({pass});
        m_unfoldedBarriers.push_back({pass});
        const auto& steps = recording.passes[pass].trace->steps;
        for (StepIndex step; step < steps.endKey(); ++step) {
            if (everyStatement || isShownByDefault(steps[step])) {
                m_unfoldedStops.push_back({pass, step});
            }
            if (steps[step].kind == Step::Kind::Barrier) {
                m_unfoldedBarriers.push_back({pass, step});
            }
        }
    }
    for (Fold& fold : m_folds) {
        fold.startsClosed = fold.startsClosed && !everyStatement && !unfolded && stopsIn(fold).size() > 1;
        m_closed.push_back(fold.startsClosed);
    }
    listStops();
}

void Timeline::listStops() {
    m_stops.clear();
    m_barriers.clear();
    auto stop = m_unfoldedStops.begin();
    auto barrier = m_unfoldedBarriers.begin();
    std::optional<Position> listed;
    for (FoldIndex index; index < m_folds.endKey(); ++index) {
        const Fold& fold = m_folds[index];
        if (!m_closed[index.value] || fold.first <= listed) {
            continue;
        }
        for (; *stop < fold.first; ++stop) {
            m_stops.push_back(*stop);
        }
        stop += std::ssize(stopsIn(fold));
        m_stops.push_back(stop[-1]);
        for (; barrier != m_unfoldedBarriers.end() && *barrier <= fold.last; ++barrier) {
            if (const Position place = *barrier < fold.first ? *barrier : m_stops.back();
                m_barriers.empty() || m_barriers.back() < place) {
                m_barriers.push_back(place);
            }
        }
        listed = fold.last;
    }
    m_stops.insert(m_stops.end(), stop, m_unfoldedStops.end());
    m_barriers.insert(m_barriers.end(), barrier, m_unfoldedBarriers.end());
    if (!m_stops.empty() && m_barriers.back() < m_stops.back()) {
        m_barriers.push_back(m_stops.back());
    }
}

std::vector<FoldIndex> Timeline::foldsAround(Position position) const {
    const auto later = std::ranges::upper_bound(m_folds, position, {}, &Fold::first);
    std::vector<FoldIndex> around;
    auto fold = later == m_folds.begin() ? std::nullopt : std::optional(FoldIndex(later - m_folds.begin() - 1));
    for (; fold; fold = m_folds[*fold].parent) {
        if (m_folds[*fold].holds(position)) {
            around.insert(around.begin(), *fold);
        }
    }
    return around;
}

std::optional<FoldIndex> Timeline::closedAround(Position position) const {
    for (const FoldIndex fold : foldsAround(position)) {
        if (m_closed[fold.value]) {
            return fold;
        }
    }
    return std::nullopt;
}

std::size_t Timeline::stopAt(Position position) const {
    const std::optional<FoldIndex> fold = closedAround(position);
    const auto next = std::ranges::upper_bound(m_stops, fold ? m_folds[*fold].last : position);
    return next == m_stops.begin() ? 0 : next - m_stops.begin() - 1;
}

bool Timeline::isShown(Position position) const {
    return std::ranges::binary_search(m_unfoldedStops, position);
}

Position Timeline::move(Position from, Stride stride, Direction direction) const {
    if (stride != Stride::Pass || m_stops.empty()) {
        return neighbourIn(stride == Stride::Barrier ? m_barriers : m_stops, from, direction);
    }
    if (direction == Direction::Backward) {
        return m_stops[stopAt({neighbourIn(m_stops, from, direction).pass})];
    }
    if (from.pass < m_stops.back().pass) {
        return m_stops[stopAt({PassIndex(from.pass.value + 1)})];
    }
    return std::max(from, m_stops.back());
}

const Fold* Timeline::foldAt(Position stop) const {
    const std::optional<FoldIndex> fold = closedAround(stop);
    return fold && stopsIn(m_folds[*fold]).back() == stop ? &m_folds[*fold] : nullptr;
}

std::optional<StepIndex> Timeline::firstStepAt(Position stop) const {
    const Fold* fold = foldAt(stop);
    if (fold == nullptr || !stop.step) {
        return std::nullopt;
    }
    return std::max(stopsIn(*fold).front(), Position{stop.pass, StepIndex()}).step;
}

std::span<const Position> Timeline::stopsIn(const Fold& fold) const {
    return positionsIn(m_unfoldedStops, fold);
}

std::size_t Timeline::pressesIn(FoldIndex fold) const {
    return positionsIn(m_stops, m_folds[fold]).size();
}

std::optional<FoldIndex> Timeline::foldFor(Position from, FoldMove move) const {
    const Position next = neighbourIn(m_stops, from, Direction::Forward);
    if (move == FoldMove::Into) {
        const std::optional<FoldIndex> here = closedAround(from);
        return here ? here : closedAround(next);
    }
    std::vector<FoldIndex> folds = foldsAround(move == FoldMove::Out ? from : next);
    std::erase_if(folds, [&](FoldIndex fold) {
        return pressesIn(fold) < 2 || (move == FoldMove::Over && positionsIn(m_stops, m_folds[fold]).front() <= from);
    });
    if (folds.empty()) {
        return std::nullopt;
    }
    return move == FoldMove::Out ? folds.back() : folds.front();
}

Position Timeline::make(Position from, FoldMove move) {
    const std::optional<FoldIndex> fold = foldFor(from, move);
    if (!fold) {
        return from;
    }
    const std::span<const Position> stops = stopsIn(m_folds[*fold]);
    m_closed[fold->value] = move != FoldMove::Into;
    // A fold that holds nothing but another would seem not to have opened.
    for (const FoldIndex inner : move == FoldMove::Into ? foldsAround(stops.front()) : std::vector<FoldIndex>()) {
        if (stopsIn(m_folds[inner]).size() == stops.size()) {
            m_closed[inner.value] = false;
        }
    }
    listStops();
    return m_stops[stopAt(stops.front())];
}

bool Timeline::reveal(Position position) {
    if (!closedAround(position)) {
        return false;
    }
    for (const FoldIndex fold : foldsAround(position)) {
        m_closed[fold.value] = false;
    }
    listStops();
    return true;
}

void Timeline::keepChoicesOf(const Timeline& earlier) {
    std::map<FoldName, bool> choices;
    const std::vector<FoldName> earlierNames = namesOfFolds(earlier.m_folds);
    for (FoldIndex fold; fold < earlier.m_folds.endKey(); ++fold) {
        if (earlier.m_closed[fold.value] != earlier.m_folds[fold].startsClosed) {
            choices.emplace(earlierNames[fold.value], earlier.m_closed[fold.value]);
        }
    }
    if (choices.empty()) {
        return;
    }
    const std::vector<FoldName> names = namesOfFolds(m_folds);
    for (FoldIndex fold; fold < m_folds.endKey(); ++fold) {
        if (const auto choice = choices.find(names[fold.value]); choice != choices.end()) {
            m_closed[fold.value] = choice->second && stopsIn(m_folds[fold]).size() > 1;
        }
    }
    listStops();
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
