#pragma once

#include "core/recording/recording.h"

namespace lanescope {

/// How far an address moves when one thing grows by one, in elements. Zero if it stays, or jumps about.
struct AddressStep {
    std::size_t length = 0;
    /// It never moves by any other distance.
    bool isExact = false;
};

/// How one access in the program moves through memory.
struct Walk {
    /// With a work-item's x, y and z.
    std::array<AddressStep, 3> byItem{};
    /// With each loop around it.
    std::vector<AddressStep> byLoop;
};

/// How a pass moves through one object.
struct Walks {
    std::vector<Walk> accesses;
    /// From the start of one run of elements that a work-group touches to that of the next. Zero unless there are
    /// several at one distance.
    std::size_t runDistance = 0;
    /// Of what a work-group touches, if that is a single run.
    std::size_t onlyRun = 0;
};

/// For each memory object that the trace touches. It reads the start of each loop, and little more.
std::map<ObjectId, Walks> walksIn(const Trace& trace, const ProgramMap& program, const NdRange& range);

} // namespace lanescope
