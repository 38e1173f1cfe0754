#pragma once

#include "core/program/dependence.h"

#include <algorithm>

namespace lanescope {

struct UnsetNumber {
    /// In the value that it is a part of.
    ByteRange bytes;
    std::uint32_t firstUnset = 0;
    /// It is in a member of a union, and another member is set.
    bool isInactive = false;
};

/// A bit for each byte of some memory, set once the byte has a value.
class ByteBits {
public:
    /// Stands for memory in which every byte has a value.
    ByteBits() = default;
    /// All clear.
    explicit ByteBits(std::size_t bytes) : m_words(bytes / wordBits + 1) {}

    [[nodiscard]] bool tracks() const { return !m_words.empty(); }

    [[nodiscard, gnu::always_inline]] bool all(std::size_t offset, std::size_t bytes) const {
        if (!tracks()) {
            return true;
        }
        std::uint64_t missing = 0;
        forEachWord(offset, bytes, [&](std::size_t word, std::uint64_t mask) { missing |= ~m_words[word] & mask; });
        return missing == 0;
    }

    [[nodiscard]] bool any(std::size_t offset, std::size_t bytes) const {
        if (!tracks()) {
            return true;
        }
        std::uint64_t present = 0;
        forEachWord(offset, bytes, [&](std::size_t word, std::uint64_t mask) { present |= m_words[word] & mask; });
        return present != 0;
    }

    /// The first number within a value that is not all set. Padding does not count.
    [[nodiscard]] std::optional<std::size_t> firstUnset(std::size_t offset, const ValueType& type) const;
    /// All such numbers.
    [[nodiscard]] std::vector<UnsetNumber> unsetNumbers(std::size_t offset, const ValueType& type) const;

    [[gnu::always_inline]] void set(std::size_t offset, std::size_t bytes) {
        if (tracks()) {
            forEachWord(offset, bytes, [&](std::size_t word, std::uint64_t mask) { m_words[word] |= mask; });
        }
    }

    void clear(std::size_t offset, std::size_t bytes) {
        forEachWord(offset, bytes, [&](std::size_t word, std::uint64_t mask) { m_words[word] &= ~mask; });
    }

private:
    static constexpr std::size_t wordBits = 64;

    template <class Visitor>
    [[gnu::always_inline]] static void forEachWord(std::size_t offset, std::size_t bytes, Visitor visit) {
        while (bytes != 0) {
            const std::size_t bits = std::min(bytes, wordBits - offset % wordBits);
            visit(offset / wordBits, (~std::uint64_t{0} >> (wordBits - bits)) << (offset % wordBits));
            offset += bits;
            bytes -= bits;
        }
    }

    std::vector<std::uint64_t> m_words;
};

} // namespace lanescope
