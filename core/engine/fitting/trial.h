#pragma once

#include "core/engine/run_request.h"
#include "core/engine/runner.h"
#include "core/experiment/bare/guess.h"

namespace lanescope::bare {

/// What came of running a guess with buffers that are long enough.
struct Trial {
    /// With the lengths that the kernel reached.
    Guess guess;
    /// It could not be launched.
    bool failed = false;
    /// By how many work-items each statement was run, and how often each loop went round, both counted up to two.
    std::map<StatementId, int> runners;
    std::map<LoopId, int> rounds;
    /// Those that several work-items of one group ran.
    std::set<StatementId> crowded;
    /// Statements that ran, and loops with a barrier that came back to it. `missing` counts the others.
    std::size_t reached = 0;
    std::size_t missing = 0;
    /// It came to a write to a global buffer.
    bool writes = false;
    std::size_t faults = 0;
    std::set<StatementId> faulty;
    /// The same, for each fault apart.
    std::vector<std::set<StatementId>> parties;
    /// It went past a length that it was told, and did so in a work-item that is not surplus.
    bool overruns = false;
    bool overrunsWithinExtents = false;
    /// Its last work-item is surplus, and touched no buffer.
    bool endsIdle = false;
    Trouble trouble;
    /// A loop did not end after a bad access, as when it waits for a write that the guards have stopped.
    bool spins = false;
    /// More work-items cure no race, and no overrun of a length that the kernel was told.
    bool mayLackItems = false;
    /// How often they struck, for each work-item.
    double severity = 0;
    /// It slightly overran local memory whose length it declares or the user has set.
    bool lacksHalo = false;
    /// Two statements race in local memory.
    bool lacksBarrier = false;
    /// A function ended without a value, which no data excuses.
    bool lacksReturn = false;
    /// Words of log, over all its runs.
    std::size_t words = 0;

    [[nodiscard]] bool isClean() const { return !failed && faults == 0; }
};

/// Runs guesses at one kernel on data of their own.
class TrialRunner {
public:
    /// Of the settings, only the kernel and its options count.
    TrialRunner(Runner& runner, const RunRequest& request, const std::vector<KernelSignature>& kernels);

    /// Throws CannotGuard for a kernel that would have to run unmodified.
    Trial run(const Guess& guess);

    [[nodiscard]] const KernelSignature& kernel() const { return m_kernel; }
    /// Of the latest run.
    [[nodiscard]] const ProgramMap& program() const { return m_program->map; }

private:
    using Rooms = std::map<std::uint32_t, std::size_t>;

    [[nodiscard]] Rooms firstRooms(const Guess& guess) const;
    [[nodiscard]] std::size_t mostRoom(const Guess& guess, std::uint32_t argument) const;
    Plan planFor(Guess guess, const Rooms& rooms);

    Runner& m_runner;
    Experiment m_experiment;
    Settings m_settings;
    const DeviceInfo& m_device;
    const std::vector<KernelSignature>& m_kernels;
    const KernelSignature& m_kernel;
    std::shared_ptr<const InstrumentedProgram> m_program;
};

} // namespace lanescope::bare
