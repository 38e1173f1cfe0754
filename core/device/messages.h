#pragma once

#include "core/device/supervision.h"
#include "core/program/instrumented_program.h"
#include "core/recording/group_log.h"
#include "core/recording/recording.h"

#include <chrono>

// What Lanescope and its helper programs say to each other. A request is met by any number of Activities,
// and then by its Answer or a Failure.

namespace lanescope {

struct GroupRange {
    std::size_t first = 0;
    std::size_t count = 0;

    [[nodiscard]] std::size_t end() const { return first + count; }
    [[nodiscard]] bool holds(std::size_t group) const { return group >= first && group < end(); }
};

struct Workload {
    /// DeviceInfo::position.
    std::uint32_t device = 0;
    InstrumentedProgram program;
    Plan plan;
    /// Whether instrumented source may be optimised.
    bool optimize = true;
    /// Takes the place of the usual budget of loop iterations.
    std::optional<std::uint64_t> loopBudget;
};

/// What a guarded run does with the groups that it does not trace.
enum class OtherGroups : std::uint8_t {
    /// They do not run. Only logs come back.
    Skip,
    /// Unless they pass the screen, they are checked up to Coverage::checkedItems and `checkedWordsPerPass`, and
    /// guarded beyond.
    CheckFirst,
    /// The same limits hold only once the run has a finding.
    CheckUntilFinding,
    CheckAll,
};

/// When a pass is tried at Level::Screen before its log is taken. Only on CPUs is it known to pay, and to be sound.
enum class Screening : std::uint8_t { WhereItPays, WhereverPossible, Never };

inline constexpr std::size_t checkedItemsPerPass = std::size_t{1} << 20;
inline constexpr std::size_t checkedWordsPerPass = std::size_t{1} << 27;

struct Coverage {
    Table<PassIndex, GroupRange> traced;
    /// A pass's trace ends with the last group that fits this many words of log.
    std::size_t traceWords = 0;
    OtherGroups others = OtherGroups::CheckFirst;
    std::size_t checkedItems = checkedItemsPerPass;
    bool keepsFootprints = false;
    Screening screening = Screening::WhereItPays;
};

/// Only the buffers that differ from before.
struct BufferChanges {
    std::map<BufferIndex, Array> values;
    std::map<BufferIndex, std::optional<Array>> writtenBits;
};

struct PassOutcome {
    BufferChanges changes;
    std::vector<GroupLog> logs;
    std::size_t checkedGroups = 0;
    bool groupsCommunicate = true;
    bool passedScreen = false;
    bool ranAway = false;
    std::uint32_t subGroupWidth = 0;
    std::string output;
};

struct RunOutcome {
    Table<PassIndex, PassOutcome> passes;
    std::vector<Finding> findings;
    /// What Plan::transfersBefore did.
    std::map<PassIndex, BufferChanges> transferred;
    Footprints footprints;
    std::vector<StatementId> neverRun;
};

struct ListDevices {
    using Answer = std::vector<DeviceInfo>;
};

struct ProbeMacros {
    using Answer = DeviceMacros;

    std::uint32_t device = 0;
    std::vector<std::string> names;
    std::vector<std::string> options;
};

/// Asks the device's own compiler, for a source that Clang rejects.
struct DescribeKernels {
    using Answer = std::vector<KernelSignature>;

    std::uint32_t device = 0;
    std::string source;
    std::vector<std::string> options;
};

struct GuardedRun {
    using Answer = RunOutcome;

    Workload workload;
    Coverage coverage;
};

/// Runs the unmodified kernels, or the guarded ones if anything is emulated.
struct PlainRun {
    using Answer = RunOutcome;

    Workload workload;
    /// A guarded run has shown that the kernels end.
    bool knownToEnd = false;
};

struct TimedOutcome {
    Timings timings;
    /// The buffers that Plan::result names, where the last run left them changed.
    std::map<BufferIndex, Array> result;
};

/// Times what a PlainRun runs.
struct TimedRun {
    using Answer = TimedOutcome;

    Workload workload;
    bool wantsResult = false;
};

struct Instrument {
    using Answer = InstrumentedProgram;

    InstrumentRequest request;
};

/// Gives up the request in hand. A helper that cannot do so within `withdrawalGrace` exits.
struct Withdraw {};
inline constexpr std::chrono::milliseconds withdrawalGrace{1000};

using Request =
    std::variant<Withdraw, ListDevices, ProbeMacros, DescribeKernels, GuardedRun, PlainRun, TimedRun, Instrument>;

/// What a helper is about to do, and what to say if it is never heard from again.
struct Activity {
    Progress progress;
    /// Follows "while": "running `scan`".
    std::string doing;
    /// A sentence on the likely cause of a crash or a hang.
    std::string hint;
    std::uint32_t patienceSeconds = 15;
    /// It involves optimised instrumented source, which some compilers crash on.
    bool optimized = false;
};

struct Failure {
    enum class Kind : std::uint8_t { BadInput, BadSource, Device, BrokenDriver, Withdrawn, Lost, LostOptimizing };

    Kind kind = Kind::Device;
    std::string message;
    std::vector<Diagnostic> diagnostics;
};

using Reply = std::variant<Activity, Failure, std::vector<DeviceInfo>, DeviceMacros, std::vector<KernelSignature>,
                           RunOutcome, TimedOutcome, InstrumentedProgram>;

} // namespace lanescope
