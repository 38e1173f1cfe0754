#pragma once

#include "core/analysis/cost/hardware.h"
#include "core/recording/trace.h"

namespace lanescope {

/// The lanes of one warp passing one site together.
using Request = std::span<const Event>;

std::vector<Request> requestsOf(const Trace& trace, const Step& step, const Hardware& hardware);

/// The memory that an event reached. None if it is no access, or a faulty one, which is not performed.
std::optional<Space> spaceReached(const ProgramMap& program, const Event& event);

/// For each event of a request, how many different words are asked of its bank at once: 0 if it is no access to
/// local memory. A request wider than the banks is served in parts, which do not conflict with each other.
std::vector<std::uint32_t> conflictWaysOf(const ProgramMap& program, Request request, const Hardware& hardware);

struct Traffic {
    std::uint64_t bytes = 0;
    std::uint64_t sectors = 0;
    std::uint64_t idealSectors = 0;
};

/// What a request moves to or from global and constant memory.
Traffic trafficOf(const ProgramMap& program, Request request);

/// For each event of a step, how many atomics of the step meet on its cell: 0 if it is no atomic.
std::vector<std::uint32_t> contentionOf(const ProgramMap& program, const Trace& trace, const Step& step);

} // namespace lanescope
