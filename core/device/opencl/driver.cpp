#include "core/device/opencl/driver.h"

#include "core/device/drivers.h"
#include "core/device/opencl/compiler_queries.h"
#include "core/device/opencl/device_list.h"
#include "core/device/opencl/guarded_run.h"
#include "core/device/opencl/plain_run.h"
#include "core/device/opencl/pocl_cache.h"
#include "core/device/opencl/timed_run.h"

#include <fmt/core.h>

namespace lanescope {
namespace {

std::string explainDriverError(const cl::Error& error) {
    switch (error.err()) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
        return "The device has too little memory for these buffers.";
    case CL_OUT_OF_HOST_MEMORY:
        return "The driver ran out of memory.";
    case CL_OUT_OF_RESOURCES:
        return "The device ran out of resources, or a kernel reached outside its memory.";
    case CL_DEVICE_NOT_AVAILABLE:
        return "The device is not available.";
    case CL_IMAGE_FORMAT_NOT_SUPPORTED:
    case CL_INVALID_IMAGE_SIZE:
        return "The device has no images of this size and type.";
    default:
        return "The driver failed.";
    }
}

} // namespace

class Driver::Devices {
public:
    explicit Devices(std::string library) : m_library(std::move(library)) {
        confineLoaderTo(m_library);
        orThrow(::dup2(m_printed.file(), STDOUT_FILENO), "capture what kernels print");
    }

    Reply answer(ListDevices& /*request*/, const Announce& announce) {
        std::vector<DeviceInfo> descriptions;
        for (const cl::Device& device : devices(announce)) {
            DeviceInfo& description = descriptions.emplace_back(describeDevice(device));
            description.driver = m_library;
            description.position = static_cast<std::uint32_t>(descriptions.size() - 1);
        }
        return descriptions;
    }

    Reply answer(ProbeMacros& request, const Announce& announce) {
        return probeMacros(session(request.device, announce), request, announce);
    }

    Reply answer(DescribeKernels& request, const Announce& announce) {
        return describeKernels(session(request.device, announce), request, announce);
    }

    Reply answer(GuardedRun& request, const Announce& announce) {
        return runGuarded(session(request.workload.device, announce), request, announce);
    }

    Reply answer(PlainRun& request, const Announce& announce) {
        return runPlain(session(request.workload.device, announce), request, announce);
    }

    Reply answer(TimedRun& request, const Announce& announce) {
        return timePlain(session(request.workload.device, announce), request, announce);
    }

    static Reply answer(auto& /*request*/, const Announce& /*announce*/) {
        throw DeviceError("This request is not for a driver.");
    }

    /// Waits for what a request that ended early left running, since it may still use the request's memory.
    void settle() {
        for (auto& [position, session] : m_sessions) {
            clFinish(session.queue()());
        }
    }

    void ruleOutCache() const {
        if (isPocl(m_library)) {
            requirePoclCache();
        }
    }

private:
    const std::vector<cl::Device>& devices(const Announce& announce) {
        if (m_devices.empty()) {
            announce({.progress = {"Looking for devices"}, .doing = "loading"});
            m_devices = loadDevices(m_library);
            if (m_devices.empty()) {
                ruleOutCache();
            }
        }
        return m_devices;
    }

    DeviceSession& session(std::uint32_t position, const Announce& announce) {
        if (position >= devices(announce).size()) {
            throw DriverError("The device is no longer there. Look for devices again.");
        }
        if (!m_sessions.contains(position)) {
            announce({.progress = {"Starting the device"}, .doing = "starting the device", .patienceSeconds = 30});
        }
        return m_sessions.try_emplace(position, m_devices[position], m_printed).first->second;
    }

    std::string m_library;
    OutputCapture m_printed;
    std::vector<cl::Device> m_devices;
    std::map<std::uint32_t, DeviceSession> m_sessions;
};

Driver::Driver(std::string library) : m_devices(std::make_unique<Devices>(std::move(library))) {}

Driver::~Driver() = default;

Reply Driver::answer(Request& request, const Announce& announce) {
    try {
        return std::visit([&](auto& question) { return m_devices->answer(question, announce); }, request);
    } catch (const cl::Error& error) {
        throw DriverError(fmt::format("{} ({} gave error {}.)", explainDriverError(error), error.what(), error.err()));
    } catch (const BuildError&) {
        m_devices->settle();
        m_devices->ruleOutCache();
        throw;
    } catch (const Error&) {
        m_devices->settle();
        throw;
    }
}

} // namespace lanescope
