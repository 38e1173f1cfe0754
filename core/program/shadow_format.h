#pragma once

#include "core/program/program_map.h"

/// The screen: how the device shows, without a log, that a pass has no finding.
///
/// Each cell of shared memory has a state in a shadow, which says who has used it and how. Anything that could be a
/// finding raises a suspicion and no more, and so does any event that the screen has no rule for. The pass then runs
/// again with its log, from which all findings come. So the screen may err, but only by suspecting too much.
///
/// A state has Flags, and above them who made the accesses: one, or all ones for several. A local cell's state is 32
/// bits, with a work-item and above that a round, which ends at a barrier that fences the memory. A global cell has
/// the same in its low half, and in its high half a state with a group and no round. Level::Trace keeps the states of
/// global cells too, and leaves the rest to the check of its log. Both levels are built with -DLS_KEEPS_SHADOWS.
namespace lanescope::shadowformat {

enum Flags : std::uint8_t {
    Read = 1,
    Written = 2,
    Atomic = 4,
    AnyKind = Read | Written | Atomic,
    /// In a state, the cell has no value. In an object's word of the setup, the object has a shadow.
    Unset = 8,
    Shadowed = Unset,
};
inline constexpr std::uint32_t flagBits = 4;
inline constexpr std::uint32_t itemBits = 14;
inline constexpr std::size_t mostItems = (std::size_t{1} << itemBits) - 1;
inline constexpr std::size_t mostGroups = (std::size_t{1} << (32 - flagBits)) - 1;

using LocalState = std::uint32_t;
using GlobalState = std::uint64_t;

/// A global cell that nothing has used yet.
constexpr GlobalState untouched(bool isSet) {
    return isSet ? 0 : GlobalState{Unset} << 32;
}

constexpr bool isSet(GlobalState state) {
    return (state & untouched(false)) == 0;
}

/// An object's word of the setup: where its shadow starts, in states, and the kinds of access that raise no suspicion.
constexpr std::uint64_t objectWord(std::optional<std::size_t> start, std::uint32_t allowed) {
    return (start ? *start << flagBits | Shadowed : 0) | allowed;
}

/// The bytes in each cell of an object. An access to a part of one is suspect.
inline std::uint32_t cellBytesOf(const Object& object) {
    auto bytes = static_cast<std::uint32_t>(sizeOf(object.element.scalar));
    if (!object.element.fields.empty()) {
        bytes = sizeof(std::uint64_t);
        for (const Field& field : object.element.fields) {
            bytes = std::min(bytes, static_cast<std::uint32_t>(sizeOf(field.scalar)));
        }
    }
    return bytes;
}

} // namespace lanescope::shadowformat
