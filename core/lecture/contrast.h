#pragma once

#include "core/analysis/cost/cost.h"
#include "core/experiment/experiment.h"

/// What it takes to set one run against another.
namespace lanescope {

/// What makes `second` run as a first experiment did with `chosen`, on `input`. Its recording may be null.
Settings settingsToMatch(const Settings& chosen, const std::optional<Input>& input, const Recording* recording,
                         const Experiment& second);

struct ComparedCount {
    const char* name;
    const char* meaning;
    std::uint64_t Cost::*count;
};

inline constexpr std::array comparedCounts{
    ComparedCount{"work", "Operations on data", &Cost::work},
    ComparedCount{"span", "Operations that follow one another", &Cost::span},
    ComparedCount{"barriers", "Barriers that a work-group passes", &Cost::barriers},
    ComparedCount{"divergent", "Warps with an idle lane, over all steps", &Cost::divergentWarps},
    ComparedCount{"conflicts", "Extra turns for bank conflicts", &Cost::bankConflicts},
    ComparedCount{"sectors", "32-byte sectors of global memory asked for", &Cost::sectors},
    ComparedCount{"atomics", "Atomic operations", &Cost::atomics},
    ComparedCount{"contention", "Most atomics that meet on one cell", &Cost::contention}};

/// "Counted in every work-group, for warps of 32 and 32 banks"
std::string scopeOfCounts(bool isWhollyTraced, const Hardware& hardware);

bool haveSameInput(const Recording& first, const Recording& second);
/// "Same input, same result."
std::string compareResults(const Recording& first, const Recording& second);

} // namespace lanescope
