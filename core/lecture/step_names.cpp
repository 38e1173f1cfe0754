#include "core/lecture/step_names.h"

#include "core/data/number_text.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

std::string withoutBlanks(std::string text) {
    std::erase_if(text, [](char each) { return each == ' ' || each == '\t' || each == '\n'; });
    return text;
}

std::vector<Position> turnsOf(const std::string& words, const Recording& recording, PassIndex pass) {
    std::vector<bool> matches;
    for (const Statement& statement : recording.program->statements) {
        matches.push_back(withoutBlanks(statement.text).find(withoutBlanks(words)) != std::string::npos);
    }
    std::vector<Position> turns;
    const auto& steps = recording.passes[pass].trace->steps;
    for (StepIndex step; step < steps.endKey(); ++step) {
        if (matches[steps[step].statement.value]) {
            turns.push_back({pass, step});
        }
    }
    return turns;
}

/// With the folds left aside.
std::vector<Position> positionsNamed(const StepName& name, const Recording& recording, const Timeline& timeline) {
    std::vector<Position> positions;
    for (PassIndex pass; pass < recording.passes.endKey() && positions.empty(); ++pass) {
        if (name.pass != 0 && name.pass != pass.value + 1) {
            continue;
        }
        positions = turnsOf(name.statement, recording, pass);
        if (name.statement.empty()) {
            positions.insert(positions.begin(), {pass});
        }
    }
    if (name.turn == 0) {
        // A statement's test may have the same words, and is no stop.
        std::erase_if(positions, [&](Position position) { return !timeline.isShown(position); });
        return positions;
    }
    return name.turn <= positions.size() ? std::vector{positions[name.turn - 1]} : std::vector<Position>();
}

} // namespace

Position positionOfStep(const Timeline& timeline, std::uint64_t step) {
    if (step == 0) {
        return {};
    }
    std::uint64_t count = 0;
    for (const Position position : timeline.stops()) {
        if (position.step && ++count == step) {
            return position;
        }
    }
    throw InputError("There is no step " + std::to_string(step) + ": this run has " + countOf(count, "step") + ".");
}

std::uint64_t stepNumberAt(const Timeline& timeline, Position position) {
    return std::ranges::count_if(timeline.stops(), [position](Position stop) { return stop.step && stop <= position; });
}

std::vector<Position> stopsNamed(const StepName& name, const Recording& recording, Timeline& timeline) {
    if (name == StepName()) {
        return timeline.stops().empty() ? std::vector{Position()} : timeline.stops();
    }
    if (name.number) {
        return {positionOfStep(timeline, *name.number)};
    }
    std::vector<Position> stops = positionsNamed(name, recording, timeline);
    if (stops.empty()) {
        throw InputError(fmt::format("{} has no such step: {}.", recording.plan.title, describe(name)));
    }
    if (name.turn != 0 && timeline.foldAt(stops.front()) == nullptr) {
        timeline.reveal(stops.front());
    }
    for (Position& position : stops) {
        position = timeline.stops()[timeline.stopAt(position)];
    }
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
    return stops;
}

StepName nameOfStop(const Recording& recording, Position position) {
    StepName name{.pass = position.pass.value + 1};
    if (position.step) {
        const Step& step = recording.passes[position.pass].trace->steps[*position.step];
        name.statement = recording.program->statements[step.statement].text;
        const std::vector<Position> turns = turnsOf(name.statement, recording, position.pass);
        name.turn = static_cast<std::uint32_t>(std::ranges::find(turns, position) - turns.begin() + 1);
    }
    return position == Position() ? StepName() : name;
}

std::string describe(const StepName& name) {
    if (name.number) {
        return fmt::format("step {}", *name.number);
    }
    std::vector<std::string> parts;
    if (name.pass != 0) {
        parts.push_back(fmt::format("pass {}", name.pass));
    }
    if (name.turn != 0) {
        parts.push_back(fmt::format("turn {}", name.turn));
    }
    if (!name.statement.empty()) {
        parts.push_back(quoteText(name.statement));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace lanescope
