#pragma once

#include "core/data/scalar.h"

#include <functional>
#include <memory>
#include <span>

namespace lanescope {

/// The most elements a buffer may hold. Offsets in a trace are 32-bit, and the widest element has 8 bytes.
inline constexpr std::size_t maxElements = std::size_t{1} << 29;

/// An immutable run of numbers of one type. Copies share their bytes.
class Array {
public:
    Array() = default;
    /// `owner` keeps `bytes` alive.
    Array(ScalarType type, std::span<const std::byte> bytes, std::shared_ptr<const void> owner);

    /// Allocates `length` elements and has `fill` write all of them.
    static Array build(ScalarType type, std::size_t length, const std::function<void(std::span<std::byte>)>& fill);
    static Array filled(Scalar value, std::size_t length);
    /// The values must all be of the type.
    static Array of(ScalarType type, std::span<const Scalar> values);

    [[nodiscard]] ScalarType type() const { return m_type; }
    [[nodiscard]] std::size_t size() const { return m_bytes.size() / sizeOf(m_type); }
    [[nodiscard]] bool empty() const { return m_bytes.empty(); }
    [[nodiscard]] std::span<const std::byte> bytes() const { return m_bytes; }
    [[nodiscard]] Scalar operator[](std::size_t index) const;
    /// Shares the bytes.
    [[nodiscard]] Array slice(std::size_t first, std::size_t length) const;
    /// A copy with one element replaced by a value of the same type.
    [[nodiscard]] Array with(std::size_t index, Scalar value) const;

    template <class Element>
    [[nodiscard]] std::span<const Element> as() const {
        return {reinterpret_cast<const Element*>(m_bytes.data()), m_bytes.size() / sizeof(Element)};
    }

    /// The same type and the same bits.
    bool operator==(const Array& other) const;

private:
    ScalarType m_type = ScalarType::Int;
    std::span<const std::byte> m_bytes;
    std::shared_ptr<const void> m_owner;
};

/// The bytes that Array::build hands out, as elements.
template <class Element>
std::span<Element> elementsIn(std::span<std::byte> bytes) {
    return {reinterpret_cast<Element*>(bytes.data()), bytes.size() / sizeof(Element)};
}

} // namespace lanescope
