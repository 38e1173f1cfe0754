#include "core/experiment/reference/arrival/stand_ins.h"

#include "core/base/random_bits.h"
#include "core/experiment/reference/comparison.h"

#include <algorithm>
#include <cmath>

namespace lanescope::spec {
namespace {

/// Unrelated to any order in which a kernel might add, yet the same on every run.
std::uint64_t dice(std::size_t position, std::size_t round, std::uint64_t salt) {
    return randomBits(scramble(~(salt << 32U) - round), position);
}

double powerOfTwoUpTo(double value) {
    return std::exp2(std::floor(std::log2(value)));
}

} // namespace

bool Share::holds(std::size_t position) const {
    constexpr std::uint64_t dealing = UINT32_MAX;
    return position >= first && position < end &&
           (parts == 1 || (position + below(parts, dice(position / parts, round, dealing))) % parts == part);
}

Magnitudes magnitudesOf(const Array& values) {
    Magnitudes found{.least = INFINITY};
    std::size_t count = 0;
    long double total = 0;
    forEachValue(values, [&](std::size_t, double value) {
        if (value != 0 && std::isfinite(value)) {
            found.least = std::min(found.least, std::abs(value));
            found.most = std::max(found.most, std::abs(value));
            total += std::abs(value);
            ++count;
        }
    });
    if (count == 0) {
        return {};
    }
    found.mean = static_cast<double>(total / static_cast<long double>(count));
    return found;
}

double exactLimit(ScalarType type) {
    return 1 / roundoff(type);
}

Grid gridFor(const Array& values, double levels, ScalarType arithmetic) {
    const ScalarType type = values.type();
    const double most = magnitudesOf(values).most;
    if (!isFloating(type)) {
        return {1, std::max(std::floor(std::min(levels, most)), 1.0)};
    }
    const ScalarType narrower = std::min(type, arithmetic);
    levels = std::clamp(std::floor(levels), 1.0, exactLimit(narrower));
    const double finest = std::sqrt(smallestNormal(narrower));
    const double coarsest = std::sqrt(Scalar::highest(narrower).toDouble() / exactLimit(narrower));
    return {powerOfTwoUpTo(std::clamp(most / levels, finest, coarsest)), levels};
}

Array termsFor(const Array& values, const Share& share, Grid grid, Draw draw, std::uint64_t salt) {
    const double most = draw == Draw::Nearest ? magnitudesOf(values).most : 0;
    const auto levels = static_cast<std::uint64_t>(grid.levels);
    return changed(values, [&](std::size_t position, double value) {
        if (value == 0 || !share.holds(position)) {
            return 0.0;
        }
        const std::uint64_t bits = dice(position, share.round, salt);
        const double level = draw == Draw::Nearest
                                 ? std::fmax(std::fmin(std::ceil(std::abs(value) / most * grid.levels), grid.levels), 1)
                                 : static_cast<double>(1 + below(levels, bits));
        const bool isNegative = draw == Draw::AnySign ? (bits & 1U) != 0 : value < 0;
        return (isNegative ? -level : level) * grid.quantum;
    });
}

Array factorsFor(const Array& values, const Share& share) {
    return changed(values, [&](std::size_t position, double value) {
        const bool flips = share.round == 0 || (dice(position, share.round, 0) & 1U) != 0;
        return value != 1 && share.holds(position) && flips ? -1.0 : 1.0;
    });
}

Array keepingOnly(const Array& values, std::span<const std::size_t> kept, double identity) {
    return Array::build(values.type(), values.size(), [&](std::span<std::byte> bytes) {
        visitType(values.type(), [&]<class Element>(Element) {
            const auto to = elementsIn<Element>(bytes);
            std::ranges::fill(to, static_cast<Element>(identity));
            for (const std::size_t position : kept) {
                to[position] = values.as<Element>()[position];
            }
        });
    });
}

} // namespace lanescope::spec
