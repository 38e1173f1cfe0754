#include "core/device/opencl/guarded_run.h"

#include "core/analysis/checker.h"
#include "core/device/launch_limits.h"
#include "core/device/opencl/activities.h"
#include "core/device/opencl/instrumented_kernel.h"
#include "core/device/opencl/mapping.h"
#include "core/device/pass_schedule.h"

#include <algorithm>

namespace lanescope {
namespace {

using logformat::Level;

/// Up to this size, running unoptimised takes less time than an optimised build would.
constexpr std::size_t smallPlanElements = std::size_t{1} << 16;
constexpr std::size_t largestLogWords = std::size_t{1} << 27;
/// PoCL builds a kernel a second time for a wider launch.
constexpr std::size_t widestPoclLaunch = 65534;

bool isSmall(const Plan& plan) {
    return longestBuffer(plan) <= smallPlanElements && std::ranges::all_of(plan.passes, [](const Pass& pass) {
               return pass.range.itemCount() <= smallPlanElements;
           });
}

/// What the passes of a run share.
struct GuardedContext {
    DeviceSession& session;
    const Workload& workload;
    const Coverage& coverage;
    const Announce& announce;
    DeviceBuffers buffers;
    /// Absent if only logs are wanted.
    std::optional<Checker> checker;
    bool isSmall = false;
    std::optional<DeviceFootprints> footprints;
    cl::Buffer reached;
};

/// Nothing if the pass is to be checked by its log alone.
std::optional<ShadowLayout> shadowLayoutFor(const GuardedContext& run, const Pass& pass) {
    const bool isWanted = run.coverage.screening == Screening::WhereverPossible ||
                          (run.coverage.screening == Screening::WhereItPays && run.session.info().type == "CPU");
    if (!isWanted || !run.checker || !run.checker->isSpotless()) {
        return std::nullopt;
    }
    return layOutShadows(run.workload, pass, run.session.info(),
                         [&](BufferIndex buffer) { return !run.checker->writtenBytesOf(buffer).tracks(); });
}

PassSchedule::Screens screensFor(const GuardedContext& run, PassIndex index) {
    const bool isAllTraced = run.coverage.traced[index].count == run.workload.plan.passes[index].range.groupCount();
    const bool surelyPays = run.coverage.screening == Screening::WhereverPossible || !(run.isSmall || isAllTraced);
    return surelyPays ? PassSchedule::Screens::Yes : PassSchedule::Screens::IfLogIsLong;
}

PassSchedule::Brief briefFor(const GuardedContext& run, PassIndex index, bool canScreen) {
    const NdRange& range = run.workload.plan.passes[index].range;
    return {.groupCount = range.groupCount(),
            .groupSize = range.groupSize(),
            .traced = run.coverage.traced[index],
            .traceWords = run.coverage.traceWords,
            .others = run.coverage.others,
            .checkedItems = std::max(run.coverage.checkedItems, range.groupSize()),
            .checkLevel = run.isSmall ? Level::Trace : Level::Check,
            .screens = canScreen ? screensFor(run, index) : PassSchedule::Screens::No,
            .wordsPerItem = 32 + 4 * longestBuffer(run.workload.plan) / range.itemCount(),
            .largestLogWords = std::min(largestLogWords, run.session.info().maxBufferBytes / sizeof(cl_uint)),
            .mostSliceGroups = run.session.isPoclOnCpu() ? widestPoclLaunch / range.local[0] : SIZE_MAX,
            .isIndivisible = run.workload.plan.source.schedule != Schedule::Device};
}

/// Runs one pass slice by slice. While the device fills one log, the host checks the other.
class GuardedPass {
public:
    GuardedPass(GuardedContext& run, PassIndex index)
        : m_run(run), m_index(index), m_pass(run.workload.plan.passes[index]),
          m_arguments(run.session, run.workload, m_pass, run.buffers), m_layout(shadowLayoutFor(run, m_pass)),
          m_schedule(briefFor(run, index, m_layout.has_value())) {}

    PassOutcome run() {
        while (!attemptUnlessScreenFails()) {
            m_run.buffers.restore(m_pass);
        }
        m_arguments.emptyImages();
        if (m_shadows) {
            m_run.checker->accept({m_shadows->readWritten(), m_groupsCommunicate});
            m_outcome.passedScreen = true;
        }
        m_outcome.ranAway = m_schedule.runaway().has_value();
        m_outcome.output = m_run.session.takePrinted();
        return std::move(m_outcome);
    }

private:
    struct Flight {
        Slice slice;
        cl::Buffer log;
        std::chrono::steady_clock::time_point start;
    };

    /// A device that cannot build the screen or find room for it may still manage the log.
    bool attemptUnlessScreenFails() {
        try {
            return attempt();
        } catch (const BuildError&) {
            if (!m_schedule.stopScreening()) {
                throw;
            }
        } catch (const cl::Error&) {
            if (!m_schedule.stopScreening()) {
                throw;
            }
        }
        m_run.session.queue().finish();
        return false;
    }

