#pragma once

#include "core/analysis/cost/cost.h"
#include "core/recording/position.h"

#include <array>

namespace lanescope {

/// The cost model's counts, and those that only budgets and claims care about.
struct Spending : Cost {
    std::uint64_t collectives = 0;
    std::uint64_t accessSpan = 0;
    std::uint64_t wastedSectors = 0;
    std::uint64_t inputBytes = 0;
    std::uint64_t globalAtomics = 0;

    void add(const Spending& later) {
        *this += later;
        collectives += later.collectives;
        accessSpan += later.accessSpan;
        wastedSectors += later.wastedSectors;
        inputBytes += later.inputBytes;
        globalAtomics += later.globalAtomics;
    }
};

struct StepSpending {
    Position position;
    Spending spending;
};

struct Measure {
    std::string_view name;
    std::string_view words;
    std::uint64_t Spending::*count;
};

inline constexpr std::array<Measure, 17> measures{{
    {"work", "operations", &Cost::work},
    {"span", "operations one after another", &Cost::span},
    {"access_span", "accesses one after another", &Spending::accessSpan},
    {"barriers", "barriers", &Cost::barriers},
    {"bank_conflicts", "bank conflicts", &Cost::bankConflicts},
    {"conflict_ways", "words asked of one bank at once", &Cost::conflictWays},
    {"sectors", "sectors of global traffic", &Cost::sectors},
    {"wasted_sectors", "sectors more than its accesses could fit in", &Spending::wastedSectors},
    {"global_bytes", "bytes of global traffic", &Cost::globalBytes},
    {"input_bytes", "bytes read from the input", &Spending::inputBytes},
    {"warp_steps", "steps, counted for each warp that takes them", &Cost::warps},
    {"item_steps", "steps, counted for each work-item that takes them", &Cost::activeLanes},
    {"divergent_warps", "divergent warps", &Cost::divergentWarps},
    {"atomics", "atomics", &Cost::atomics},
    {"global_atomics", "atomics on global memory", &Spending::globalAtomics},
    {"contention", "atomics on one cell at once", &Cost::contention},
    {"collectives", "calls of work-group or sub-group functions that combine values", &Spending::collectives},
}};

std::vector<StepSpending> spendingByStep(const Recording& recording, const Hardware& hardware, Counting counting);

} // namespace lanescope
