#pragma once

#include "core/program/log_format.h"

namespace lanescope {

/// The object that a logged pointer points into, and the offset in it, which may be out of bounds.
inline std::optional<std::pair<ObjectId, std::int64_t>> targetOfPointer(const ProgramMap& program,
                                                                        std::uint64_t logged) {
    const std::uint64_t pointer = logged & ~logformat::pointerLifeMask;
    // Rounding to the nearest object allows for negative offsets.
    const std::uint64_t tag =
        (pointer + (std::uint64_t{1} << (logformat::pointerOffsetBits - 1))) >> logformat::pointerOffsetBits;
    if (tag == 0 || tag > program.memoryObjects) {
        return std::nullopt;
    }
    return std::pair(ObjectId(tag - 1), static_cast<std::int64_t>(pointer - (tag << logformat::pointerOffsetBits)));
}

} // namespace lanescope
