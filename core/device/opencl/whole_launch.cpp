#include "core/device/opencl/whole_launch.h"

#include "core/program/warp_intrinsics.h"

#include <algorithm>

namespace lanescope {

bool needsEmulation(const Workload& workload) {
    if (workload.program.map.language == Language::Cuda) {
        return workload.program.unmodifiedSource.empty();
    }
    const bool onWarps = std::ranges::count(workload.program.unmodifiedOptions, warpIntrinsicsOption) > 0 &&
                         std::ranges::all_of(workload.plan.passes, [](const Pass& pass) {
                             return pass.range.groupSize() % nvidiaWarpWidth == 0;
                         });
    return workload.program.emulation.any() && !onWarps;
}

Build plainBuild(DeviceSession& session, const Workload& workload, const Announce& announce) {
    const InstrumentedProgram& program = workload.program;
    return needsEmulation(workload) ? session.buildInstrumented(workload, logformat::Level::Guard, announce)
                                    : session.build(program.unmodifiedSource, program.unmodifiedOptions, announce);
}

WholeLaunch::WholeLaunch(const DeviceSession& session, const Workload& workload, const Pass& pass,
                         const DeviceBuffers& buffers, const Build& build)
    : m_session(session), m_pass(pass), m_arguments(session, workload, pass, buffers) {
    if (needsEmulation(workload)) {
        m_status = cl::Buffer(session.context(), CL_MEM_READ_WRITE, sizeof(StatusWords));
        m_emulating.emplace(session, workload, pass, m_arguments, build);
        m_emulating->prepare({.groups = {0, pass.range.groupCount()}}, m_status);
    } else {
        m_kernel = m_arguments.bind(build);
    }
}

cl::Event WholeLaunch::enqueue() {
    m_arguments.fillImages();
    cl::Event event = m_emulating ? m_emulating->enqueue() : m_session.enqueue(m_kernel, m_pass.range);
    m_arguments.emptyImages();
    return event;
}

} // namespace lanescope
