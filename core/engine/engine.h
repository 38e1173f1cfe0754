#pragma once

#include "core/analysis/lineage.h"
#include "core/device/supervision.h"
#include "core/engine/device_scan.h"
#include "core/engine/measurement.h"
#include "core/engine/run_request.h"
#include "core/recording/recording.h"

namespace lanescope {

/// Turns experiments into recordings, through helper processes that it keeps alive and restarts.
/// Calls block, and only one may run at a time. They throw InputError, BuildError, DeviceError or Cancelled.
class Engine {
public:
    Engine();
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// Looks at the installed drivers afresh each time.
    DeviceScan scanDevices(const Supervision& supervision = {});
    /// The same, but it ends as soon as chooseDevice() has an answer for `wanted`. Slower drivers go on loading.
    DeviceScan scanUntilFound(std::string_view wanted, const Supervision& supervision = {});
    /// What the latest scan has found by now. It never waits.
    DeviceScan scanSoFar();
    /// The devices of a computer to which a Connection is open.
    DeviceScan scanHost(const std::string& host, const Supervision& supervision = {});
    /// As chooseDevice(scanUntilFound(wanted), wanted), but the default device is found without loading other drivers.
    DeviceInfo findDevice(std::string_view wanted = {}, const Supervision& supervision = {});

    /// The kernels of a program, as the device would see it.
    std::vector<KernelSignature> inspect(const ProgramSource& source, const DeviceInfo& device,
                                         const Supervision& supervision = {});

    /// All that is known of a program without running it, such as the files that it includes.
    std::shared_ptr<const ProgramMap> mapOf(const ProgramSource& source, const DeviceInfo& device,
                                            const Supervision& supervision = {});

    /// For a makePlan() of one's own. It runs nothing that it cannot guard.
    PlanRunner planRunner(const DeviceInfo& device, const Supervision& supervision = {});

    /// A bare kernel's launch is fitted first.
    std::shared_ptr<const Recording> run(const RunRequest& asked, const Supervision& supervision = {});
    /// That launch, of the latest run. Null for any other experiment.
    [[nodiscard]] std::shared_ptr<const bare::Guess> latestGuess() const;

    /// Runs a plan that comes from no experiment, and so has no verdict.
    std::shared_ptr<const Recording> record(const Plan& plan, const DeviceInfo& device,
                                            const Supervision& supervision = {});

    /// The same recording, with a pass's trace moved to the groups from `first` on. Where the pass's groups
    /// communicate, it is a whole new run.
    std::shared_ptr<const Recording> traceGroups(const RunRequest& request, const Recording& recording, PassIndex pass,
                                                 GroupIndex first, const Supervision& supervision = {});

    /// The same, with the trace moved to the group that gave a cell its value. Unchanged if none did.
    std::shared_ptr<const Recording> traceWriter(const RunRequest& request,
                                                 const std::shared_ptr<const Recording>& recording, BufferCell cell,
                                                 const Supervision& supervision = {});

    /// Times the unmodified kernels. Gives nothing if the guarded run showed that they are unsafe to run.
    std::optional<Timings> time(const Recording& recording, const Supervision& supervision = {});

    /// Times the unmodified kernels and verifies their result, with no trace. Unless they are those of a lesson as
    /// shipped, they first run with guards.
    Measurement measure(const RunRequest& request, const Supervision& supervision = {});
    /// Measured once for each device.
    Baseline baseline(const DeviceInfo& device, const Supervision& supervision = {});
    /// For runs that move so many bytes, and at no greater cost than theirs: its copy moves as many, and it has no
    /// peak.
    Baseline baselineFor(std::size_t traffic, const DeviceInfo& device, const Supervision& supervision = {});

    /// The buffers after each pass of the unmodified kernels. Throws InputError where time() gives nothing.
    Table<PassIndex, Table<BufferIndex, Array>> runUnmodified(const Recording& recording,
                                                              const Supervision& supervision = {});

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace lanescope
