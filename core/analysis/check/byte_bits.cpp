#include "core/analysis/check/byte_bits.h"

namespace lanescope {

std::optional<std::size_t> ByteBits::firstUnset(std::size_t offset, const ValueType& type) const {
    const auto firstIn = [&](std::size_t start, std::size_t size, std::size_t count) -> std::optional<std::size_t> {
        for (std::size_t at = start; at < start + count * size && at + size <= type.bytes; at += size) {
            if (!all(offset + at, size)) {
                return offset + at;
            }
        }
        return std::nullopt;
    };
    if (type.shape == ValueType::Shape::Number) {
        return firstIn(0, sizeOf(type.scalar), type.lanes);
    }
    if (type.shape != ValueType::Shape::Record) {
        return firstIn(0, type.bytes, 1);
    }
    for (const Field& field : type.fields) {
        if (const auto unset = firstIn(field.offset, sizeOf(field.scalar), field.count)) {
            return unset;
        }
    }
    return std::nullopt;
}

} // namespace lanescope
