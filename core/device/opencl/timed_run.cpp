#include "core/device/opencl/timed_run.h"

#include "core/device/launch_limits.h"
#include "core/device/opencl/whole_launch.h"

#include <algorithm>
#include <deque>

namespace lanescope {
namespace {

using Microseconds = std::chrono::duration<double, std::micro>;

constexpr std::size_t fewestTimedRuns = 3;
constexpr std::size_t mostTimedRuns = 31;
constexpr std::chrono::milliseconds timingTimeBox{300};
/// Profiling adds some microseconds to each launch, so a short wall time is taken in a run of its own.
constexpr std::chrono::milliseconds profilingMattersBelow{5};

double deviceMicroseconds(const std::vector<cl::Event>& events) {
    cl_ulong nanoseconds = 0;
    for (const cl::Event& event : events) {
        nanoseconds +=
            event.getProfilingInfo<CL_PROFILING_COMMAND_END>() - event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    }
    return static_cast<double>(nanoseconds) / 1000;
}

/// The times of one run, in microseconds.
struct TimedSample {
    double upload = 0;
    Table<PassIndex, double> passes;
    double readBack = 0;
    double wall = 0;
};

std::set<BufferIndex> writableBuffers(const Workload& workload) {
    std::set<BufferIndex> writable;
    for (Pass pass : workload.plan.passes) {
        const auto kernel = std::ranges::find(workload.program.map.kernels, pass.kernel, &KernelSignature::name);
        for (std::size_t position = 0; position < pass.arguments.size(); ++position) {
            if (kernel->parameters.at(position).readOnly) {
                pass.arguments[position] = NullArgument{};
            }
        }
        writable.merge(buffersOf(pass));
    }
    for (PassIndex pass; pass <= workload.plan.passes.endKey(); ++pass) {
        for (const Transfer& transfer : workload.plan.transfersBefore(pass)) {
            writable.insert(transfer.target);
        }
    }
    return writable;
}

class Stopwatch {
public:
    Stopwatch(DeviceSession& session, const Workload& workload, const Build& build)
        : m_session(session), m_queue(session.queue()), m_plan(workload.plan), m_buffers(session, workload.plan),
          m_writable(writableBuffers(workload)) {
        for (const Pass& pass : m_plan.passes) {
            m_launches.emplace_back(session, workload, pass, m_buffers, build);
        }
    }

    TimedSample runWithTransfers() {
        const std::vector<cl::Event> uploads = m_buffers.upload();
        TimedSample sample = launchAll();
        sample.upload = deviceMicroseconds(uploads);
        sample.readBack = readBack();
        return sample;
    }

    /// What kernels cannot write stays on the device from the run before.
    TimedSample runAgain() {
        m_buffers.restore(m_writable);
        TimedSample sample = launchAll();
        if (Microseconds(sample.wall) < profilingMattersBelow) {
            m_buffers.restore(m_writable);
            const DeviceSession::WithoutProfiling bare(m_session);
            sample.wall = timeLaunches().first;
        }
        return sample;
    }

    std::map<BufferIndex, Array> result() {
        std::set<BufferIndex> buffers;
        if (m_plan.result) {
            buffers = {m_plan.result->buffer, m_plan.result->lengthFrom.value_or(m_plan.result->buffer)};
        }
        std::erase_if(buffers, [&](BufferIndex buffer) { return !m_buffers.holds(buffer); });
        return m_buffers.snapshot(buffers);
    }

private:
    /// The wall time, and the event of each pass.
    std::pair<double, std::vector<cl::Event>> timeLaunches() {
        std::vector<cl::Event> launches;
        launches.reserve(m_launches.size());
        m_session.queue().finish();
        const auto start = std::chrono::steady_clock::now();
        for (WholeLaunch& launch : m_launches) {
            m_buffers.enqueue(m_plan.transfersBefore(PassIndex(launches.size())));
            launches.push_back(launch.enqueue());
        }
        m_buffers.enqueue(m_plan.closingTransfers);
        m_session.queue().finish();
        return {Microseconds(std::chrono::steady_clock::now() - start).count(), std::move(launches)};
    }

