#include "core/data/input_rules.h"

#include "core/data/data_file.h"
#include "core/data/element.h"
#include "core/data/number_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

/// Holds every value of every type exactly, so that one conversion in and one out serve all pairs of types.
using Widest = long double;
static_assert(std::numeric_limits<Widest>::digits >= 64);

std::string followedBy(std::string problem, std::string_view reason) {
    reason.remove_suffix(reason.ends_with('.') ? 1 : 0);
    return reason.empty() ? std::move(problem) : fmt::format("{}. {}", problem, reason);
}

template <class Element>
Misfit narrowTo(Element& element, Widest value) {
    if constexpr (isFloatingElement<Element>) {
        element = static_cast<Element>(value);
        const auto rounded = static_cast<double>(element);
        if (std::isinf(rounded) && std::isfinite(value)) {
            return Misfit::OutOfRange;
        }
        return rounded == 0 && value != 0 ? Misfit::TooSmall : Misfit::None;
    } else {
        if (!(value >= std::numeric_limits<Element>::min() && value <= std::numeric_limits<Element>::max())) {
            return std::isnan(value) ? Misfit::NotWhole : Misfit::OutOfRange;
        }
        element = static_cast<Element>(value);
        return element == value ? Misfit::None : Misfit::NotWhole;
    }
}

Array convert(const Array& values, ScalarType type, const PlaceNamer& placeOf) {
    return Array::build(type, values.size(), [&](std::span<std::byte> bytes) {
        std::vector<Widest> piece(1024);
        for (std::size_t first = 0; first < values.size(); first += piece.size()) {
            piece.resize(std::min(piece.size(), values.size() - first));
            visitType(values.type(), [&]<class Element>(Element) {
                std::copy_n(values.as<Element>().data() + first, piece.size(), piece.begin());
            });
            auto index = first;
            const auto misfit = visitType(type, [&]<class Element>(Element) {
                for (const auto value : piece) {
                    if (const auto found = narrowTo(elementsIn<Element>(bytes)[index], value); found != Misfit::None) {
                        return found;
                    }
                    ++index;
                }
                return Misfit::None;
            });
            if (misfit != Misfit::None) {
                refuseMisfit(placeOf(index), misfit, type, values[index].toString());
            }
        }
    });
}

} // namespace

std::size_t lengthLimit(const InputRules& rules) {
    return std::min(rules.maxLength, maxElements);
}

void refuseLength(std::string_view name, const InputRules& rules) {
    const auto problem = fmt::format("{} has more than the limit of {} numbers", name, lengthLimit(rules));
    throw InputTooLong(followedBy(problem, rules.maxLength <= maxElements ? rules.whyLimited : "") + ".");
}

void refuseMisfit(std::string_view place, Misfit misfit, ScalarType type, std::string_view text) {
    using enum ScalarType;
    const auto message = fmt::format("{}: {}.", place, describeMisfit(misfit, type, text));
    if (misfit == Misfit::NotANumber || type == Double) {
        throw InputError(message);
    }
    const bool isWidest = type == Long || type == Float;
    throw MisfitError(message, misfit == Misfit::NotWhole || type == Half ? Float : isWidest ? Double : Long);
}

bool isAllowed(double value, const InputRules& rules) {
    return !rules.allowed || (value >= rules.allowed->low && value <= rules.allowed->high);
}

std::string describeDisallowed(std::string_view text, const InputRules& rules) {
    const auto range = rules.allowed.value_or(ValueRange{});
    return followedBy(fmt::format("{} is outside {} to {}", quoteText(text), range.low, range.high), rules.whyAllowed);
}

Array admit(const Array& values, const InputRules& rules, const PlaceNamer& placeOf) {
    auto converted = values.type() == rules.type ? values : convert(values, rules.type, placeOf);
    if (rules.allowed) {
        const std::size_t index = visitType(rules.type, [&]<class Element>(Element) {
            const auto elements = converted.as<Element>();
            const auto fits = [&](Element element) { return isAllowed(static_cast<double>(element), rules); };
            return std::ranges::find_if_not(elements, fits) - elements.begin();
        });
        if (index < values.size()) {
            throw InputError(
                fmt::format("{}: {}.", placeOf(index), describeDisallowed(values[index].toString(), rules)));
        }
    }
    return converted;
}

} // namespace lanescope
