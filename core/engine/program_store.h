#pragma once

#include "core/device/helper_process.h"

#include <list>

namespace lanescope {

/// Has programs instrumented, and remembers the results.
class ProgramStore {
public:
    /// Has Clang load meanwhile, for a program that is about to be asked for.
    void warmUp();

    /// Throws BuildError if neither Clang nor the device accepts the source. If only the device does, the program
    /// has Clang's errors and the kernels that the device reports.
    std::shared_ptr<const InstrumentedProgram> programFor(const ProgramSource& source, const DeviceInfo& device,
                                                          Helper& worker, const Supervision& supervision);

private:
    struct Entry {
        ProgramSource source;
        DeviceInfo device;
        std::shared_ptr<const InstrumentedProgram> program;
    };

    InstrumentedProgram instrument(const ProgramSource& source, const DeviceInfo& device, Helper& worker,
                                   const Supervision& supervision);

    std::optional<HelperProcess> m_readyClang;
    /// The most recently used first.
    std::list<Entry> m_entries;
    /// By host, driver, device and the options that bear on them.
    std::map<std::vector<std::string>, DeviceMacros> m_macros;
};

} // namespace lanescope
