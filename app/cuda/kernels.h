#pragma once

#include "app/cuda/memory.h"
#include "core/engine/runner.h"
#include "core/engine/worker_pool.h"

#include <deque>

namespace lanescope::cuda {

/// Without asking for more through cudaFuncSetAttribute.
inline constexpr std::size_t usualSharedBytes = std::size_t{48} << 10;

/// One of the program's sources.
struct Unit {
    ProgramSource source;
    /// Zero until it is in the journal.
    journal::Id id = 0;
    /// Its `__device__` and `__constant__` variables, by their mangled names.
    std::map<std::string, Allocation*> variables;
};

struct Kernel {
    Unit* unit = nullptr;
    /// Its mangled name.
    std::string symbol;
    std::size_t mostSharedBytes = usualSharedBytes;
    std::size_t launches = 0;
    bool hasRaced = false;
};

/// What the program has registered, and the device that runs it.
class Kernels {
public:
    Kernels(const std::string& device, std::vector<std::string> options);

    [[nodiscard]] const DeviceInfo& device() const { return m_device; }

    Unit& addUnit(const std::filesystem::path& file);
    void addKernel(Unit& unit, const void* handle, std::string symbol);
    /// Null for anything but a kernel's handle.
    Kernel* find(const void* handle);
    /// Gives a variable the value that it starts with on the device.
    void initialise(Unit& unit, const std::string& symbol, Allocation& variable);

    /// The source that builds this kernel alone. Throws InputError.
    ProgramSource sourceOf(const Kernel& kernel);
    /// Of such a source's kernel. Throws BuildError if Lanescope cannot run it.
    KernelSignature signatureOf(const ProgramSource& source);
    std::shared_ptr<const InstrumentedProgram> programOf(const ProgramSource& source);
    /// Runs a launch with guards.
    Recording run(Kernel& kernel, Plan plan);

private:
    Runner runner();
    std::shared_ptr<const InstrumentedProgram> survey(const Unit& unit);

    const Supervision m_supervision{};
    WorkerPool m_workers;
    ProgramStore m_programs;
    FragileSources m_fragile;
    DeviceInfo m_device;
    std::vector<std::string> m_options;
    std::deque<Unit> m_units;
    std::map<const void*, Kernel> m_kernels;
};

/// A C++ name as it was written, or else as it is.
std::string demangled(const std::string& symbol);

} // namespace lanescope::cuda
