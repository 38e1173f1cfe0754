#include "core/analysis/debug/builtins.h"

#include "core/analysis/debug/arithmetic.h"

#include <cmath>

namespace lanescope::debug {
namespace {

using Arguments = std::span<const Scalar>;

Extent coordinatesOf(std::size_t linear, const Extent& counts) {
    return {linear % counts[0], linear / counts[0] % counts[1], linear / counts[0] / counts[1]};
}

/// `beyond` is the answer for a dimension that no launch has.
Builtin byDimension(std::uint64_t beyond, Extent (*extentOf)(const Asker&)) {
    return {1, [=](const Asker& asker, Arguments arguments) {
                const std::uint64_t dimension = converted(arguments[0], ScalarType::UInt).bits;
                return Scalar{ScalarType::ULong, dimension < 3 ? extentOf(asker)[dimension] : beyond};
            }};
}

Builtin bySubGroup(std::uint64_t (*answer)(std::uint64_t item, std::uint64_t width, std::uint64_t groupSize)) {
    return {0, [=](const Asker& asker, Arguments) {
                const std::size_t size = asker.range.groupSize();
                const std::size_t width = asker.subGroupWidth != 0 ? asker.subGroupWidth : size;
                return Scalar{ScalarType::UInt, answer(asker.place.item.value, width, size)};
            }};
}

Builtin testOfFraction(bool (*test)(double)) {
    return {1, [=](const Asker&, Arguments arguments) { return truthOf(test(arguments[0].toDouble())); }};
}

Builtin functionOfFraction(double (*function)(double)) {
    return {1, [=](const Asker&, Arguments arguments) {
                const ScalarType type = commonType(arguments[0].type, ScalarType::Float);
                return Scalar::fromDouble(type, function(arguments[0].toDouble()));
            }};
}

/// The second argument if the comparison holds or the first is NaN, and otherwise the first.
Builtin extremeBy(const char* symbol) {
    return {2, [=](const Asker&, Arguments arguments) {
                const bool second = isTrue(applyBinary(symbol, arguments[1], arguments[0]).value()) ||
                                    std::isnan(arguments[0].toDouble());
                return converted(arguments[second ? 1 : 0], commonType(arguments[0].type, arguments[1].type));
            }};
}

Scalar absoluteOf(const Asker& /*asker*/, Arguments arguments) {
    return std::signbit(arguments[0].toDouble()) ? applyUnary("-", arguments[0]).value() : arguments[0];
}

std::map<std::string, Builtin> makeBuiltins() {
    using Count = std::uint64_t;
    return {
        {"get_global_id", byDimension(0, [](const Asker& asker) { return globalIdOf(asker.range, asker.place); })},
        {"get_local_id",
         byDimension(0, [](const Asker& asker) { return coordinatesOf(asker.place.item.value, asker.range.local); })},
        {"get_group_id",
         byDimension(
             0, [](const Asker& asker) { return coordinatesOf(asker.place.group.value, asker.range.groupCounts()); })},
        {"get_global_size", byDimension(1, [](const Asker& asker) { return asker.range.global; })},
        {"get_local_size", byDimension(1, [](const Asker& asker) { return asker.range.local; })},
        {"get_num_groups", byDimension(1, [](const Asker& asker) { return asker.range.groupCounts(); })},
        {"get_global_offset", byDimension(0, [](const Asker& asker) { return asker.range.offset; })},
        {"get_local_linear_id", bySubGroup([](Count item, Count, Count) { return item; })},
        {"get_sub_group_id", bySubGroup([](Count item, Count width, Count) { return item / width; })},
        {"get_sub_group_local_id", bySubGroup([](Count item, Count width, Count) { return item % width; })},
        {"get_sub_group_size",
         bySubGroup([](Count item, Count width, Count size) { return std::min(width, size - item / width * width); })},
        {"isnan", testOfFraction([](double number) { return std::isnan(number); })},
        {"isinf", testOfFraction([](double number) { return std::isinf(number); })},
        {"isfinite", testOfFraction([](double number) { return std::isfinite(number); })},
        {"sqrt", functionOfFraction([](double number) { return std::sqrt(number); })},
        {"floor", functionOfFraction([](double number) { return std::floor(number); })},
        {"ceil", functionOfFraction([](double number) { return std::ceil(number); })},
        {"abs", {1, absoluteOf}},
        {"fabs", {1, absoluteOf}},
        {"min", extremeBy("<")},
        {"fmin", extremeBy("<")},
        {"max", extremeBy(">")},
        {"fmax", extremeBy(">")},
    };
}

} // namespace

Extent globalIdOf(const NdRange& range, ItemPlace place) {
    const Extent group = coordinatesOf(place.group.value, range.groupCounts());
    Extent id = coordinatesOf(place.item.value, range.local);
    for (std::size_t axis = 0; axis < id.size(); ++axis) {
        id[axis] += group[axis] * range.local[axis] + range.offset[axis];
    }
    return id;
}

std::optional<ItemPlace> itemWithId(const NdRange& range, const Extent& globalId) {
    std::size_t group = 0;
    std::size_t item = 0;
    for (const std::size_t axis : {2U, 1U, 0U}) {
        const std::size_t id = globalId[axis] - range.offset[axis];
        if (id >= range.global[axis]) {
            return std::nullopt;
        }
        group = group * range.groupCounts()[axis] + id / range.local[axis];
        item = item * range.local[axis] + id % range.local[axis];
    }
    return ItemPlace{GroupIndex(group), ItemIndex(item)};
}

const Builtin* builtinNamed(const std::string& name) {
    static const std::map<std::string, Builtin> builtins = makeBuiltins();
    const auto found = builtins.find(name);
    return found == builtins.end() ? nullptr : &found->second;
}

} // namespace lanescope::debug
