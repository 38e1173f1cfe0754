#include "core/instrument/lower/runtime_source.h"

#include "core/instrument/embedded.h"
#include "core/program/image.h"
#include "core/program/local_alignment.h"
#include "core/program/log_format.h"
#include "core/program/shadow_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace lanescope::instrumenter {
namespace {

template <class Number>
std::string defineConstant(std::string_view name, Number value) {
    return fmt::format("#define LS_{} {}\n", name, static_cast<std::uint64_t>(value));
}

std::string logFormatConstants() {
    using namespace logformat;
    std::string text;
    const auto define = [&](std::string_view name, auto value) { text += defineConstant(name, value); };
    define("LEVEL_GUARD", Level::Guard);
    define("LEVEL_SCREEN", Level::Screen);
    define("LEVEL_TRACE", Level::Trace);
    define("SETUP_FIRST_GROUP", FirstGroup);
    define("SETUP_GROUP_COUNTS", GroupCounts);
    define("SETUP_GLOBAL_OFFSET", GlobalOffset);
    define("SETUP_DIMENSIONS", Dimensions);
    define("SETUP_FIRST_CHUNK_WORDS", FirstChunkWords);
    define("SETUP_LOG_WORDS", LogWords);
    define("SETUP_LOOP_BUDGET", LoopBudget);
    define("SETUP_CAPPED_LOOP", CappedLoop);
    define("SETUP_LOOP_CAP", LoopCap);
    define("SETUP_FOOTPRINT_TABLE", FootprintTable);
    define("SETUP_PASS_NUMBER", PassNumber);
    define("SETUP_FIRST_LOCAL_SHADOW", FirstLocalShadow);
    define("SETUP_END_OF_LOCAL_SHADOWS", EndOfLocalShadows);
    define("SETUP_GROUP_SIZES", GroupSizes);
    define("SETUP_OWN_LOCAL_BYTES", OwnLocalBytes);
    define("LOCAL_ALIGNMENT", localAlignment);
    define("FOOTPRINT_WRITERS", FootprintWriters);
    define("FOOTPRINT_READS", FootprintReads);
    define("FOOTPRINT_SHIFT", FootprintShift);
    define("FOOTPRINT_WORDS", FootprintWords);
    define("SETUP_OBJECT_BYTES", ObjectBytes);
    define("STATUS_POOL_NEXT", PoolNext);
    define("STATUS_OVERFLOWED", Overflowed);
    define("STATUS_RUNAWAY_SITE", RunawaySite);
    define("STATUS_RUNAWAY_GROUP", RunawayGroup);
    define("STATUS_RUNAWAY_ITEM", RunawayItem);
    define("STATUS_FAULTY_GROUP", FaultyGroup);
    define("STATUS_SUB_GROUP_WIDTH", SubGroupWidth);
    define("STATUS_COMMUNICATED", Communicated);
    define("STATUS_WORDS", statusWords);
    define("END_SITE", endSite);
    define("LINK_SITE", linkSite);
    define("FAULT_OUT_OF_BOUNDS", Fault::OutOfBounds);
    define("FAULT_SUBOBJECT", Fault::Subobject);
    define("FAULT_MISALIGNED", Fault::Misaligned);
    define("FAULT_WILD", Fault::Wild);
    define("FAULT_DANGLING", Fault::Dangling);
    define("NO_LANE", noLane);
    define("LOCAL_FENCE", localFence);
    define("GLOBAL_FENCE", globalFence);
    define("SERIAL_MODULUS", serialModulus);
    define("POINTER_OFFSET_BITS", pointerOffsetBits);
    define("POINTER_LIFE_MASK", pointerLifeMask);
    define("POINTER_LIFE_SHIFT", std::countr_zero(pointerLifeMask));
    define("BALLOT_WORDS", exchangeBytes(0, false) / sizeof(std::uint64_t));
    define("EXCHANGE_ALL", Exchange::All);
    define("EXCHANGE_BEFORE_OWN", Exchange::BeforeOwn);
    return text;
}

std::string imageConstants() {
    using namespace logformat;
    std::string text;
    const auto define = [&](std::string_view name, auto value) { text += defineConstant(name, value); };
    define("HANDLE_WORDS", HandleWords);
    define("SAMPLER_BITS", SamplerBits);
    define("IMAGE_OBJECT", ImageObject);
    define("IMAGE_WIDTH", ImageWidth);
    define("IMAGE_HEIGHT", ImageHeight);
    define("IMAGE_PIXEL_BYTES", ImagePixelBytes);
    define("IMAGE_SCALAR", ImageScalar);
    define("IMAGE_COLOUR_TYPE", ImageColourType);
    define("IMAGE_SCALE", ImageScale);
    define("IMAGE_READ_LANES", ImageReadLanes);
    define("IMAGE_WRITE_LANES", ImageWriteLanes);
    define("IMAGE_ORDER_CODE", ImageOrderCode);
    define("IMAGE_TYPE_CODE", ImageTypeCode);
    define("MISUSE_WRONG_FUNCTION", ImageMisuse::WrongFunction);
    define("MISUSE_INTEGER_COORDINATES", ImageMisuse::IntegerCoordinates);
    define("MISUSE_FILTERED_INTEGERS", ImageMisuse::FilteredIntegers);
    define("MISUSE_UNNORMALIZED_REPEAT", ImageMisuse::UnnormalizedRepeat);
    define("MISUSE_NOT_FINITE", ImageMisuse::NotFinite);
    define("SCALAR_INT", ScalarType::Int);
    define("SCALAR_HALF", ScalarType::Half);
    define("SCALAR_FLOAT", ScalarType::Float);
    define("SAMPLER_NORMALIZED", SamplerArgument::normalizedBit);
    define("SAMPLER_LINEAR", SamplerArgument::linearBit);
    define("SAMPLER_ADDRESSING_SHIFT", SamplerArgument::addressingShift);
    define("SAMPLER_ADDRESSING_MASK", SamplerArgument::addressingMask);
    define("ADDRESSING_NONE", Addressing::None);
    define("ADDRESSING_CLAMP", Addressing::Clamp);
    define("ADDRESSING_REPEAT", Addressing::Repeat);
    define("ADDRESSING_MIRRORED_REPEAT", Addressing::MirroredRepeat);
    return text;
}

std::string shadowConstants() {
    using namespace shadowformat;
    return defineConstant("READ", Read) + defineConstant("WRITTEN", Written) + defineConstant("ATOMIC_KIND", Atomic) +
           defineConstant("ANY_KIND", AnyKind) + defineConstant("UNSET", Unset) + defineConstant("SHADOWED", Shadowed) +
           defineConstant("FLAG_BITS", flagBits) + defineConstant("ITEM_BITS", itemBits);
}

std::string defineTable(std::string_view name, const std::vector<std::uint64_t>& numbers) {
    return fmt::format("constant uint ls_{}[] = {{{}{}0}};\n", name, fmt::join(numbers, ", "),
                       numbers.empty() ? "" : ", ");
}

std::string objectTables(const ProgramMap& map) {
    std::vector<std::uint64_t> sizes;
    std::vector<std::uint64_t> cellShifts;
    for (ObjectId object; object.value < map.memoryObjects; ++object) {
        sizes.push_back(map.objects[object].bytes);
        cellShifts.push_back(std::countr_zero(shadowformat::cellBytesOf(map.objects[object])));
    }
    return defineTable("object_sizes", sizes) + defineTable("cell_shifts", cellShifts);
}

/// In how many loops an access must lie for the screen to be written out at it, which takes 0.1 s to build for each.
std::size_t leastFastDepth(const ProgramMap& map) {
    constexpr std::size_t mostFastAccesses = 32;
    std::vector<std::size_t> depths;
    for (const Site& site : map.sites) {
        if (site.kind <= SiteKind::Atomic) {
            depths.push_back(map.statements[site.statement].loops.size());
        }
    }
    std::ranges::sort(depths, std::greater());
    return depths.size() > mostFastAccesses ? depths[mostFastAccesses] + 1 : 0;
}

std::string objectConstants(const ProgramMap& map) {
    return defineConstant("FIRST_CONSTANT", firstObjectIn(map, Space::Constant)) +
           defineConstant("FIRST_LOCAL", firstObjectIn(map, Space::Local)) +
           defineConstant("FIRST_PRIVATE", firstObjectIn(map, Space::Private)) +
           defineConstant("OBJECTS", map.memoryObjects);
}

} // namespace