    bool attempt() {
        m_outcome = {};
        m_run.session.takePrinted();
        m_arguments.fillImages();
        if (m_run.checker) {
            m_run.checker->beginPass(m_index, m_pass, m_run.buffers.contents());
        }
        beginShadows();
        for (std::optional<Flight> flight = launchNext(); flight;) {
            const Slice slice = flight->slice;
            const StatusWords status = awaitStatus(*flight);
            if (!m_schedule.accept(slice, status, std::chrono::steady_clock::now() - flight->start)) {
                return false;
            }
            m_outcome.subGroupWidth = status[logformat::SubGroupWidth];
            m_groupsCommunicate |= status[logformat::Communicated] != 0;
            const Mapping<std::uint32_t> log(m_run.session.queue(), flight->log, status[logformat::PoolNext]);
            flight = launchNext();
            digest(slice, log.elements());
            if (heedsChecker()) {
                m_run.session.queue().finish();
                return false;
            }
        }
        return true;
    }

    void beginShadows() {
        if (m_shadows || m_schedule.isScreening()) {
            m_kernels.clear();
            m_shadows.reset();
        }
        if (m_schedule.isScreening()) {
            m_shadows.emplace(m_run.session, m_layout.value(), m_run.checker.value());
        }
    }

    /// Tells the schedule what the checker has made of the latest slice. Gives whether the pass must start again.
    bool heedsChecker() {
        if (!m_run.checker) {
            return false;
        }
        const std::optional<Doubt> doubt = m_run.checker->takeDoubt();
        const bool isSpotless = m_run.checker->isSpotless();
        if (!isSpotless) {
            m_schedule.noteFinding();
        }
        if ((doubt || !isSpotless) && m_schedule.stopScreening()) {
            return true;
        }
        return doubt &&
               m_schedule.checkInDetail(
                   {doubt->group.value, doubt->andAllLater ? m_pass.range.groupCount() - doubt->group.value : 1});
    }

    std::optional<Flight> launchNext() {
        const std::optional<Slice> slice = m_schedule.next();
        if (!slice) {
            return std::nullopt;
        }
        const bool isFirst = !m_kernels.contains(slice->level);
        InstrumentedKernel& kernel = kernelAt(slice->level);
        announce(*slice, kernel.build(), isFirst);
        const cl::Buffer& log = m_run.session.logBuffer(m_launches++ % 2, slice->logWords);
        kernel.prepare(*slice, log);
        kernel.enqueue();
        m_run.session.queue().flush();
        return Flight{*slice, log, std::chrono::steady_clock::now()};
    }

    void announce(const Slice& slice, const Build& build, bool isFirst) const {
        const double done = static_cast<double>(slice.groups.first) / static_cast<double>(m_pass.range.groupCount());
        Activity activity = runningPass(m_run.workload.plan, m_index, done);
        // Some drivers make their machine code only at a kernel's first launch.
        const std::uint32_t seconds = isFirst ? 120 : 30;
        activity.patienceSeconds =
            static_cast<std::uint32_t>(seconds + (loopBudget(m_run.workload.plan, m_pass) >> 22));
        activity.optimized = build.fragile;
        m_run.announce(activity);
    }

    InstrumentedKernel& kernelAt(Level level) {
        if (!m_kernels.contains(level)) {
            m_kernels.try_emplace(
                level, m_run.session, m_run.workload, m_pass, m_arguments,
                m_run.session.buildInstrumented(m_run.workload, level, m_run.announce, m_shadows.has_value()));
            m_kernels.at(level).markStatementsIn(m_run.reached);
            if (const Workload& workload = m_run.workload; m_run.footprints) {
                m_kernels.at(level).leaveFootprints(*m_run.footprints, m_index,
                                                    bindObjects(workload.program.map, m_pass, workload.plan.buffers));
            }
            if (m_shadows) {
                m_kernels.at(level).keepShadows(*m_shadows, level);
            }
        }
        return m_kernels.at(level);
    }

    [[nodiscard]] StatusWords awaitStatus(const Flight& flight) const {
        StatusWords status{};
        m_run.session.queue().enqueueReadBuffer(flight.log, CL_TRUE, 0, sizeof status, status.data());
        return status;
    }

    void digest(const Slice& slice, std::span<const std::uint32_t> words) {
        const std::optional<Runaway>& runaway = m_schedule.runaway();
        if (m_run.checker && slice.cappedLoop && runaway) {
            // The cap also stops work-items whose loop would have ended, so the real culprit is named first.
            m_run.checker->reportRunaway(runaway->site, runaway->group, runaway->item);
        }
        if (slice.level < Level::Check) {
            return;
        }
        const LogSlice log{.words = words,
                           .level = slice.level,
                           .firstGroup = GroupIndex(slice.groups.first),
                           .groupCount = static_cast<std::uint32_t>(slice.groups.count),
                           .groupSize = static_cast<std::uint32_t>(m_pass.range.groupSize()),
                           .firstChunkWords = static_cast<std::uint32_t>(slice.firstChunkWords)};
        if (m_run.checker) {
            m_run.checker->check(log);
        }
        for (std::size_t group = std::max(slice.groups.first, m_schedule.traced().first);
             slice.groups.holds(group) && m_schedule.traced().holds(group); ++group) {
            m_outcome.logs.push_back(copyGroupLog(m_run.workload.program.map, log, GroupIndex(group)));
        }
    }