    TimedSample launchAll() {
        const auto [wall, launches] = timeLaunches();
        TimedSample sample{.wall = wall};
        for (const cl::Event& launch : launches) {
            sample.passes.add(deviceMicroseconds({launch}));
        }
        return sample;
    }

    /// Reads what a host program would: the result or, if none is named, every buffer that kernels may write.
    double readBack() {
        if (m_plan.result) {
            return read(m_plan.result->buffer, m_plan.result->first, m_plan.result->length);
        }
        double microseconds = 0;
        for (BufferIndex index; index < m_plan.buffers.endKey(); ++index) {
            microseconds += m_plan.buffers[index].readOnly ? 0 : read(index, 0, m_plan.buffers[index].length);
        }
        return microseconds;
    }

    double read(BufferIndex index, std::size_t first, std::size_t length) {
        if (length == 0 || !m_buffers.holds(index)) {
            return 0;
        }
        const std::size_t width = sizeOf(m_plan.buffers[index].type);
        m_hostMemory.resize(std::max(m_hostMemory.size(), length * width));
        cl::Event event;
        m_queue.enqueueReadBuffer(m_buffers[index], CL_TRUE, first * width, length * width, m_hostMemory.data(),
                                  nullptr, &event);
        m_queue.finish();
        return deviceMicroseconds({event});
    }

    DeviceSession& m_session;
    cl::CommandQueue m_queue;
    const Plan& m_plan;
    DeviceBuffers m_buffers;
    std::set<BufferIndex> m_writable;
    std::deque<WholeLaunch> m_launches;
    std::vector<std::byte> m_hostMemory;
};

Duration quartilesOf(const std::vector<TimedSample>& samples, const auto& timeOf) {
    std::vector<double> times(samples.size());
    std::ranges::transform(samples, times.begin(), timeOf);
    std::ranges::sort(times);
    const std::size_t quarter = times.size() / 4;
    return {.median = times[times.size() / 2], .low = times[quarter], .high = times[times.size() - 1 - quarter]};
}

} // namespace

TimedOutcome timePlain(DeviceSession& session, const TimedRun& request, const Announce& announce) {
    const Workload& workload = request.workload;
    const Build build = plainBuild(session, workload, announce);
    const Activity timing{.progress = {"Timing the kernels"},
                          .doing = "timing the kernels",
                          .patienceSeconds = patienceWhenKnownToEnd,
                          .optimized = build.fragile};
    announce(timing);
    Stopwatch stopwatch(session, workload, build);
    // The first run pays for compiling and for touching fresh memory.
    stopwatch.runWithTransfers();
    std::vector<TimedSample> transfers;
    while (transfers.size() < fewestTimedRuns) {
        announce(timing);
        transfers.push_back(stopwatch.runWithTransfers());
    }

    // Kernels that fill the time by themselves need no further runs.
    const bool isSlow = Microseconds(transfers.back().wall) * fewestTimedRuns > timingTimeBox;
    std::vector<TimedSample> samples = isSlow ? transfers : std::vector<TimedSample>();
    const auto deadline = std::chrono::steady_clock::now() + (isSlow ? 0 : 1) * timingTimeBox;
    // An odd number of runs has a true median.
    while (samples.size() < fewestTimedRuns || samples.size() % 2 == 0 ||
           (samples.size() < mostTimedRuns && std::chrono::steady_clock::now() < deadline)) {
        announce(timing);
        samples.push_back(stopwatch.runAgain());
    }

    Timings timings{.upload = quartilesOf(transfers, &TimedSample::upload),
                    .readBack = quartilesOf(transfers, &TimedSample::readBack),
                    .wall = quartilesOf(samples, &TimedSample::wall),
                    .runs = static_cast<std::uint32_t>(samples.size()),
                    .emulated = needsEmulation(workload),
                    .translated = workload.program.map.language == Language::Cuda};
    for (PassIndex pass; pass < workload.plan.passes.endKey(); ++pass) {
        timings.passes.add(quartilesOf(samples, [&](const TimedSample& sample) { return sample.passes[pass]; }));
    }
    return {timings, request.wantsResult ? stopwatch.result() : std::map<BufferIndex, Array>()};
}

} // namespace lanescope
