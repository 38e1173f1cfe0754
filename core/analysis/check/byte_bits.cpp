#include "core/analysis/check/byte_bits.h"

namespace lanescope {
namespace {

/// Visits the bytes of each number in a value and those of its field, until the visitor gives false.
template <class Visitor>
void forEachNumber(const ValueType& type, Visitor visit) {
    const auto visitRun = [&](std::uint32_t start, std::size_t bytes, std::uint32_t count) {
        const auto size = static_cast<std::uint32_t>(bytes);
        for (std::uint32_t at = start; at < start + count * size && at + size <= type.bytes; at += size) {
            if (!visit(ByteRange{at, at + size}, ByteRange{start, start + count * size})) {
                return false;
            }
        }
        return true;
    };
    if (type.shape == ValueType::Shape::Number) {
        visitRun(0, sizeOf(type.scalar), type.lanes);
    } else if (type.shape != ValueType::Shape::Record) {
        visitRun(0, type.bytes, 1);
    }
    for (const Field& field : type.fields) {
        if (!visitRun(field.offset, sizeOf(field.scalar), field.count)) {
            return;
        }
    }
}

} // namespace

std::optional<std::size_t> ByteBits::firstUnset(std::size_t offset, const ValueType& type) const {
    std::optional<std::size_t> first;
    forEachNumber(type, [&](ByteRange number, ByteRange /*field*/) {
        if (!all(offset + number.first, number.end - number.first)) {
            first = offset + number.first;
        }
        return !first;
    });
    return first;
}

std::vector<UnsetNumber> ByteBits::unsetNumbers(std::size_t offset, const ValueType& type) const {
    std::vector<UnsetNumber> unset;
    forEachNumber(type, [&](ByteRange number, ByteRange field) {
        std::uint32_t first = number.first;
        while (first < number.end && all(offset + first, 1)) {
            ++first;
        }
        // Only in a union do fields overlap.
        const auto takesItsPlace = [&](const Field& other) {
            const std::size_t bytes = other.count * sizeOf(other.scalar);
            return other.offset < field.end && other.offset + bytes > field.first && all(offset + other.offset, bytes);
        };
        if (first < number.end) {
            unset.push_back({number, first, std::ranges::any_of(type.fields, takesItsPlace)});
        }
        return true;
    });
    return unset;
}

} // namespace lanescope
