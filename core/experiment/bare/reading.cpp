#include "core/experiment/bare/reading.h"

#include <algorithm>
#include <numeric>

namespace lanescope::bare {

bool isWholeNumber(const KernelParameter& parameter) {
    return parameter.kind == KernelParameter::Kind::Value && !isFloating(parameter.type.scalar);
}

Reading::Reading(const KernelSignature& signature) : kernel(signature), uses(signature.sketch.uses) {
    using enum Unknown::Kind;
    for (const Unknown& each : kernel.sketch.unknowns) {
        std::set sources{std::pair(each.kind, each.index)};
        bool varies = (each.kind >= GlobalId && each.kind <= GroupId) || (each.kind >= Loaded && each.kind <= Changing);
        for (const Sum* sum : {&each.left, &each.right}) {
            for (const Term& term : each.kind == Loaded ? Sum() : *sum) {
                for (const std::uint32_t position : term.unknowns) {
                    std::ranges::copy_if(m_sources.at(position), std::inserter(sources, sources.end()),
                                         [](const auto& source) { return source.first != Changing; });
                    varies = varies || m_varies[position];
                }
            }
        }
        m_sources.push_back(std::move(sources));
        m_varies.push_back(varies);
    }
    for (const Use& use : uses) {
        if (use.kind == Use::Kind::Order) {
            findComparedBounds(use.value);
        } else if (use.isAccess()) {
            findPitches(use.value);
        }
    }
}

bool Reading::is(std::optional<std::uint32_t> position, Unknown::Kind kind) const {
    return position && unknown(*position).kind == kind;
}

bool Reading::is(std::optional<std::uint32_t> position, Unknown::Kind kind, std::uint32_t index) const {
    return is(position, kind) && unknown(*position).index == index;
}

bool Reading::mentions(Unknown::Kind kind, std::uint32_t index) const {
    return std::ranges::any_of(kernel.sketch.unknowns,
                               [&](const Unknown& each) { return each.kind == kind && each.index == index; });
}

bool Reading::usesLocalMemory() const {
    return std::ranges::any_of(uses, &Use::isLocal);
}

std::vector<Stride> Reading::stridesOf(const Sum& sum) const {
    std::vector<Stride> strides;
    for (const Term& term : sum) {
        Stride& stride = strides.emplace_back(Stride{.factor = term.factor});
        for (const std::uint32_t position : term.unknowns) {
            if (m_varies.at(position)) {
                stride.varying = position;
            } else if (is(position, Unknown::Kind::Argument) &&
                       isWholeNumber(kernel.parameters.at(unknown(position).index))) {
                stride.arguments.push_back(unknown(position).index);
            } else {
                stride.sizes.push_back(position);
            }
        }
        std::ranges::sort(stride.arguments);
    }
    return strides;
}

Positions Reading::sourcesOf(const Sum& sum, Unknown::Kind kind) const {
    Positions indices;
    for (const Term& term : sum) {
        for (const std::uint32_t position : term.unknowns) {
            for (const auto& [sourceKind, index] : m_sources.at(position)) {
                if (sourceKind == kind) {
                    indices.insert(index);
                }
            }
        }
    }
    return indices;
}

Positions Reading::steering(Unknown::Kind kind) const {
    Positions indices;
    for (const Use& use : uses) {
        indices.merge(sourcesOf(use.value, kind));
    }
    for (const Unknown& each : kernel.sketch.unknowns) {
        indices.merge(sourcesOf(each.right, kind));
    }
    return indices;
}

/// The terms of arguments alone, also within quotients, each with what it is divided by.
std::vector<std::pair<Stride, std::size_t>> Reading::limitsIn(const Sum& sum, std::size_t scale) const {
    constexpr std::size_t largestScale = 1 << 16;
    std::vector<std::pair<Stride, std::size_t>> limits;
    for (const Stride& stride : stridesOf(sum)) {
        if (!stride.varying && !stride.arguments.empty()) {
            limits.emplace_back(stride, scale);
        } else if (!stride.varying && stride.sizes.size() == 1 && is(stride.sizes[0], Unknown::Kind::Quotient) &&
                   scale < largestScale) {
            const Unknown& quotient = unknown(stride.sizes[0]);
            const bool isConstant = quotient.right.size() == 1 && quotient.right[0].unknowns.empty();
            const auto divisor = static_cast<std::size_t>(isConstant ? std::abs(quotient.right[0].factor) : 1);
            const Positions divisors = sourcesOf(quotient.right, Unknown::Kind::Argument);
            for (auto& [limit, inner] : limitsIn(quotient.left, scale * divisor)) {
                limit.factor = stride.factor < 0 ? -limit.factor : limit.factor;
                if (!divisors.contains(limit.arguments.front())) {
                    limits.emplace_back(limit, inner);
                }
            }
        }
    }
    return limits;
}

void Reading::findComparedBounds(const Sum& difference) {
    const bool isOfCells = sourcesOf(difference, Unknown::Kind::GlobalId).size() > 1;
    for (const auto& [limit, divisor] : limitsIn(difference, 1)) {
        for (const Stride& stride : stridesOf(difference)) {
            if (!stride.varying || (stride.factor < 0) == (limit.factor < 0)) {
                continue;
            }
            const std::size_t scale = std::max<std::size_t>(stride.size() * divisor / limit.size(), 1);
            for (std::size_t place = 0; place < limit.arguments.size(); ++place) {
                const auto partner =
                    limit.arguments.size() > 1 ? std::optional(limit.arguments[place == 0 ? 1 : 0]) : std::nullopt;
                m_bounds.push_back({limit.arguments[place], *stride.varying, scale, true, partner, isOfCells});
            }
        }
    }
}

void Reading::findPitches(const Sum& address) {
    const std::vector<Stride> strides = stridesOf(address);
    for (const Stride& major : strides) {
        // The step from one row to the next, and not that from one tile of rows to the next.
        const bool isFinest = std::ranges::none_of(strides, [&](const Stride& other) {
            return other.varying && other.arguments == major.arguments && other.size() < major.size();
        });
        for (std::size_t place = 0; major.varying && isFinest && place < major.arguments.size(); ++place) {
            std::vector<std::uint32_t> rest = major.arguments;
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(place));
            m_pitches.insert(major.arguments[place]);
            for (const Stride& minor : strides) {
                if (minor.varying && minor.varying != major.varying && minor.arguments == rest) {
                    m_bounds.push_back({major.arguments[place], *minor.varying,
                                        std::max<std::size_t>(minor.size() / major.size(), 1)});
                }
            }
        }
    }
}

std::size_t channelsIn(const Reading& reading, const Use& use) {
    std::size_t common = 0;
    for (const Stride& stride : reading.stridesOf(use.value)) {
        common = reading.is(stride.varying, Unknown::Kind::GlobalId) ? std::gcd(common, stride.size()) : common;
    }
    const bool isInMatrix = reading.sourcesOf(use.value, Unknown::Kind::GlobalId).size() > 1;
    return isInMatrix && (common == 3 || common == 4) ? common : 1;
}

Guess firstGuess(const KernelSignature& kernel) {
    const Reading reading(kernel);
    Guess guess{.kernel = kernel.name};
    guessAxes(reading, guess);
    guessValues(reading, guess);
    guessGroups(reading, guess);
    guessContents(reading, guess);
    guessLengths(reading, guess);
    return guess;
}

} // namespace lanescope::bare
