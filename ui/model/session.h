#pragma once

#include "ui/model/cursor.h"
#include "ui/model/job_queue.h"
#include "ui/model/run_failure.h"

#include <QTimer>

namespace lanescope {

/// What the user has chosen to run. Any change reruns it in the background and hands the recording to the cursor.
class Session : public QObject {
    Q_OBJECT

public:
    enum class Task : std::uint8_t {
        None,
        /// What is on show no longer matches the user's choices.
        Running,
        /// Tracing other groups or checking all of them. What is on show stays true meanwhile.
        Extending,
    };

    /// Works out, off the interface thread, what views will need to show a recording. `earlier` is what it gave for the
    /// recording that this one extends, or is empty. The cursor carries the result.
    using Preparer = std::function<std::any(const std::shared_ptr<const Recording>&, const std::any& earlier)>;

    Session(Cursor* cursor, Preparer prepare);

    /// `device` is an index or part of a name, or empty for the default.
    void start(const std::string& target, const Settings& settings, const std::string& device);

    [[nodiscard]] const std::optional<Experiment>& experiment() const { return m_experiment; }
    [[nodiscard]] const Settings& settings() const { return m_settings; }
    /// Empty until the program has compiled.
    [[nodiscard]] const std::vector<KernelSignature>& kernels() const { return m_kernels; }
    /// The experiment with the user's choices as its defaults. Throws InputError.
    [[nodiscard]] spec::Definition definition() const;
    [[nodiscard]] std::vector<Parameter> parameters() const;
    /// What the user set, or else what the experiment chose.
    [[nodiscard]] std::string valueOf(const Parameter& parameter) const;
    [[nodiscard]] std::optional<Input> input() const;
    /// The input as it was loaded, once it has been.
    [[nodiscard]] std::optional<Array> inputValues() const;
    [[nodiscard]] const DeviceScan& scan() const { return m_scan; }
    [[nodiscard]] bool isScanning() const { return m_jobs.isPending(JobQueue::Kind::Scan) || m_scan.isPartial; }
    [[nodiscard]] const std::optional<DeviceInfo>& device() const { return m_device; }
    /// A .lanescope file is on show, so nothing runs.
    [[nodiscard]] bool isReplay() const;
    /// Of the recording on show, once it has been timed.
    [[nodiscard]] const std::optional<Timings>& timings() const { return m_timings; }
    /// There is a recording on show whose times are still to come.
    [[nodiscard]] bool awaitsTiming() const { return !m_timed && m_cursor->recording(); }
    [[nodiscard]] Task task() const { return m_task; }
    [[nodiscard]] const std::optional<RunFailure>& failure() const { return m_failure; }

    /// A lesson's id or a file. If it cannot be opened, what is on show stays.
    void open(const std::string& target, const std::optional<Settings>& settings = {});
    /// The same experiment with other files or passes, at the same step. Without `settings`, those that still apply
    /// stay.
    void reopen(Experiment experiment, const std::optional<Settings>& settings = {});
    /// The same experiment with other text in its sources.
    void revise(Experiment experiment);
    void setParameter(const std::string& name, const std::string& value);
    /// Nothing stands for the experiment's own input.
    void setInput(std::optional<Input> input);
    /// Of the input, if that is a file.
    void setInputColumn(const std::string& column);
    void setInputCell(std::size_t index, const std::string& text);
    void resetSettings();
    void selectDevice(const DeviceInfo& device);
    void rescan();
    void rerun();
    void cancel();
    /// Timing waits while other work would disturb it.
    void holdTiming(bool held);

    void traceGroups(PassIndex pass, GroupIndex first);
    void checkEverything();
    /// Traces the finding's group first if need be.
    void goToFinding(std::size_t finding);

    /// Finds the kernels of any experiment, on the chosen device. Neither function is called once `context` is gone.
    void inspect(const Experiment& experiment, QObject* context, std::function<void(std::vector<KernelSignature>)> done,
                 JobQueue::FailureHandler failed);

signals:
    /// An experiment was opened or reopened.
    void opened();
    /// The experiment, its settings, or what is known of its parameters.
    void choicesChanged();
    void devicesChanged();
    /// The task or the failure.
    void stateChanged();
    /// A task has gone on long enough to tell the user of it, or has ended. Quick ones never flicker into view.
    void slownessChanged(bool slow);
    /// The same, for a task that will replace what is on show.
    void stalenessChanged(bool stale);
    void progressed(const lanescope::Progress& progress);
    void timingsAwaited();
    void timingsArrived(const lanescope::Timings& timings);
    void timingsUnavailable(const QString& why);
    /// Something went wrong that leaves the picture as it is.
    void problemArose(const QString& message);

private:
    using JobKind = JobQueue::Kind;
    using RecordingPointer = std::shared_ptr<const Recording>;

    void scanFor(const std::string& wanted);
    /// Looks now and then at the drivers that were still loading when the device was found.
    void followScan();
    void adoptScan(DeviceScan scan, const std::string& wanted);
    void extend(std::function<RecordingPointer(Engine&, const Supervision&)> work, std::function<void()> then = {});
    void trace(PassIndex pass, GroupIndex first, std::function<void()> then);
    void show(const RecordingPointer& recording, const std::any& preparation);
    void time();
    void fail(RunFailure failure);
    void record();
    void replay();
    void learnKernels();
    /// Says why not, where the user could have expected it to.
    bool canExtend();
    void setTask(Task task);
    void setSlow(bool slow);
    [[nodiscard]] RunRequest request() const;

    Cursor* m_cursor;
    const Preparer m_prepare;
    std::optional<Experiment> m_experiment;
    Settings m_settings;
    std::vector<KernelSignature> m_kernels;
    DeviceScan m_scan;
    std::optional<DeviceInfo> m_device;
    std::string m_whyNoDevice;

    Task m_task = Task::None;
    QTimer m_patience;
    bool m_slow = false;
    std::optional<RunFailure> m_failure;
    bool m_checkingEverything = false;
    bool m_timed = false;
    bool m_timingHeld = false;
    std::optional<Timings> m_timings;
    /// The latest recording of this experiment. A failure takes it off show, but the next run returns to its step.
    RecordingPointer m_latest;
    Position m_latestPosition;
    JobQueue m_jobs;
};

} // namespace lanescope
