#pragma once

#include "core/program/dependence.h"
#include "core/program/device_info.h"

#include <map>

namespace lanescope {

/// What the device's compiler predefines under each name: an integer, or nothing.
using DeviceMacros = std::map<std::string, std::optional<std::int64_t>>;

struct InstrumentRequest {
    ProgramSource source;
    DeviceInfo device;
    DeviceMacros macros;
};

/// What the instrumented source supplies because the device lacks it.
struct Emulation {
    bool subGroups = false;
    bool workGroupFunctions = false;
    /// Half storage with float arithmetic.
    bool half = false;
    /// Any part of OpenCL C that the device's compiler does not accept, the above included.
    bool language = false;

    [[nodiscard]] bool any() const { return subGroups || workGroupFunctions || half || language; }
};

struct InstrumentedProgram {
    /// Names that `#if` and its kin test and that only the device's compiler could define. If there are any,
    /// ask the device and instrument again with the answers.
    std::vector<std::string> unknownMacros;
    /// Clang's errors and warnings. After an error, only `map.files` and the unmodified source are filled in.
    std::vector<Diagnostic> diagnostics;
    /// Extensions that the device lacks, if with them there would be no error.
    std::vector<std::string> missingExtensions;
    ProgramMap map;
    Dependences dependences;

    /// The program as one text, to build with `unmodifiedOptions`. It does not build if anything is emulated.
    std::string unmodifiedSource;
    std::vector<std::string> unmodifiedOptions;

    /// Build with `instrumentedOptions` and -DLS_LEVEL=N; see log_format.h. Empty if anything is `untraceable`.
    std::string instrumentedSource;
    std::vector<std::string> instrumentedOptions;
    /// Constructs that the instrumenter cannot rewrite.
    std::vector<Diagnostic> untraceable;

    Emulation emulation;
    bool usesSubGroups = false;
    bool usesHalf = false;
    /// Whether emulated functions pass values through local memory.
    bool exchangesValues = false;
    /// The memory objects that stores and atomics seem to go to. Only speed depends on it.
    std::vector<ObjectId> writtenObjects;
};

} // namespace lanescope
