#include "ui/slides/frames.h"

#include "core/lecture/differing_lines.h"
#include "ui/kit/controls/controls.h"

#include <algorithm>

namespace lanescope {
namespace {

std::vector<PairedStop> pairedStopsOf(const ShownStop& stop) {
    const ShownRun& first = stop.runs.front();
    std::vector<PairedStop> paired;
    if (stop.runs.size() > 1) {
        paired = pairStops(*first.recording, first.timeline, *stop.runs.back().recording, stop.runs.back().timeline);
    } else {
        for (const Position position : first.timeline.stops()) {
            paired.push_back({position});
        }
    }
    // The second side may go on in the last pass, but starts no other.
    const auto last = std::ranges::find(paired, stop.last, [](const PairedStop& each) { return each[0]; });
    if (last != paired.end() && stop.last != first.timeline.stops().back()) {
        paired.erase(std::find_if(last, paired.end(),
                                  [ending = *last](const PairedStop& each) {
                                      return each[0] != ending[0] || each[1].pass != ending[1].pass;
                                  }),
                     paired.end());
    }
    // To start at the end of the first side is to start at the end of both.
    if (stop.first.step && stop.first == first.timeline.stops().back()) {
        return {paired.back()};
    }
    std::erase_if(paired, [&](const PairedStop& each) { return each[0] < stop.first; });
    return paired.empty() ? std::vector<PairedStop>(1) : paired;
}

/// By the stop that they follow. One that has no step among the traced groups follows the last.
std::multimap<Position, std::size_t> findingsByStop(const ShownRun& run) {
    std::multimap<Position, std::size_t> findings;
    const std::vector<Position>& stops = run.timeline.stops();
    for (std::size_t index = 0; index < run.recording->findings.size() && !stops.empty(); ++index) {
        const std::optional<Position> place = positionOf(*run.recording, run.recording->findings[index]);
        findings.emplace(place ? stops[run.timeline.stopAt(*place)] : stops.back(), index);
    }
    return findings;
}

bool opensOnListing(const ShownStop& stop) {
    if (stop.stop.listing || stop.runs.size() < 2) {
        return stop.stop.listing.value_or(false);
    }
    return std::ranges::any_of(pairLines(*stop.runs.front().recording, *stop.runs.back().recording),
                               &LinePair::differs);
}

bool isAsked(const ShownStop& stop, std::span<const diagram::Scene> scenes, const Frame& frame) {
    // Once the first side waits, the second is asked about only if every step is.
    if (stop.stop.predict != StepName() &&
        !(frame.moves[0] && std::ranges::binary_search(stop.predicted, frame.positions[0]))) {
        return false;
    }
    for (std::size_t side = 0; side < scenes.size(); ++side) {
        if (frame.moves.at(side) &&
            !questionAt(scenes[side], stop.runs[side].timeline, frame.positions.at(side)).isEmpty()) {
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<Frame> framesOf(const ShownStop& stop, std::span<const diagram::Scene> scenes) {
    using Kind = Frame::Kind;
    if (stop.runs.empty()) {
        return {{stop.chart ? Kind::Chart : Kind::Words}};
    }
    const std::vector<PairedStop> paired = pairedStopsOf(stop);
    std::vector<std::multimap<Position, std::size_t>> findings;
    std::ranges::transform(stop.runs, std::back_inserter(findings), findingsByStop);
    std::vector<Frame> frames;
    if (opensOnListing(stop)) {
        frames.push_back({Kind::Listing, paired.front()});
    }
    for (std::size_t index = 0; index < paired.size(); ++index) {
        const PairedStop& now = paired[index];
        const auto moves = [&](std::size_t side) { return index == 0 || paired[index - 1].at(side) != now.at(side); };
        const Frame step{Kind::Step, now, {moves(0), moves(1)}};
        if (isAsked(stop, scenes, step)) {
            frames.push_back({Kind::Question, now, step.moves});
        }
        frames.push_back(step);
        for (std::size_t side = 0; side < findings.size(); ++side) {
            for (auto [each, end] = findings[side].equal_range(now.at(side)); each != end && moves(side); ++each) {
                frames.push_back({Kind::Finding, now, step.moves, side, each->second});
            }
        }
    }
    if (stop.runs.size() > 1) {
        frames.push_back({Kind::Counts, paired.back()});
    }
    return frames;
}

QString questionAt(const diagram::Scene& scene, const Timeline& timeline, Position position) {
    if (!position.step || scene.flow(position.pass).actions.empty()) {
        return {};
    }
    const diagram::DataFlow& flow = scene.flow(position.pass);
    const diagram::Action& action = flow.actions[*position.step];
    QStringList names;
    for (const diagram::Access& write : action.writes) {
        const diagram::Value& value = flow.values[write.value];
        const QString name = toQt(flow.memories[value.memory].name);
        if (value.content == diagram::Value::Content::Known && !names.contains(name)) {
            names << name;
        }
    }
    // The step's own caption could quote the answer.
    if (scene.stageOf({.position = position, .firstStep = timeline.firstStepAt(position)})) {
        return "What will these passes leave in the next row?";
    }
    if (!names.isEmpty()) {
        return QString(timeline.firstStepAt(position) ? "What will all these steps leave in %1?"
                                                      : "What will the marked line put in %1?")
            .arg(names.join(" and "));
    }
    const bool tests =
        std::ranges::any_of(action.readings, [](const diagram::Reading& read) { return read.outcome.has_value(); });
    return tests ? "For which values will the marked test hold?" : QString();
}

} // namespace lanescope
