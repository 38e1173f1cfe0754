#pragma once

#include "core/program/program_map.h"

/// How the host and an instrumented kernel talk.
///
/// An instrumented kernel keeps its name and arguments and takes more:
///   1. `global const ulong* setup`: the Setup words, then the size in bytes of each memory object, then a word for
///      the shadow of each, then HandleWords words for each of the kernel's own arguments;
///   2. `global uint* log`: the Status words, then a first chunk for each work-item, then a pool of chunks;
///   3. `local ulong* exchange`, of exchangeBytes() and any shadows of local memory;
///   4. `global uchar* footprints`;
///   5. `global uint* reached`, or null: reachedWords() words, where it sets the bit of each statement that it runs;
///   6. `global ulong* shadows`, which shadow_format.h describes;
///   7. for each image, the buffer behind it, which is what the kernel writes to.
/// It runs any range of a launch's groups. Enqueue it in three dimensions with no offset, the real group size,
/// and the groups in a row along x; the kernel works out the ids they have in the real launch.
///
/// Work-item `i` of the `g`th group enqueued starts its log at `statusWords + (g * groupSize + i) * FirstChunkWords`.
/// An event is a header word and the words below, and never straddles two chunks. A value takes
/// `ceil(site.type.bytes / 4)` words. Words in brackets are there only at Level::Trace.
///
///   Load       offset, high offset if faulty, [value]
///   Store      offset, high offset if faulty, value
///   Atomic     offset, high offset if faulty, value before, value after, and for a CompareExchange 1 if it swapped
///   Collective the lane asked for if there is one, or `noLane` if there can be none such, [value]
///   CopyStart  a hash of the arguments, the event's bit
///   CopyWait   the bits of the events waited for
///   BadIndex   the index, low word first
///   FieldOverrun   the offset from the start of the field, the bytes in the field
///   BadPixel   x, y
///   ImageMisuse    the sampler's bits, zero
///   Assign, Operation, Choice, Operand, Mishap   value
///   others     nothing
namespace lanescope::logformat {

/// The value of the macro LS_LEVEL when the instrumented source is built.
enum class Level : std::uint8_t {
    /// Guards only. Nothing is logged, and the log needs just its Status words.
    Guard,
    /// The same, but whatever could be a finding sets FaultyGroup. See shadow_format.h.
    Screen,
    /// What findings need.
    Check,
    /// What the picture needs as well.
    Trace,
};

enum Setup : std::uint8_t {
    FirstGroup,
    /// Three words each, for the real launch.
    GroupCounts,
    GlobalOffset = GroupCounts + 3,
    Dimensions = GlobalOffset + 3,
    /// At least `minFirstChunkWords`.
    FirstChunkWords,
    LogWords,
    /// Iterations a work-item may make in all. One of a loop that holds a barrier counts once per work-item.
    LoopBudget,
    /// A Runaway site, or `endSite`. Work-items stop at that loop's LoopCap-th iteration, so that a loop
    /// already known to run away leaves a short log.
    CappedLoop,
    LoopCap,
    /// Zero if no footprints are kept. Otherwise where in the setup there are FootprintWords words for each object.
    FootprintTable,
    PassNumber,
    /// Where in `exchange` the shadows of local memory begin and end, in cells.
    FirstLocalShadow,
    EndOfLocalShadows,
    /// Only for a Schedule other than the device's: the real launch's group size, in three words.
    GroupSizes,
    /// Likewise: the bytes of local memory that each group has in `exchange`, or zero if groups run apart.
    OwnLocalBytes = GroupSizes + 3,
    ObjectBytes,
};

/// What describes an image or a sampler.
enum Handle : std::uint8_t {
    SamplerBits,
    ImageObject,
    ImageWidth,
    ImageHeight,
    ImagePixelBytes,
    /// ScalarTypes: that of the channels, and ImageFormat::colourType().
    ImageScalar,
    ImageColourType,
    /// The integer that stands for 1, or zero if the channels are not normalised.
    ImageScale,
    /// Four bits for each component of a colour: the channel that gives it, 4 for zero, or 5 for one.
    ImageReadLanes,
    /// Four bits for each channel: the component that it stores.
    ImageWriteLanes,
    ImageOrderCode,
    ImageTypeCode,
    HandleWords,
};

/// The host clears these, and points PoolNext at the end of the first chunks.
enum Status : std::uint8_t {
    PoolNext,
    /// Non-zero if the pool ran out. The launch still ran to its end, but the logs cannot be read.
    Overflowed,
    /// One more than the Runaway site of the first work-item to use up its budget, and who that was.
    RunawaySite,
    RunawayGroup,
    RunawayItem,
    /// One more than a group with a fault that the device can see or, without a log, a divergent barrier.
    FaultyGroup,
    /// The width that sub-groups had, if the kernel uses them.
    SubGroupWidth,
    /// Non-zero if the shadows show that several groups made atomics on one cell.
    Communicated,
};
inline constexpr std::uint32_t statusWords = 16;
inline constexpr std::uint32_t minFirstChunkWords = 4;

/// Where a buffer's Footprint lies in the argument `footprints`, which lasts through all passes of a run.
enum FootprintEntry : std::uint8_t {
    /// The bytes at which its two arrays start.
    FootprintWriters,
    FootprintReads,
    /// An element of the buffer has two to the power of this many bytes.
    FootprintShift,
    FootprintWords,
};

/// A header with this site ends a work-item's log.
inline constexpr std::uint32_t endSite = 0xFFFF;
/// After a header with this site comes the position in the log of the next chunk.
inline constexpr std::uint32_t linkSite = 0xFFFE;

/// A faulty access is not performed, and a faulty load gives zero.
enum class Fault : std::uint8_t {
    None,
    OutOfBounds,
    Subobject,
    Misaligned,
    /// A null pointer, or one that points into no object. The header's object means nothing.
    Wild,
    /// The object is private, and its block or call has ended.
    Dangling,
};

/// The flags of an ImageMisuse event, whose header also names the image.
enum class ImageMisuse : std::uint8_t {
    /// As read_imagei is for an image of floats.
    WrongFunction,
    /// With a sampler that normalises, filters or repeats.
    IntegerCoordinates,
    FilteredIntegers,
    UnnormalizedRepeat,
    NotFinite,
};

inline constexpr std::uint32_t noLane = 0xFFFFFFFF;

inline constexpr std::uint32_t localFence = 1;
inline constexpr std::uint32_t globalFence = 2;
inline constexpr std::uint32_t serialModulus = 1U << 12;

struct Header {
    std::uint32_t word;

