#include "core/data/array.h"

#include "core/data/element.h"

#include <sys/mman.h>

#include <algorithm>
#include <cassert>

namespace lanescope {
namespace {

std::shared_ptr<std::byte> allocateElements(std::size_t bytes) {
    // Filling a large array is mostly page faults, which huge pages make several times cheaper.
    constexpr std::size_t hugePage = std::size_t{1} << 21;
    constexpr std::size_t widestVector = 128;
    const bool isLarge = bytes >= 2 * hugePage;
    const std::align_val_t alignment{isLarge ? hugePage : widestVector};
    auto* memory = static_cast<std::byte*>(::operator new(bytes, alignment));
    if (isLarge) {
        ::madvise(memory, bytes, MADV_HUGEPAGE);
    }
    return {memory, [alignment](std::byte* allocated) { ::operator delete(allocated, alignment); }};
}

} // namespace

Array::Array(ScalarType type, std::span<const std::byte> bytes, std::shared_ptr<const void> owner)
    : m_type(type), m_bytes(bytes), m_owner(std::move(owner)) {}

Array Array::build(ScalarType type, std::size_t length, const std::function<void(std::span<std::byte>)>& fill) {
    auto memory = allocateElements(length * sizeOf(type));
    const std::span bytes(memory.get(), length * sizeOf(type));
    fill(bytes);
    return {type, bytes, std::move(memory)};
}

Array Array::filled(Scalar value, std::size_t length) {
    return build(value.type, length, [&](std::span<std::byte> bytes) {
        visitType(value.type, [&]<class Element>(Element) {
            std::ranges::fill(elementsIn<Element>(bytes), toElement<Element>(value));
        });
    });
}

Array Array::of(ScalarType type, std::span<const Scalar> values) {
    return build(type, values.size(), [&](std::span<std::byte> bytes) {
        for (std::size_t index = 0; index < values.size(); ++index) {
            assert(values[index].type == type);
            std::memcpy(&bytes[index * sizeOf(type)], &values[index].bits, sizeOf(type));
        }
    });
}

Scalar Array::operator[](std::size_t index) const {
    assert(index < size());
    return Scalar::fromBytes(m_type, &m_bytes[index * sizeOf(m_type)]);
}

Array Array::slice(std::size_t first, std::size_t length) const {
    assert(first <= size() && length <= size() - first);
    return {m_type, m_bytes.subspan(first * sizeOf(m_type), length * sizeOf(m_type)), m_owner};
}

Array Array::with(std::size_t index, Scalar value) const {
    assert(index < size() && value.type == m_type);
    return build(m_type, size(), [&](std::span<std::byte> bytes) {
        std::ranges::copy(m_bytes, bytes.begin());
        std::memcpy(&bytes[index * sizeOf(m_type)], &value.bits, sizeOf(m_type));
    });
}

bool Array::operator==(const Array& other) const {
    if (m_type != other.m_type || m_bytes.size() != other.m_bytes.size()) {
        return false;
    }
    return empty() || m_bytes.data() == other.m_bytes.data() ||
           std::memcmp(m_bytes.data(), other.m_bytes.data(), m_bytes.size()) == 0;
}

} // namespace lanescope
