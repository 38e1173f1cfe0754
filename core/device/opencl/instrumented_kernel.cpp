#include "core/device/opencl/instrumented_kernel.h"

#include "core/device/launch_limits.h"
#include "core/program/shadow_format.h"
#include "core/recording/binding.h"

#include <fmt/core.h>

namespace lanescope {
namespace {

/// Enough iterations of a runaway loop to see what it does.
constexpr std::uint64_t cappedIterations = 32;

enum AddedArgument : std::uint8_t {
    SetupArgument,
    LogArgument,
    ExchangeArgument,
    FootprintArgument,
    ReachedArgument,
    ShadowArgument,
    FirstImageArgument
};

cl_uint positionOf(AddedArgument argument, const Pass& pass) {
    return static_cast<cl_uint>(pass.arguments.size() + argument);
}

/// Four bits for each wanted letter: its position among those offered.
cl_ulong packedPositions(std::string_view wanted, std::string_view offered) {
    cl_ulong packed = 0;
    for (std::size_t lane = 0; lane < wanted.size(); ++lane) {
        packed |= offered.find(wanted[lane]) << (4 * lane);
    }
    return packed;
}

void describeImage(const ImageArgument& image, ObjectId object, std::span<cl_ulong> words) {
    using namespace logformat;
    const ImageFormat& format = image.format;
    const ChannelOrderInfo& order = channelOrderOf(format);
    words[ImageObject] = object.value;
    words[ImageWidth] = image.width;
    words[ImageHeight] = image.height;
    words[ImagePixelBytes] = format.pixelBytes();
    words[ImageScalar] = static_cast<cl_ulong>(format.type);
    words[ImageColourType] = static_cast<cl_ulong>(format.colourType());
    words[ImageScale] = format.normalized ? Scalar::highest(format.type).bits : 0;
    words[ImageReadLanes] = packedPositions(order.colour, fmt::format("{:4}01", order.stored));
    words[ImageWriteLanes] = packedPositions(order.stored, "rgba");
    words[ImageOrderCode] = order.code;
    words[ImageTypeCode] = channelTypeOf(format)->code;
}

std::vector<cl_ulong> handleWordsOf(const ProgramMap& program, const Pass& pass, const Bindings& bindings) {
    std::vector<cl_ulong> words(pass.arguments.size() * logformat::HandleWords);
    const auto wordsOf = [&](std::size_t position) {
        return std::span(words).subspan(position * logformat::HandleWords);
    };
    for (std::size_t position = 0; position < pass.arguments.size(); ++position) {
        if (const auto* sampler = std::get_if<SamplerArgument>(&pass.arguments[position])) {
            wordsOf(position)[logformat::SamplerBits] = sampler->bits();
        }
    }
    for (ObjectId object; object < bindings.endKey(); ++object) {
        const std::uint32_t position = program.objects[object].parameter;
        if (bindings[object].buffer && std::holds_alternative<ImageArgument>(pass.arguments[position])) {
            describeImage(std::get<ImageArgument>(pass.arguments[position]), object, wordsOf(position));
        }
    }
    return words;
}

std::vector<cl_ulong> setupWordsOf(const Workload& workload, const Pass& pass) {
    std::vector<cl_ulong> words(logformat::ObjectBytes);
    std::ranges::copy(pass.range.groupCounts(), &words[logformat::GroupCounts]);
    std::ranges::copy(pass.range.offset, &words[logformat::GlobalOffset]);
    std::ranges::copy(pass.range.local, &words[logformat::GroupSizes]);
    words[logformat::Dimensions] = pass.range.dimensions;
    words[logformat::LoopBudget] = workload.loopBudget.value_or(loopBudget(workload.plan, pass));
    words[logformat::LoopCap] = cappedIterations;
    const Bindings bindings = bindObjects(workload.program.map, pass, workload.plan.buffers);
    for (const Binding& binding : bindings) {
        words.push_back(binding.bytes);
    }
    words.resize(words.size() + bindings.size(), shadowformat::objectWord(std::nullopt, shadowformat::AnyKind));
    std::ranges::copy(handleWordsOf(workload.program.map, pass, bindings), std::back_inserter(words));
    return words;
}

} // namespace

InstrumentedKernel::InstrumentedKernel(const DeviceSession& session, const Workload& workload, const Pass& pass,
                                       const PassArguments& arguments, Build build)
    : m_session(session), m_pass(pass), m_build(std::move(build)), m_kernel(arguments.bind(m_build)),
      m_setupWords(setupWordsOf(workload, pass)),
      m_setup(session.context(), CL_MEM_READ_ONLY, m_setupWords.size() * sizeof(cl_ulong)),
      m_row{.dimensions = 3, .global = pass.range.local, .local = pass.range.local},
      m_schedule(workload.plan.source.schedule), m_seating(seatingOf(workload, pass, session.info())) {
    m_setupWords[logformat::OwnLocalBytes] = m_seating.ownLocalBytes;
    m_kernel.setArg(positionOf(SetupArgument, pass), m_setup);
    m_kernel.setArg(positionOf(ExchangeArgument, pass), cl::Local(m_seating.exchangeBytes));
    arguments.bindImageBuffers(m_kernel, positionOf(FirstImageArgument, pass));
    // Any buffer will do where no footprints or shadows are kept.
    m_kernel.setArg(positionOf(FootprintArgument, pass), m_setup);
    m_kernel.setArg(positionOf(ShadowArgument, pass), m_setup);
    markStatementsIn({});
}

void InstrumentedKernel::markStatementsIn(const cl::Buffer& reached) {
    m_kernel.setArg(positionOf(ReachedArgument, m_pass), reached);
}

void InstrumentedKernel::leaveFootprints(const DeviceFootprints& footprints, PassIndex pass, const Bindings& bindings) {
    m_setupWords[logformat::FootprintTable] = m_setupWords.size();
    m_setupWords[logformat::PassNumber] = pass.value;
    std::ranges::copy(footprints.tableFor(bindings), std::back_inserter(m_setupWords));
    m_setup = cl::Buffer(m_session.context(), CL_MEM_READ_ONLY, m_setupWords.size() * sizeof(cl_ulong));
    m_kernel.setArg(positionOf(SetupArgument, m_pass), m_setup);
    m_kernel.setArg(positionOf(ShadowArgument, m_pass), m_setup);
    m_kernel.setArg(positionOf(FootprintArgument, m_pass), footprints.buffer());
}

void InstrumentedKernel::keepShadows(const DeviceShadows& shadows, logformat::Level level) {
    const ShadowLayout& layout = shadows.layout();
    std::ranges::copy(layout.objectWords, &m_setupWords[logformat::ObjectBytes + layout.objectWords.size()]);
    m_kernel.setArg(positionOf(ShadowArgument, m_pass), shadows.buffer());
    if (level == logformat::Level::Screen) {
        m_setupWords[logformat::FirstLocalShadow] = layout.firstLocal;
        m_setupWords[logformat::EndOfLocalShadows] = layout.endOfLocals;
        m_kernel.setArg(positionOf(ExchangeArgument, m_pass),
                        cl::Local(layout.endOfLocals * sizeof(shadowformat::LocalState)));
    }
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
    return m_schedule == Schedule::Device ? m_session.enqueue(m_kernel, m_row) : enqueueInTurns();
}

cl::Event InstrumentedKernel::enqueueInTurns() {
    const std::size_t groups = m_row.groupCount();
    cl::Event last;
    for (std::size_t done = 0; done < groups; done += m_seating.groupsAsOne) {
        const std::size_t count = std::min(m_seating.groupsAsOne, groups - done);
        const std::size_t first = descends(m_schedule) ? groups - done - count : done;
        const Extent items{count * m_row.groupSize(), 1, 1};
        last = m_session.enqueue(m_kernel, {.global = items, .local = items, .offset = {first * m_row.groupSize()}});
    }
    return last;
}

} // namespace lanescope
