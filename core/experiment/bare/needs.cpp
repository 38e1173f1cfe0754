#include "core/experiment/bare/needs.h"

#include "core/experiment/bare/launch_writer.h"
#include "core/experiment/plan/arguments.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope::bare {
namespace {

using Words = std::vector<std::string>;

std::string listed(const Words& words) {
    return words.size() == 1 ? words.front()
                             : fmt::format("{} and {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

std::string describeRange(const NdRange& range) {
    const auto sizes = [&](const Extent& extent) {
        return fmt::format("{}", fmt::join(extent.begin(), extent.begin() + range.dimensions, " × "));
    };
    if (range.groupCount() == 1) {
        return range.itemCount() == 1 ? "one work-item" : fmt::format("one group of {}", sizes(range.local));
    }
    return fmt::format("{} work-items in groups of {}", sizes(range.global), sizes(range.local));
}

std::string_view describeContents(Contents contents) {
    constexpr std::array<std::string_view, 7> words{
        "", "", "0 or 1", "counts", "offsets", "distinct indices", "sorted values"};
    return words.at(static_cast<std::size_t>(contents));
}

} // namespace

std::string describeLaunch(const Guess& guess, const KernelSignature& kernel, const Plan& plan) {
    const Pass& pass = plan.passes.front();
    Words values;
    Words kinds;
    std::vector<std::pair<std::size_t, Words>> lengths;
    const auto noteLength = [&](const std::string& name, std::size_t length) {
        const auto same = std::ranges::find(lengths, length, &std::pair<std::size_t, Words>::first);
        (same == lengths.end() ? lengths.emplace_back(length, Words()) : *same).second.push_back(name);
    };
    for (std::uint32_t argument = 0; argument < pass.arguments.size(); ++argument) {
        const KernelParameter& parameter = kernel.parameters.at(argument);
        if (const auto* value = std::get_if<ValueArgument>(&pass.arguments[argument])) {
            values.push_back(parameter.name + " = " + spec::textsOfValue(parameter.type, value->bytes).at(0).text);
        } else if (const auto* local = std::get_if<LocalArgument>(&pass.arguments[argument])) {
            noteLength(parameter.name, local->bytes / std::max(parameter.type.bytes, 1U));
        } else if (const auto* buffer = std::get_if<BufferIndex>(&pass.arguments[argument])) {
            noteLength(parameter.name, plan.buffers[*buffer].length / numbersPerElement(parameter));
            if (const std::string_view kind = describeContents(guess.memories.at(argument).contents); !kind.empty()) {
                kinds.push_back(fmt::format("{} takes {}", parameter.name, kind));
            }
        }
    }
    Words sizes;
    for (const auto& [length, names] : lengths) {
        sizes.push_back(fmt::format("{} {} {}{}", listed(names), names.size() == 1 ? "has" : "have", length,
                                    !sizes.empty() ? ""
                                    : length == 1  ? " element"
                                                   : " elements"));
    }
    Words parts{describeRange(pass.range)};
    for (const Words& words : {values, sizes, kinds}) {
        if (!words.empty()) {
            parts.push_back(fmt::format("{}", fmt::join(words, ", ")));
        }
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

} // namespace lanescope::bare
