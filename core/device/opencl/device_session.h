#pragma once

#include "core/device/opencl/opencl.h"
#include "core/device/process/output_capture.h"
#include "core/device/server.h"

#include <list>

namespace lanescope {

/// A program built for a device.
struct Build {
    cl::Program program;
    /// As Activity::optimized.
    bool fragile = false;
};

/// What stays with a device from one request to the next.
class DeviceSession {
public:
    /// While it lives, queue() records no times. Both ends wait for what was enqueued before.
    class WithoutProfiling {
    public:
        explicit WithoutProfiling(DeviceSession& session) : m_session(session) { m_session.swapQueues(); }
        ~WithoutProfiling() { m_session.swapQueues(); }
        WithoutProfiling(const WithoutProfiling&) = delete;
        WithoutProfiling& operator=(const WithoutProfiling&) = delete;

    private:
        DeviceSession& m_session;
    };

    /// `printed` is where the process's standard output goes.
    DeviceSession(const cl::Device& device, OutputCapture& printed);

    [[nodiscard]] const DeviceInfo& info() const { return m_info; }
    [[nodiscard]] const cl::Context& context() const { return m_context; }
    [[nodiscard]] const cl::CommandQueue& queue() const { return m_queue; }

    [[nodiscard]] bool isPoclOnCpu() const {
        return m_info.type == "CPU" && m_info.platform == "Portable Computing Language";
    }

    // These throw BuildError with the compiler's log, and build nothing twice.
    Build build(const std::string& source, const std::vector<std::string>& options, const Announce& announce);
    Build buildInstrumented(const Workload& workload, logformat::Level level, const Announce& announce,
                            bool keepsShadows = false);

    /// Throws DeviceError if the kernel's group is too large for the device.
    cl::Event enqueue(const cl::Kernel& kernel, const NdRange& range) const;

    /// What kernels have printed since the last call.
    std::string takePrinted();

    /// One of two buffers for logs. They are kept, because fresh memory is slow to touch.
    const cl::Buffer& logBuffer(std::size_t which, std::size_t words);
    void releaseLogsOver(std::size_t words);

private:
    struct Cached {
        std::string source;
        std::string options;
        Build build;
    };

    void swapQueues() noexcept;
    Build buildOnce(const std::string& source, const std::vector<std::string>& options, bool instrumented,
                    const Announce& announce);

    cl::Device m_device;
    DeviceInfo m_info;
    cl::Context m_context;
    cl::CommandQueue m_queue;
    cl::CommandQueue m_spareQueue;
    OutputCapture& m_printed;
    /// The most recently used first.
    std::list<Cached> m_builds;
    std::array<cl::Buffer, 2> m_logs;
};

} // namespace lanescope
