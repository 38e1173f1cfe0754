#include "core/experiment/bare/guess.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace lanescope::bare {
namespace {

constexpr double hugeCount = 0x1p40;
constexpr std::size_t widestSweep = 4096;

/// What its factors come to or, if it has none, its constant.
std::size_t baseOf(const Guess& guess, const Length& span) {
    return std::max<std::size_t>(span.factors.empty() ? span.extra : guess.valueOf(Length{span.factors}), 1);
}

/// The longest, unless it is far longer than the kernel needs and another is long enough.
Length spanFor(const Guess& guess, std::vector<Length> spans, std::size_t reach) {
    std::erase_if(spans, [&](const Length& span) { return guess.valueOf(span) == 0; });
    if (spans.empty()) {
        return {.extra = 1};
    }
    std::ranges::sort(spans, std::greater(), [&](const Length& span) {
        return std::tuple(baseOf(guess, span), span.factors.size(), span.isTold, span.times, span.factors);
    });
    Length chosen = spans.front();
    for (const Length& span : spans) {
        if (reach > 0 && baseOf(guess, chosen) > 4 * reach && baseOf(guess, span) >= reach) {
            chosen = span;
            chosen.isTold = false;
        }
    }
    return chosen;
}

} // namespace

std::size_t Guess::tile(std::uint32_t dimension) const {
    const Axis& axis = axes.at(dimension);
    return isFlat ? 1 : axis.perGroup != 0 ? axis.perGroup : axis.perItem * axis.group;
}

std::size_t Guess::extent(std::uint32_t dimension) const {
    const Axis& axis = axes.at(dimension);
    if (axis.chosenExtent || axis.spansExtent) {
        return axis.chosenExtent.value_or(tile(dimension));
    }
    if (axis.sweep != 0 && axis.sweep <= widestSweep) {
        return axis.isGuarded ? 2 * axis.sweep - trim : axis.sweep;
    }
    // All extents are alike, since many kernels take only squares. Two tiles show how one leads to the next.
    std::size_t common = 1;
    for (std::uint32_t each = 0; each < axes.size(); ++each) {
        common = std::lcm(common, tile(each));
    }
    constexpr std::size_t largestCommonTile = 128;
    common = common <= largestCommonTile ? common : tile(dimension);
    const std::size_t least =
        std::max(side, isFlat ? std::bit_ceil(groupSize()) >> (std::bit_width(groupSize()) / 2 - 1) : 0);
    return std::max<std::size_t>((least + common - 1) / common, 2) * common - (axis.isGuarded ? trim : 0);
}

std::size_t Guess::launched(std::uint32_t dimension) const {
    const std::size_t sweep = axes.at(dimension).sweep;
    return sweep != 0 ? std::min(extent(dimension), sweep) : extent(dimension);
}

bool Guess::isSurplus(const std::array<std::size_t, 3>& id) const {
    if (isFlat) {
        return id[0] >= extent(0) * extent(1);
    }
    for (std::uint32_t dimension = 0; dimension < axes.size(); ++dimension) {
        if (id.at(dimension) >= valueOf(Quantity{Quantity::Kind::Items, dimension})) {
            return true;
        }
    }
    return false;
}

std::size_t Guess::groupSize() const {
    std::size_t size = 1;
    for (const Axis& axis : axes) {
        size *= axis.group;
    }
    return size;
}

std::size_t Guess::itemCount() const {
    std::size_t count = groupSize();
    for (std::uint32_t dimension = 0; dimension < (isFlat ? 1 : axes.size()); ++dimension) {
        count *= valueOf(Quantity{Quantity::Kind::Groups, dimension});
    }
    return count;
}

double Guess::valueOf(const ValueGuess& value) const {
    const auto times = [&](Quantity::Kind kind) {
        return value.number * static_cast<double>(valueOf(Quantity{kind, value.dimension}));
    };
    switch (value.role) {
    case Role::Side:
        return static_cast<double>(axes.size() > 1 ? extent(0) : std::min(extent(0), side));
    case Role::Extent:
        return times(Quantity::Kind::Extent);
    case Role::Cells:
        return value.number * static_cast<double>(extent(0) * (axes.size() > 1 ? extent(1) : 1));
    case Role::GroupSize:
        return times(Quantity::Kind::GroupSize);
    case Role::Groups:
        return times(Quantity::Kind::Groups);
    default:
        return value.number;
    }
}

std::size_t Guess::valueOf(Quantity quantity) const {
    const std::uint32_t index = quantity.index;
    switch (quantity.kind) {
    case Quantity::Kind::Extent:
        return extent(index);
    case Quantity::Kind::Items:
        return (launched(index) + axes.at(index).perItem - 1) / axes.at(index).perItem;
    case Quantity::Kind::GroupSize:
        return axes.at(index).group;
    case Quantity::Kind::Groups: {
        const std::size_t all = isFlat ? extent(0) * extent(1) : launched(index);
        const std::size_t each = isFlat ? groupSize() : tile(index);
        return axes.at(index).isSingle ? 1 : (all + each - 1) / each;
    }
    default:
        return static_cast<std::size_t>(std::clamp(valueOf(values.at(index)), 0.0, hugeCount));
    }
}

std::size_t Guess::valueOf(const Length& length) const {
    auto product = static_cast<double>(length.times);
    for (const Quantity factor : length.factors) {
        product *= static_cast<double>(valueOf(factor));
    }
    return static_cast<std::size_t>(std::min(product, hugeCount)) + length.extra;
}

Length lengthFor(const Guess& guess, const MemoryGuess& memory, std::size_t reach) {
    if (memory.keepsLength) {
        return memory.length;
    }
    Length length = spanFor(guess, memory.spans, reach);
    const std::size_t base = baseOf(guess, length);
    if (length.factors.empty()) {
        const bool outgrows = memory.isIndexedByData && reach > base;
        return {.times = 0, .extra = outgrows ? std::bit_ceil(reach) : std::max(base, reach)};
    }
    const std::size_t nominal = base * length.times;
    if (reach == 0 || (length.isTold && isNearMiss(reach, nominal))) {
        return length;
    }
    const bool fillsUp = reach <= nominal || 2 * (reach % base) > base;
    length.times = fillsUp ? (reach + base - 1) / base : reach / base;
    length.extra = fillsUp ? 0 : reach % base;
    length.isTold = length.isTold && length.extra == 0;
    return length;
}

} // namespace lanescope::bare
