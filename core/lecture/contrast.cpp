#include "core/lecture/contrast.h"

#include "core/data/data_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

/// Lessons generate from ranges of their own, so short inputs are handed over value by value.
constexpr std::size_t mostValuesHandedOver = std::size_t{1} << 16;

std::optional<Array> inputValuesOf(const Recording& recording) {
    const auto input = std::ranges::find_if(recording.plan.buffers, &Buffer::isInput);
    return input == recording.plan.buffers.end() ? std::nullopt : input->initial;
}

} // namespace

Settings settingsToMatch(const Settings& chosen, const std::optional<Input>& input, const Recording* recording,
                         const Experiment& second) {
    Settings settings{.schedule = chosen.schedule};
    if (second.defaultInput) {
        const std::optional<Array> values = recording != nullptr ? inputValuesOf(*recording) : std::nullopt;
        const bool isShort = values && !values->empty() && values->size() <= mostValuesHandedOver;
        settings.input = isShort ? Input(TypedInput{toText(*values)}) : input;
    }
    const auto& used = recording != nullptr ? recording->plan.words : chosen.parameters;
    for (const Parameter& parameter : second.parameters) {
        // Unless the user has chosen a group size, each lesson fits its own to the input.
        const bool isOwn = chosen.parameters.contains(parameter.name) || parameter.name == "group_size";
        const auto& values = isOwn ? chosen.parameters : used;
        const auto value = values.find(parameter.name);
        if (value != values.end() &&
            (parameter.kind != Parameter::Kind::Choice || std::ranges::count(parameter.choices, value->second) > 0)) {
            settings.parameters.insert(*value);
        }
    }
    return settings;
}

std::string scopeOfCounts(bool isWhollyTraced, const Hardware& hardware) {
    return fmt::format("Counted in {}, for warps of {} and {} banks",
                       isWhollyTraced ? "every work-group" : "the traced work-groups only", hardware.warpWidth,
                       hardware.bankCount);
}

bool haveSameInput(const Recording& first, const Recording& second) {
    return inputValuesOf(first) == inputValuesOf(second);
}

std::string compareResults(const Recording& first, const Recording& second) {
    if (!haveSameInput(first, second)) {
        return "These two do not run on the same input.";
    }
    return first.result == second.result ? "Same input, same result." : "Same input, different results.";
}

} // namespace lanescope
