#pragma once

#include "core/device/opencl/instrumented_kernel.h"

#include <optional>

namespace lanescope {

/// Seconds of silence allowed to kernels that a guarded run has seen end.
inline constexpr std::uint32_t patienceWhenKnownToEnd = 120;

/// The device cannot run the unmodified kernels, so the guarded ones stand in for them.
bool needsEmulation(const Workload& workload);
Build plainBuild(DeviceSession& session, const Workload& workload, const Announce& announce);

/// A pass as one launch, from plainBuild().
class WholeLaunch {
public:
    WholeLaunch(const DeviceSession& session, const Workload& workload, const Pass& pass, const DeviceBuffers& buffers,
                const Build& build);

    cl::Event enqueue();

private:
    const DeviceSession& m_session;
    const Pass& m_pass;
    PassArguments m_arguments;
    cl::Kernel m_kernel;
    cl::Buffer m_status;
    std::optional<InstrumentedKernel> m_emulating;
};

} // namespace lanescope