std::uint32_t firstObjectIn(const ProgramMap& map, Space space) {
    const auto isEarlier = [space](const Object& object) { return object.space < space; };
    return static_cast<std::uint32_t>(std::ranges::count_if(map.objects, isEarlier));
}

std::string_view keywordFor(Space space) {
    constexpr std::array<std::string_view, 4> keywords{"global", "constant", "local", "private"};
    return keywords.at(static_cast<std::size_t>(space));
}

std::string startOf(const ProgramMap& map, ObjectId object) {
    const Space space = map.objects[object].space;
    return fmt::format("c->objects->{}s[{}]", keywordFor(space), object.value - firstObjectIn(map, space));
}

std::string unguardedRuntimeSource(const ProgramMap& map) {
    return logFormatConstants() + objectConstants(map) + std::string(unguardedText);
}

std::string runtimeSource(const ProgramMap& map, const Arena& arena, bool nativeSubGroups, Schedule schedule) {
    std::string text = logFormatConstants() + shadowConstants() + imageConstants() + objectConstants(map);
    text += defineConstant("REACHED_WORDS", logformat::reachedWords(map));
    text += defineConstant("LEAST_FAST_DEPTH", leastFastDepth(map));
    text += defineConstant("ARENA_BYTES", arena.bytes);
    text += defineConstant("ARENA_ALIGNMENT", arena.alignment);
    text += defineConstant("LIFETIMES", arena.hasLifetimes);
    text += defineConstant("GIVEN_SLOTS", arena.givenSlots);
    text += defineConstant("FIELD_SLOTS", arena.fieldSlots);
    text += defineConstant("NATIVE_SUB_GROUPS", nativeSubGroups);
    text += defineConstant("SCHEDULED", schedule != Schedule::Device);
    text += defineConstant("ITEMS_TAKE_TURNS", itemsTakeTurns(schedule));
    text += defineConstant("DESCENDS", descends(schedule));
    text += defineTable("arena_offsets", arena.offsets) + objectTables(map);
    text += runtimeText;
    return text;
}

} // namespace lanescope::instrumenter
