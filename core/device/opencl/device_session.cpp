#include "core/device/opencl/device_session.h"

#include "core/device/opencl/device_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace lanescope {
namespace {

constexpr std::size_t cachedBuilds = 48;
constexpr std::size_t keptOutputBytes = std::size_t{1} << 16;
constexpr const char* unoptimized = "-cl-opt-disable";

std::string buildFailure(const DeviceInfo& device, std::string log) {
    constexpr std::size_t longestLog = 2000;
    log.resize(std::min(log.size(), longestLog));
    log.erase(log.find_last_not_of(" \n") + 1);
    return fmt::format("The compiler of {} rejects the program:\n{}", device.name, log);
}

cl::NDRange rangeOf(const Extent& extent, std::uint32_t dimensions) {
    if (dimensions == 1) {
        return {extent[0]};
    }
    return dimensions == 2 ? cl::NDRange(extent[0], extent[1]) : cl::NDRange(extent[0], extent[1], extent[2]);
}

std::size_t wordsIn(const cl::Buffer& buffer) {
    return buffer() == nullptr ? 0 : buffer.getInfo<CL_MEM_SIZE>() / sizeof(cl_uint);
}

/// PoCL makes machine code anew for each group size, which takes far longer than a trial of that size does. Code that
/// is not optimised gains nothing by it. PoCL reads the variable at each launch, and the queue is idle when it changes.
void specializeGroups(bool specializes) {
    constexpr const char* variable = "POCL_WORK_GROUP_SPECIALIZATION";
    static const bool isUsersChoice = std::getenv(variable) != nullptr;
    static std::optional<bool> latest;
    if (!isUsersChoice && std::exchange(latest, specializes) != specializes) {
        ::setenv(variable, specializes ? "1" : "0", 1);
    }
}

} // namespace

DeviceSession::DeviceSession(const cl::Device& device, OutputCapture& printed)
    : m_device(device), m_info(describeDevice(device)), m_context(device),
      m_queue(m_context, device, CL_QUEUE_PROFILING_ENABLE), m_spareQueue(m_context, device), m_printed(printed) {}

void DeviceSession::swapQueues() noexcept {
    clFinish(m_queue());
    std::swap(m_queue(), m_spareQueue());
}

Build DeviceSession::build(const std::string& source, const std::vector<std::string>& options,
                           const Announce& announce) {
    return buildOnce(source, options, false, announce);
}

Build DeviceSession::buildInstrumented(const Workload& workload, logformat::Level level, const Announce& announce,
                                       bool keepsShadows) {
    std::vector<std::string> options = workload.program.instrumentedOptions;
    options.push_back(fmt::format("-DLS_LEVEL={}", static_cast<int>(level)));
    // Unoptimised, the sub-group functions of PoCL 7 give zeros or divide by zero.
    const bool nativeSubGroups = workload.program.usesSubGroups && !workload.program.emulation.subGroups;
    if (!nativeSubGroups && (level == logformat::Level::Trace || !workload.optimize)) {
        options.emplace_back(unoptimized);
    }
    if (level == logformat::Level::Trace && m_info.type != "CPU") {
        // Unoptimised, one work-item of a GPU would take a minute over its loop budget. Past this, its group counts as
        // too long to draw, and the optimised build takes over.
        options.emplace_back("-DLS_TRACED_ITERATIONS=65536");
    }
    if (keepsShadows) {
        options.emplace_back("-DLS_KEEPS_SHADOWS");
    }
    if (keepsShadows && isPoclOnCpu()) {
        // It runs a group on one thread, and vectorises no volatile access, so local shadows need no atomics.
        options.emplace_back("-DLS_ITEMS_RUN_IN_TURN");
    }
    if (std::ranges::count(m_info.extensions, "cl_nv_compiler_options") > 0) {
        // With more registers, the logging would keep the largest groups from launching.
        options.emplace_back("-cl-nv-maxrregcount=64");
    }
    return buildOnce(workload.program.instrumentedSource, options, true, announce);
}

Build DeviceSession::buildOnce(const std::string& source, const std::vector<std::string>& options, bool instrumented,
                               const Announce& announce) {
    const std::string optionText = fmt::format("{}", fmt::join(options, " "));
    const auto cached = std::ranges::find_if(
        m_builds, [&](const Cached& entry) { return entry.options == optionText && entry.source == source; });
    if (cached != m_builds.end()) {
        m_builds.splice(m_builds.begin(), m_builds, cached);
        return cached->build;
    }

    Build build{cl::Program(m_context, source), instrumented && std::ranges::count(options, unoptimized) == 0};
    announce({.progress = {"Building the kernels"},
              .doing = "building the kernels",
              .patienceSeconds = 60,
              .optimized = build.fragile});
    try {
        build.program.build(m_device, optionText.c_str());
    } catch (const cl::BuildError&) {
        throw BuildError(buildFailure(m_info, build.program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(m_device)), {});
    }
    m_builds.push_front({source, optionText, build});
    m_builds.resize(std::min(m_builds.size(), cachedBuilds));
    return build;
}

cl::Event DeviceSession::enqueue(const cl::Kernel& kernel, const NdRange& range) const {
    const auto program = kernel.getInfo<CL_KERNEL_PROGRAM>();
    specializeGroups(std::ranges::none_of(m_builds, [&](const Cached& entry) {
        return entry.build.program == program && entry.options.find(unoptimized) != std::string::npos;
    }));
    cl::Event event;
    try {
        m_queue.enqueueNDRangeKernel(kernel, rangeOf(range.offset, range.dimensions),
                                     rangeOf(range.global, range.dimensions), rangeOf(range.local, range.dimensions),
                                     nullptr, &event);
    } catch (const cl::Error&) {
        // Asked only now, because some drivers launch larger groups than they promise.
        const std::size_t largest = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(m_device);
        if (range.groupSize() <= largest) {
            throw;
        }
        throw DeviceError(fmt::format("{} runs `{}` in work-groups of at most {}, not {}.", m_info.name,
                                      kernel.getInfo<CL_KERNEL_FUNCTION_NAME>(), largest, range.groupSize()));
    }
    return event;
}

std::string DeviceSession::takePrinted() {
    std::fflush(stdout);
    std::clearerr(stdout);
    std::string text = m_printed.take();
    if (text.size() > keptOutputBytes) {
        text.resize(keptOutputBytes);
        text += "\n[The rest of the output is left out.]\n";
    }
    return text;
}

const cl::Buffer& DeviceSession::logBuffer(std::size_t which, std::size_t words) {
    cl::Buffer& log = m_logs.at(which);
    if (wordsIn(log) < words) {
        log = cl::Buffer(m_context, CL_MEM_READ_WRITE, words * sizeof(cl_uint));
    }
    return log;
}

void DeviceSession::releaseLogsOver(std::size_t words) {
    for (cl::Buffer& log : m_logs) {
        if (wordsIn(log) > words) {
            log = cl::Buffer();
        }
    }
}

} // namespace lanescope
