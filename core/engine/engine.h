#pragma once

#include "core/experiment/experiment.h"
#include "core/recording/recording.h"

#include <stop_token>

namespace lanescope {

struct DeviceScan {
    /// The default device comes first.
    std::vector<DeviceInfo> devices;
    /// One sentence for each driver that failed to load.
    std::vector<std::string> problems;
};

struct RunRequest {
    Experiment experiment;
    Settings settings;
    DeviceInfo device;
    /// Check every group however large the launch, as `lanescope check` does.
    bool checkEverything = false;
    /// Without a picture to draw, groups are traced only where lineage needs them.
    bool forPicture = true;
};

struct Progress {
    /// "Building the kernels", "Pass 2 of 3".
    std::string activity;
    /// From 0 to 1, if known.
    std::optional<double> fraction;
};

/// How a caller follows and withdraws a request.
struct Supervision {
    std::stop_token stop;
    std::function<void(const Progress&)> report;
};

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

    /// The kernels of a program, as the device would see it.
    std::vector<KernelSignature> inspect(const ProgramSource& source, const DeviceInfo& device,
                                         const Supervision& supervision = {});

    std::shared_ptr<const Recording> run(const RunRequest& request, const Supervision& supervision = {});

    /// The same recording, with a pass's trace moved to the groups from `first` on. Where the pass's groups
    /// communicate, it is a whole new run.
    std::shared_ptr<const Recording> traceGroups(const RunRequest& request, const Recording& recording, PassIndex pass,
                                                 GroupIndex first, const Supervision& supervision = {});

    /// Times the unmodified kernels. Gives nothing if the guarded run showed that they are unsafe to run.
    std::optional<Timings> time(const Recording& recording, const Supervision& supervision = {});

    /// The buffers after each pass of the unmodified kernels.
    Table<PassIndex, Table<BufferIndex, Array>> runUnmodified(const Recording& recording,
                                                              const Supervision& supervision = {});

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace lanescope