    GuardedContext& m_run;
    PassIndex m_index;
    const Pass& m_pass;
    PassArguments m_arguments;
    std::optional<ShadowLayout> m_layout;
    PassSchedule m_schedule;
    /// Only while the pass is being screened.
    std::optional<DeviceShadows> m_shadows;
    bool m_groupsCommunicate = false;
    std::map<Level, InstrumentedKernel> m_kernels;
    std::size_t m_launches = 0;
    PassOutcome m_outcome;
};

using WrittenBits = std::map<BufferIndex, std::optional<Array>>;

/// Those that differ from the bits last sent.
WrittenBits changedBits(Table<BufferIndex, std::optional<Array>> bits, WrittenBits& sent) {
    WrittenBits changed;
    for (BufferIndex buffer; buffer < bits.endKey(); ++buffer) {
        if (const auto last = sent.find(buffer); last == sent.end() || last->second != bits[buffer]) {
            changed[buffer] = sent[buffer] = std::move(bits[buffer]);
        }
    }
    return changed;
}

void transferBefore(PassIndex pass, GuardedContext& run, WrittenBits& sent, RunOutcome& outcome) {
    if (const std::vector<Transfer>& transfers = run.workload.plan.transfersBefore(pass); !transfers.empty()) {
        outcome.transferred[pass] = {run.buffers.transfer(transfers),
                                     run.checker ? changedBits(run.checker->transfer(transfers), sent) : WrittenBits()};
    }
}

cl::Buffer noStatementsReached(const DeviceSession& session, const ProgramMap& program) {
    std::vector<cl_uint> words(logformat::reachedWords(program));
    return {session.context(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, words.size() * sizeof(cl_uint), words.data()};
}

std::vector<StatementId> statementsNeverRun(const GuardedContext& run) {
    using logformat::statementsPerWord;
    const ProgramMap& program = run.workload.program.map;
    const Mapping<cl_uint> words(run.session.queue(), run.reached, logformat::reachedWords(program));
    std::vector<StatementId> statements;
    for (StatementId id; id < program.statements.endKey(); ++id) {
        const Statement::Kind kind = program.statements[id].kind;
        const bool isMarked = kind == Statement::Kind::Plain || kind == Statement::Kind::Condition;
        if (isMarked &&
            ((words.elements()[id.value / statementsPerWord] >> (id.value % statementsPerWord)) & 1U) == 0) {
            statements.push_back(id);
        }
    }
    return statements;
}

} // namespace

RunOutcome runGuarded(DeviceSession& session, const GuardedRun& request, const Announce& announce) {
    const Plan& plan = request.workload.plan;
    announce({.progress = {"Uploading the buffers"}, .doing = "uploading the buffers", .patienceSeconds = 60});
    GuardedContext run{.session = session,
                       .workload = request.workload,
                       .coverage = request.coverage,
                       .announce = announce,
                       .buffers = DeviceBuffers(session, plan),
                       .isSmall = isSmall(plan),
                       .reached = noStatementsReached(session, request.workload.program.map)};
    run.buffers.upload();
    if (request.coverage.keepsFootprints) {
        run.footprints = DeviceFootprints::allocate(session, plan);
    }
    if (request.coverage.others != OtherGroups::Skip) {
        run.checker.emplace(std::make_shared<const ProgramMap>(request.workload.program.map), plan.buffers,
                            request.workload.program.dependences);
    }

    RunOutcome outcome;
    WrittenBits sentBits;
    transferBefore(PassIndex(), run, sentBits, outcome);
    for (PassIndex index; index < plan.passes.endKey(); ++index) {
        PassOutcome& pass = outcome.passes.emplace_back(GuardedPass(run, index).run());
        if (run.checker) {
            PassCheck check = run.checker->endPass();
            pass.changes = {run.buffers.snapshot(plan.passes[index]),
                            changedBits(std::move(check.writtenBits), sentBits)};
            pass.checkedGroups = check.checkedGroups;
            pass.groupsCommunicate = check.groupsCommunicate;
        }
        if (pass.ranAway) {
            break;
        }
        transferBefore(outcome.passes.endKey(), run, sentBits, outcome);
    }
    if (run.checker) {
        outcome.findings = run.checker->findings();
        outcome.neverRun = statementsNeverRun(run);
    }
    if (run.footprints) {
        outcome.footprints = run.footprints->read(session);
    }
    session.queue().finish();
    session.releaseLogsOver(usualLogWords);
    return outcome;
}

} // namespace lanescope
