#pragma once

#include "core/analysis/cost/hardware.h"
#include "core/recording/recording.h"

namespace lanescope {

/// What the traced groups' accesses would cost on some Hardware. It is a model: nothing in it is timed.
struct Cost {
    std::uint64_t steps = 0;

    /// Warps with an active lane, once for each step.
    std::uint64_t warps = 0;
    /// Those of them that also have an idle lane.
    std::uint64_t divergentWarps = 0;
    /// The lanes of `warps`. A group smaller than a warp has only as many as it has work-items.
    std::uint64_t lanes = 0;
    std::uint64_t activeLanes = 0;

    /// The most words that one instruction asks of one bank: 1 without conflicts, 0 without local accesses.
    std::uint64_t conflictWays = 0;
    /// The extra turns that conflicts take: each instruction's ways, less one.
    std::uint64_t bankConflicts = 0;

    /// Of global and constant memory, counted afresh for each warp's instruction.
    std::uint64_t sectors = 0;
    /// As few as could hold the same bytes.
    std::uint64_t idealSectors = 0;
    std::uint64_t globalBytes = 0;

    std::uint64_t atomics = 0;
    /// The most atomics that meet on one cell in one step.
    std::uint64_t contention = 0;

    /// Work-group barriers. The groups step together, so each counts once however many groups pass it.
    std::uint64_t barriers = 0;

    /// Operations on data: calls of `combine` or, if the program has none, values computed from memory; and
    /// atomic updates and sub-group and work-group functions. Index arithmetic never counts.
    std::uint64_t work = 0;
    /// The operations that follow one another when all work-items run in step.
    std::uint64_t span = 0;

    /// Adds what comes afterwards. Ways and contention keep the worse of the two.
    Cost& operator+=(const Cost& later);
    bool operator==(const Cost&) const = default;
};

/// What counts towards work and span in a program that calls `combine`.
enum class Counting : std::uint8_t {
    OnlyCombine,
    /// Also data that is combined without it, as by `+`, in each lane of a vector.
    AllArithmetic,
};

struct PassCost {
    Table<StepIndex, Cost> steps;
    /// By the first line of each statement. The column is zero.
    std::map<SourceLocation, Cost> lines;
    Cost total;
};

Cost costOfStep(const ProgramMap& program, const Trace& trace, const Step& step, const Hardware& hardware = {});
PassCost costOfPass(const ProgramMap& program, const Trace& trace, const Hardware& hardware = {},
                    Counting counting = Counting::OnlyCombine);
/// Over all passes. It covers only the traced groups: see isWhollyTraced().
Cost costOfRun(const Recording& recording, const Hardware& hardware = {});

/// The key of a step in PassCost::lines.
SourceLocation lineOfStep(const ProgramMap& program, const Step& step);

} // namespace lanescope
