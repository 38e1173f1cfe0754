#pragma once

#include "core/recording/file/recording_file.h"
#include "ui/model/choices.h"
#include "ui/model/cursor.h"
#include "ui/model/devices.h"
#include "ui/model/timing.h"

#include <QTimer>

namespace lanescope {

struct Session;

/// Works out, off the interface thread, what views will need to show a recording. `earlier` is what it gave for the
/// recording that this one extends, or is empty. The cursor carries the result.
using Preparer = std::function<std::any(const std::shared_ptr<const Recording>&, const std::any& earlier)>;

/// A run that was made ahead of time.
struct FinishedRun {
    SavedRecording saved;
    /// As a Preparer gives it.
    std::any preparation;
    std::shared_ptr<const bare::Guess> guess;
};

/// Runs the choices on the device whenever either changes, and hands the recording to the cursor.
class Runs : public QObject {
    Q_OBJECT

public:
    enum class Task : std::uint8_t {
        None,
        /// What is on show no longer matches the user's choices.
        Running,
        /// Tracing other groups or checking all of them. What is on show stays true meanwhile.
        Extending,
    };

    /// The session's other parts must exist already.
    Runs(Session& session, Urgency urgency, Preparer prepare);

    [[nodiscard]] Task task() const { return m_task; }
    [[nodiscard]] bool isIdle() const { return m_task == Task::None; }
    /// Why there is nothing to show or, after a lost link, only an earlier run.
    [[nodiscard]] const std::optional<RunFailure>& failure() const { return m_failure; }

    /// Opens a target, and shows this run of it at once.
    void adopt(const std::string& target, const Settings& settings, FinishedRun run);
    void rerun();
    void cancel();
    void traceGroups(PassIndex pass, GroupIndex first);
    void checkEverything();
    /// How the buffer is shown from now on, while it has that many numbers. Nothing runs again.
    void setShape(const std::string& buffer, const ArrayShape& shape);
    /// Traces the finding's group first if need be.
    void goToFinding(std::size_t finding);
    /// These call `then` once the group is traced and on show.
    void traceWitness(PassIndex pass, const Witness& witness, std::function<void()> then);
    void traceWriter(BufferCell cell, std::function<void()> then);
    [[nodiscard]] RunRequest request() const;

signals:
    /// The task or the failure.
    void stateChanged();
    /// A task has gone on long enough to tell the user of it, or has ended. Quick ones never flicker into view.
    /// `isStale` says that it will also replace what is on show.
    void slownessChanged(bool isSlow, bool isStale);
    void progressed(const lanescope::Progress& progress);
    /// A saved recording is about to be shown, which carries these.
    void surveysRead(const std::vector<std::string>& surveys);

private:
    using RecordingPointer = std::shared_ptr<const Recording>;
    using Recorder = std::function<RecordingPointer(Engine&, const Supervision&)>;

    /// Says what a run that has no device yet is waiting for.
    void reportWait();
    void replay();
    void showFinished(const FinishedRun& run);
    void learnKernels();
    /// Says why not, where the user could have expected it to.
    bool canExtend();
    void trace(PassIndex pass, GroupIndex first, std::function<void()> then);
    /// Does the task in hand. `then` follows once its recording is on show.
    void record(Recorder recorder, std::function<void()> then = {}, bool keepsFigures = true);
    void show(const RecordingPointer& recording, const std::any& preparation);
    void showFinding(const Finding& wanted);
    void fail(const RunFailure& failure);
    /// Ends a task that leaves a recording on show.
    void finish();
    void setTask(Task task);
    void setSlow(bool isSlow);

    Choices& m_choices;
    Devices& m_devices;
    Timing& m_timing;
    Cursor& m_cursor;
    Messages& m_messages;
    Preparer m_prepare;
    Urgency m_urgency;

    Task m_task = Task::None;
    QTimer m_patience;
    bool m_isSlow = false;
    std::optional<RunFailure> m_failure;
    bool m_checksEverything = false;
    std::map<std::string, ArrayShape> m_shapes;
    /// The latest recording of this experiment. A failure takes it off show, but the next run returns to its step.
    RecordingPointer m_latest;
    Position m_latestPosition;
    std::optional<FinishedRun> m_adopted;
    Job m_job;
};

} // namespace lanescope
