#pragma once

#include <cstddef>
#include <cstdint>

/// Random numbers that can be drawn in any order, and are the same everywhere.
namespace lanescope {

/// The output function of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t state) {
    state = (state ^ (state >> 30U)) * 0xBF58476D1CE4E5B9U;
    state = (state ^ (state >> 27U)) * 0x94D049BB133111EBU;
    return state ^ (state >> 31U);
}

constexpr std::uint64_t randomBits(std::uint64_t stream, std::size_t index) {
    return scramble(stream + (index + 1) * 0x9E3779B97F4A7C15U);
}

/// Uniform in 0 to count - 1, from the high bits.
constexpr std::uint64_t below(std::uint64_t count, std::uint64_t bits) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(bits) * count) >> 64U);
}

} // namespace lanescope
