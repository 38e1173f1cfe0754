#pragma once

#include "core/experiment/definition.h"

namespace lanescope::spec {

/// One argument of an Oclgrind .sim file. Its type may come from the kernel, so its numbers stay text until then.
struct SimulatedArgument {
    std::size_t bytes = 0;
    std::optional<ScalarType> type;
    std::string fill;
    std::string range;
    std::vector<std::string> values;
    bool uninitialised = false;
    bool null = false;
    bool hexadecimal = false;
    bool dump = false;
    bool readOnly = false;
    bool writeOnly = false;
    Place place;
};

struct Simulation {
    std::filesystem::path source;
    Text kernel;
    NdRange range;
    std::vector<SimulatedArgument> arguments;
};

// Both throw InputError with the line of whatever is wrong.

Simulation readSimulation(const std::filesystem::path& path);

/// Everything but Plan::source.
Plan planSimulation(const Simulation& simulation, const std::vector<KernelSignature>& kernels);

} // namespace lanescope::spec
