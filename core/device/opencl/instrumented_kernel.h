#pragma once

#include "core/device/opencl/device_footprints.h"
#include "core/device/opencl/device_shadows.h"
#include "core/device/opencl/pass_arguments.h"
#include "core/device/seating.h"
#include "core/device/slice.h"

namespace lanescope {

/// A pass's kernel at one level, launched as log_format.h lays down.
class InstrumentedKernel {
public:
    InstrumentedKernel(const DeviceSession& session, const Workload& workload, const Pass& pass,
                       const PassArguments& arguments, Build build);

    [[nodiscard]] const Build& build() const { return m_build; }

    /// Before the first slice.
    void leaveFootprints(const DeviceFootprints& footprints, PassIndex pass, const Bindings& bindings);
    void markStatementsIn(const cl::Buffer& reached);
    /// After the above.
    void keepShadows(const DeviceShadows& shadows, logformat::Level level);
    /// The device must be idle, or this waits until it is.
    void prepare(const Slice& slice, const cl::Buffer& log);
    /// Starts the slice that was prepared.
    cl::Event enqueue();

private:
    /// A launch for each turn, since the queue runs them in order.
    cl::Event enqueueInTurns();

    const DeviceSession& m_session;
    const Pass& m_pass;
    Build m_build;
    cl::Kernel m_kernel;
    std::vector<cl_ulong> m_setupWords;
    cl::Buffer m_setup;
    NdRange m_row;
    Schedule m_schedule;
    Seating m_seating;
};

} // namespace lanescope