    [[nodiscard]] constexpr SiteId site() const { return SiteId(word & 0xFFFFU); }
    /// Load, Store, Atomic and Declare.
    [[nodiscard]] constexpr ObjectId object() const { return ObjectId((word >> 16) % serialModulus); }
    /// Barrier, Collective, CopyStart and CopyWait: which of the group's meeting points this is, counted modulo
    /// `serialModulus`, with gaps. A meeting point diverged if only some work-items of its scope logged it.
    /// Sub-group functions that run natively are no meeting points, and repeat the latest serial, as does a Jump.
    [[nodiscard]] constexpr std::uint32_t serial() const { return (word >> 16) % serialModulus; }
    /// Load, Store and Atomic: a Fault. Barrier and Fence: the fence flags. Condition: 1 if it held.
    [[nodiscard]] constexpr std::uint32_t flags() const { return word >> 28; }
};

/// A logged pointer is `((object + 1) << pointerOffsetBits) + offset`, where the offset may be negative.
inline constexpr int pointerOffsetBits = 48;
/// A pointer to a private object also has these bits, which tell apart the times that its block has been entered.
inline constexpr std::uint64_t pointerLifeMask = std::uint64_t{3} << 60;

inline constexpr std::uint32_t statementsPerWord = 32;

inline std::size_t reachedWords(const ProgramMap& program) {
    return program.statements.size() / statementsPerWord + 1;
}

/// `exchangesValues` is InstrumentedProgram's.
constexpr std::size_t exchangeBytes(std::size_t groupSize, bool exchangesValues) {
    return 8 * (4 + (exchangesValues ? 2 * groupSize : 0));
}

} // namespace lanescope::logformat
