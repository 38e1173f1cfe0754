#pragma once

#include "core/program/program_map.h"

#include <limits>

namespace lanescope {

/// Bytes of a value. By default, all of them.
struct ByteRange {
    std::uint32_t first = 0;
    std::uint32_t end = std::numeric_limits<std::uint32_t>::max();
};

/// Some bytes of a source, and the bytes of a value that are made from them.
struct Ingredient {
    Source source;
    ByteRange from;
    ByteRange to;
    /// Each byte gives the one at the same place in `to`. Otherwise each has a say in all of `to`.
    bool bytewise = false;
};

/// What a site's events depend on, lane by lane and field by field. The checker follows undefined values along it.
struct Dependence {
    std::vector<Ingredient> value;
    std::vector<Ingredient> address;
    /// Condition and Jump: the sites that it decides whether to run.
    SiteId firstGoverned;
    SiteId endGoverned;
    /// A Load of one lane of a swizzle that has several.
    bool isLane = false;
};

using Dependences = Table<SiteId, Dependence>;

} // namespace lanescope
