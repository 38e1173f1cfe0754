#include "core/experiment/reference/selection.h"

#include "core/data/element.h"
#include "core/experiment/reference/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace lanescope::spec {

Array selected(const Array& values, const Array& flags, bool withRest) {
    const auto kept = flags.as<std::uint8_t>();
    const auto keptCount = values.size() - std::ranges::count(kept, 0);
    const auto all = Array::build(values.type(), values.size(), [&](std::span<std::byte> bytes) {
        visitType(values.type(), [&]<class Element>(Element) {
            const auto from = values.as<Element>();
            const auto to = elementsIn<Element>(bytes);
            std::array<std::size_t, 2> next{keptCount, 0};
            for (std::size_t index = 0; index < from.size(); ++index) {
                to[next[kept[index] != 0 ? 1 : 0]++] = from[index];
            }
        });
    });
    return withRest ? all : all.slice(0, keptCount);
}

std::pair<Scalar, Scalar> extremesOf(const Array& values) {
    return visitType(values.type(), [&]<class Element>(Element zero) {
        const auto elements = values.as<Element>();
        const auto first =
            std::ranges::find_if(elements, [](Element x) { return !std::isnan(static_cast<double>(x)); });
        auto lowest = first == elements.end() ? zero : *first;
        auto highest = lowest;
        for (const auto value : elements) {
            lowest = value < lowest ? value : lowest;
            highest = value > highest ? value : highest;
        }
        return std::pair(toScalar(lowest), toScalar(highest));
    });
}

Array histogramOf(const Array& values, std::size_t bins) {
    return Array::build(ScalarType::UInt, std::min(bins, maxElements), [&](std::span<std::byte> bytes) {
        const auto counts = elementsIn<std::uint32_t>(bytes);
        std::ranges::fill(counts, 0);
        visitType(values.type(), [&]<class Element>(Element) {
            for (const auto value : values.as<Element>()) {
                if (const auto bin = static_cast<double>(value); bin >= 0 && bin < static_cast<double>(counts.size())) {
                    ++counts[static_cast<std::uint32_t>(bin)];
                }
            }
        });
    });
}

Verdict judgeArgmax(const Array& values, const Array& result) {
    const auto position = visitType(values.type(), [&]<class Element>(Element) {
        const auto elements = values.as<Element>();
        const auto isBelow = [](Element first, Element second) {
            return first < second ||
                   (std::isnan(static_cast<double>(first)) && !std::isnan(static_cast<double>(second)));
        };
        return std::ranges::max_element(elements, isBelow) - elements.begin();
    });
    const auto expected = Array::filled(Scalar::fromInteger(result.type(), position), values.empty() ? 0 : 1);
    Verdict verdict{.expected = expected,
                    .firstWrong = result == expected ? std::nullopt : std::optional<std::size_t>(0)};
    conclude(verdict, result, values.empty() ? "Empty result" : "Index", true);
    if (!values.empty()) {
        verdict.remarks.push_back(
            fmt::format("The largest value, {}, first occurs at index {}.", values[position].toString(), position));
    }
    return verdict;
}

} // namespace lanescope::spec
