#include "core/device/opencl/instrumented_kernel.h"

#include "core/device/launch_limits.h"
#include "core/recording/binding.h"

namespace lanescope {
namespace {

/// Enough iterations of a runaway loop to see what it does.
constexpr std::uint64_t cappedIterations = 32;

enum AddedArgument : std::uint8_t { SetupArgument, LogArgument, ExchangeArgument };

cl_uint positionOf(AddedArgument argument, const Pass& pass) {
    return static_cast<cl_uint>(pass.arguments.size() + argument);
}

std::vector<cl_ulong> setupWordsOf(const Workload& workload, const Pass& pass) {
    std::vector<cl_ulong> words(logformat::ObjectBytes);
    std::ranges::copy(pass.range.groupCounts(), &words[logformat::GroupCounts]);
    std::ranges::copy(pass.range.offset, &words[logformat::GlobalOffset]);
    words[logformat::Dimensions] = pass.range.dimensions;
    words[logformat::LoopBudget] = loopBudget(workload.plan, pass);
    words[logformat::LoopCap] = cappedIterations;
    for (const Binding& binding : bindObjects(workload.program.map, pass, workload.plan.buffers)) {
        words.push_back(binding.bytes);
    }
    return words;
}

} // namespace

InstrumentedKernel::InstrumentedKernel(const DeviceSession& session, const Workload& workload, const Pass& pass,
                                       const PassArguments& arguments, Build build)
    : m_session(session), m_pass(pass), m_build(std::move(build)), m_kernel(arguments.bind(m_build)),
      m_setupWords(setupWordsOf(workload, pass)),
      m_setup(session.context(), CL_MEM_READ_ONLY, m_setupWords.size() * sizeof(cl_ulong)),
      m_row{.dimensions = 3, .global = pass.range.local, .local = pass.range.local} {
    const std::size_t exchange = logformat::exchangeBytes(pass.range.groupSize(), workload.program.exchangesValues);
    m_kernel.setArg(positionOf(SetupArgument, pass), m_setup);
    m_kernel.setArg(positionOf(ExchangeArgument, pass), cl::Local(exchange));
}

void InstrumentedKernel::prepare(const Slice& slice, const cl::Buffer& log) {
    m_setupWords[logformat::FirstGroup] = slice.groups.first;
    m_setupWords[logformat::FirstChunkWords] = slice.firstChunkWords;
    m_setupWords[logformat::LogWords] = slice.logWords;
    m_setupWords[logformat::CappedLoop] = slice.cappedLoop ? slice.cappedLoop->value : logformat::endSite;
    m_row.global[0] = slice.groups.count * m_pass.range.local[0];

    StatusWords status{};
    status[logformat::PoolNext] =
        static_cast<std::uint32_t>(logformat::statusWords + m_row.itemCount() * slice.firstChunkWords);
    const cl::CommandQueue& queue = m_session.queue();
    queue.enqueueWriteBuffer(m_setup, CL_FALSE, 0, m_setupWords.size() * sizeof(cl_ulong), m_setupWords.data());
    queue.enqueueWriteBuffer(log, CL_TRUE, 0, sizeof status, status.data());
    m_kernel.setArg(positionOf(LogArgument, m_pass), log);
}

cl::Event InstrumentedKernel::enqueue() {
    return m_session.enqueue(m_kernel, m_row);
}

} // namespace lanescope
