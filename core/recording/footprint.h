#pragma once

#include "core/data/array.h"
#include "core/program/program_map.h"

namespace lanescope {

/// Which elements of a buffer the kernels read, and who wrote each last. It covers every group of every pass.
struct Footprint {
    struct Writer {
        PassIndex pass;
        GroupIndex group;
        SiteId site;
    };

    static constexpr std::size_t mostPasses = std::size_t{1} << 16;
    static constexpr std::size_t writerBytes = 8;

    /// Two UInts for each element: one more than the group, and the site with the pass in the 16 bits above it.
    Array writers;
    /// A UChar for each element.
    Array reads;

    [[nodiscard]] bool wasRead(std::size_t index) const {
        return index < reads.bytes().size() && reads.bytes()[index] != std::byte{};
    }

    [[nodiscard]] std::optional<Writer> writerOf(std::size_t index) const {
        const auto words = writers.as<std::uint32_t>();
        if (index >= words.size() / 2 || words[2 * index] == 0) {
            return std::nullopt;
        }
        const std::uint32_t where = words[2 * index + 1];
        return Writer{PassIndex(where >> 16U), GroupIndex(words[2 * index] - 1), SiteId(where & 0xFFFFU)};
    }
};

/// One for each buffer, or none at all.
using Footprints = Table<BufferIndex, Footprint>;

} // namespace lanescope
