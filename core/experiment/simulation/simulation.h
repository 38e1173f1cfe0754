#pragma once

#include "core/experiment/definition.h"

namespace lanescope::spec {

/// One argument of an Oclgrind .sim file. Its type may come from the kernel, so its numbers stay text until then.
struct SimulatedArgument {
    std::size_t bytes = 0;
    std::optional<ScalarType> type;
    std::string fill;
    std::string range;
    /// Each with a space after it.
    std::string values;
    std::size_t valueCount = 0;
    bool uninitialised = false;
    bool null = false;
    bool hexadecimal = false;
    bool dump = false;
    bool readOnly = false;
    bool writeOnly = false;
    Place place;
};

struct Simulation {
    /// Relative to the file's folder, or absolute.
    std::filesystem::path source;
    Text kernel;
    NdRange range;
    std::vector<SimulatedArgument> arguments;
};

// Both throw InputError with the line of whatever is wrong.

Simulation readSimulation(const std::filesystem::path& path);

/// The kernel gives the arguments their names and types, so without any kernels only the program is described.
Definition simulatedDefinition(const Simulation& simulation, const std::vector<KernelSignature>& kernels);

} // namespace lanescope::spec
