#pragma once

#include "core/engine/program_store.h"
#include "core/experiment/experiment.h"

#include <set>

namespace lanescope {

/// Hashes of instrumented sources that a driver has crashed on when optimising.
using FragileSources = std::set<std::size_t>;

bool hasFinding(const Recording& recording, std::initializer_list<FindingKind> kinds);
bool isSafeUnmodified(const Recording& recording);

/// Runs plans on one device, for the length of one request.
class Runner {
public:
    Runner(DeviceInfo device, Helper& worker, ProgramStore& programs, FragileSources& fragile,
           const Supervision& supervision);

    std::shared_ptr<const InstrumentedProgram> programFor(const ProgramSource& source);

    /// All but the verdict. Kernels that cannot be guarded run unmodified, and a note says so.
    Recording record(Plan plan, const Coverage& coverage);
    /// A plan's logs and findings as the worker gives them. Throws CannotGuard if no plan of its program can have them.
    std::pair<RunOutcome, std::shared_ptr<const InstrumentedProgram>>
    tryOut(Plan plan, const Coverage& coverage, std::optional<std::uint64_t> loopBudget = std::nullopt);
    /// Runs some groups of a recorded pass again, from the buffers it started with.
    std::shared_ptr<const Trace> retrace(const Recording& recording, PassIndex pass, GroupRange groups,
                                         std::size_t traceWords);
    Recording recordUnmodified(const Recording& guarded);
    /// Runs a plan for its result alone, as quickly as is safe.
    Recording rerun(const Plan& plan);
    /// For makePlan(). It must not outlive the runner.
    PlanRunner planRunner();
    /// `inBounds` says that the kernels are known to leave the worker unharmed.
    Timings time(const Plan& plan, bool inBounds);
    /// The recording has the result of the last run, and no other buffers.
    std::pair<Timings, Recording> timeWithResult(const Plan& plan, bool inBounds);

    /// See RunRequest::onlyGuarded.
    void setOnlyGuarded(bool onlyGuarded) { m_onlyGuarded = onlyGuarded; }
    /// The kernels are known to stay in bounds and to end on any input, so a rerun needs no guards.
    void setTrusting(bool trusting) { m_trusting = trusting; }
    [[nodiscard]] bool isTrusting() const { return m_trusting; }

private:
    template <class Question>
    typename Question::Answer askRetrying(Question question);
    TimedOutcome askTimed(const TimedRun& question, bool inBounds);
    void prepare(Plan& plan);
    Workload workloadOf(const Plan& plan);
    [[nodiscard]] std::optional<std::string> obstacleToGuarding(const Workload& workload) const;
    Recording recordingOf(const Workload& workload, const RunOutcome& outcome);

    DeviceInfo m_device;
    Helper& m_worker;
    ProgramStore& m_programs;
    FragileSources& m_fragile;
    const Supervision& m_supervision;
    bool m_onlyGuarded = false;
    bool m_trusting = false;
    std::optional<std::pair<ProgramSource, std::shared_ptr<const InstrumentedProgram>>> m_latest;
};

} // namespace lanescope
