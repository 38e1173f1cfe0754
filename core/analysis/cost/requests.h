#pragma once

#include "core/analysis/cost/hardware.h"
#include "core/recording/trace.h"

namespace lanescope {

/// The lanes of one warp passing one site together. It takes several instructions if the value is wider than one may
/// be, or than its alignment.
using Request = std::span<const Event>;

std::vector<Request> requestsOf(const Trace& trace, const Step& step, const Hardware& hardware);

/// The memory that an event reached. None if it is no access, or a faulty one, which is not performed.
std::optional<Space> spaceReached(const ProgramMap& program, const Event& event);

/// For each instruction of a request and each of its events, how many different words are asked of the event's bank at
/// once: 0 if it is no access to local memory. An instruction wider than the banks is served in parts, which do not
/// conflict with each other.
std::vector<std::vector<std::uint32_t>> waysByInstruction(const ProgramMap& program, Request request,
                                                          const Hardware& hardware);

/// For each event, the most of any instruction.
std::vector<std::uint32_t> conflictWaysOf(const ProgramMap& program, Request request, const Hardware& hardware);

struct Traffic {
    std::uint64_t bytes = 0;
    std::uint64_t sectors = 0;
    std::uint64_t idealSectors = 0;
};

/// What a request moves to or from global and constant memory, with the sectors counted afresh for each instruction.
Traffic trafficOf(const ProgramMap& program, Request request);

/// For each event of a step, how many atomics of the step meet on its cell: 0 if it is no atomic.
std::vector<std::uint32_t> contentionOf(const ProgramMap& program, const Trace& trace, const Step& step);

} // namespace lanescope
