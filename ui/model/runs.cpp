#include "ui/model/runs.h"

#include "core/recording/completeness.h"
#include "core/recording/shape/shapes.h"
#include "ui/model/contents.h"
#include "ui/model/other_computer.h"
#include "ui/model/session.h"

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::chrono::milliseconds patience{350};

std::shared_ptr<const Recording> withShapes(std::shared_ptr<const Recording> recording,
                                            const std::map<std::string, ArrayShape>& shapes) {
    if (shapes.empty()) {
        return recording;
    }
    auto reshaped = std::make_shared<Recording>(*recording);
    for (BufferIndex index; index < recording->plan.buffers.endKey(); ++index) {
        const Buffer& buffer = recording->plan.buffers[index];
        if (const auto shape = shapes.find(buffer.name);
            shape != shapes.end() && shape->second.size() == buffer.length) {
            reshape(*reshaped, index, shape->second);
        }
    }
    return reshaped;
}

} // namespace

Runs::Runs(Session& session, Urgency urgency, Preparer prepare)
    : m_choices(session.choices), m_devices(session.devices), m_timing(session.timing), m_cursor(session.cursor),
      m_messages(session.messages), m_prepare(std::move(prepare)), m_urgency(urgency),
      m_job(session.engines, urgency, [this](const Progress& progress) { emit progressed(progress); }) {
    m_patience.setSingleShot(true);
    m_patience.setInterval(patience);
    connect(&m_patience, &QTimer::timeout, this, [this] { setSlow(true); });
    connect(&m_choices, &Choices::startedOver, this, [this] {
        m_latest.reset();
        m_shapes.clear();
    });
    connect(&m_choices, &Choices::refused, this, &Runs::fail);
    connect(&m_choices, &Choices::chosen, this, &Runs::rerun);
    connect(&m_devices, &Devices::chosen, this, [this] {
        if (!m_choices.isReplay()) {
            rerun();
        }
    });
    connect(&m_devices, &Devices::changed, this, &Runs::reportWait);
    connect(&m_cursor, &Cursor::positionChanged, this, [this] {
        if (m_cursor.hasPasses()) {
            m_latestPosition = m_cursor.position();
        }
    });
}

RunRequest Runs::request() const {
    return {.experiment = m_choices.experiment().value(),
            .settings = m_choices.settings(),
            .device = m_devices.current().value(),
            .thoroughness = m_checksEverything ? Thoroughness::Everything : Thoroughness::FirstLook,
            .seeksCause = true};
}

void Runs::adopt(const std::string& target, const Settings& settings, FinishedRun run) {
    m_adopted = std::move(run);
    m_choices.openAsWritten(target, settings);
    m_adopted.reset();
}

void Runs::rerun() {
    if (!m_devices.current() && !m_devices.isScanning() && !m_choices.isReplay()) {
        fail({.cause = RunFailure::Cause::NoDevice, .message = m_devices.whyNone()});
        return;
    }
    if (!m_choices.experiment()) {
        return;
    }
    m_checksEverything = false;
    m_job.withdraw();
    m_timing.forget();
    setTask(Task::Running);
    if (const std::optional<FinishedRun> adopted = std::exchange(m_adopted, std::nullopt)) {
        showFinished(*adopted);
    } else if (m_choices.isReplay()) {
        replay();
    } else if (m_devices.current()) {
        const auto run = [asked = request()](Engine& engine, const Supervision& supervision) {
            return engine.run(asked, supervision);
        };
        record(run, [this] {
            if (m_latest->findings.empty() && leftGroupsOut(*m_latest)) {
                checkEverything();
            }
        });
    } else {
        reportWait();
    }
}

void Runs::reportWait() {
    if (m_task == Task::Running && !m_job.isPending() && !m_devices.current()) {
        const OtherComputer& other = m_devices.otherComputer();
        emit progressed({.activity = other.isConnecting() ? other.news() : "Looking for devices"});
    }
}

void Runs::replay() {
    m_job.start(
        [file = m_choices.experiment().value().id, prepare = m_prepare](Engine&, const Supervision&) {
            const SavedRecording saved = withContentsNoted(loadRecording(file));
            return FinishedRun{saved, prepare(saved.recording, {})};
        },
        [this](const FinishedRun& loaded) { showFinished(loaded); },
        [this](const RunFailure& failure) { fail(failure); });
}

void Runs::showFinished(const FinishedRun& run) {
    if (m_choices.isReplay()) {
        m_choices.learnExplanation(run.saved.explanation);
        emit surveysRead(run.saved.surveys);
        m_timing.settle(run.saved.timings, "The recording holds no times.");
    } else {
        m_choices.learnGuess(run.guess, run.saved.recording->program->kernels);
    }
    show(run.saved.recording, run.preparation);
}

void Runs::record(Recorder recorder, std::function<void()> then, bool keepsFigures) {
    m_job.start(
        [recorder = std::move(recorder), prepare = m_prepare, shapes = m_shapes,
         earlier = m_task == Task::Extending && keepsFigures ? m_cursor.preparation() : std::any()](
            Engine& engine, const Supervision& supervision) {
            const RecordingPointer recording = withShapes(recorder(engine, supervision), shapes);
            return std::tuple(recording, prepare(recording, earlier), engine.latestGuess());
        },
        [this, then = std::move(then)](
            const std::tuple<RecordingPointer, std::any, std::shared_ptr<const bare::Guess>>& recorded) {
            const auto& [recording, preparation, guess] = recorded;
            if (m_task == Task::Running) {
                m_choices.learnGuess(guess, recording->program->kernels);
            }
            show(recording, preparation);
            if (then) {
                then();
            }
        },
        [this](const RunFailure& failure) {
            if (m_task == Task::Extending) {
                finish();
                m_messages.report(QString::fromStdString(failure.message));
            } else {
                fail(failure);
                learnKernels();
            }
        });
}

/// The controls for a bare file come from its kernels, and are needed most when a run fails.
void Runs::learnKernels() {
    if (m_failure.value().cause != RunFailure::Cause::BadInput) {
        return;
    }
    m_job.start(
        [asked = request()](Engine& engine, const Supervision& supervision) {
            return engine.inspect(programOf(asked.experiment, asked.settings, asked.device), asked.device, supervision);
        },
        [this](const std::vector<KernelSignature>& kernels) { m_choices.learnKernels(kernels); },
        [](const RunFailure&) {});
}

void Runs::cancel() {
    m_job.withdraw();
    if (m_task == Task::Running) {
        fail(RunFailure::from(Cancelled()));
    } else if (m_task == Task::Extending) {
        finish();
    }
}

bool Runs::canExtend() {
    if (m_choices.isReplay()) {
        m_messages.report(
            "A saved recording holds only the work-groups that were traced and checked when it was made.");
    }
    if (m_failure && m_cursor.recording()) {
        m_messages.report("The picture is still that of the last run. Run it again first.");
    }
    return !m_choices.isReplay() && m_task != Task::Running && m_cursor.recording() && !m_failure;
}

void Runs::traceGroups(PassIndex pass, GroupIndex first) {
    trace(pass, first, {});
}

void Runs::trace(PassIndex pass, GroupIndex first, std::function<void()> then) {
    if (!canExtend()) {
        return;
    }
    setTask(Task::Extending);
    record(
        [asked = request(), recording = m_latest, pass, first](Engine& engine, const Supervision& supervision) {
            return engine.traceGroups(asked, *recording, pass, first, supervision);
        },
        std::move(then));
}

void Runs::checkEverything() {
    if (!canExtend()) {
        return;
    }
    RunRequest thorough = request();
    thorough.thoroughness = Thoroughness::Everything;
    setTask(Task::Extending);
    record([thorough](Engine& engine, const Supervision& supervision) { return engine.run(thorough, supervision); },
           [this] {
               m_checksEverything = true;
               m_timing.measure(m_latest);
           });
}

void Runs::setShape(const std::string& buffer, const ArrayShape& shape) {
    m_shapes[buffer] = shape;
    if (m_task == Task::Running || (m_failure && m_cursor.recording())) {
        rerun();
    } else if (m_cursor.recording()) {
        setTask(Task::Extending);
        record([recording = m_latest](Engine&, const Supervision&) { return recording; }, {}, false);
    }
}

void Runs::goToFinding(std::size_t finding) {
    const Finding wanted = m_cursor.recording()->findings[finding];
    if (wanted.witnesses.empty() || positionOf(*m_cursor.recording(), wanted)) {
        showFinding(wanted);
    } else {
        trace(wanted.pass, wanted.witnesses.front().group, [this, wanted] { showFinding(wanted); });
    }
}

void Runs::traceWitness(PassIndex pass, const Witness& witness, std::function<void()> then) {
    if (m_cursor.recording()->passes[pass].trace->slotOf(witness.group)) {
        then();
    } else {
        trace(pass, witness.group, std::move(then));
    }
}

void Runs::traceWriter(BufferCell cell, std::function<void()> then) {
    if (!canExtend()) {
        return;
    }
    setTask(Task::Extending);
    record(
        [asked = request(), recording = m_latest, cell](Engine& engine, const Supervision& supervision) {
            return engine.traceWriter(asked, recording, cell, supervision);
        },
        std::move(then));
}

void Runs::showFinding(const Finding& wanted) {
    // Tracing may have run the kernels anew, and found the same cause at another place in the list.
    const Recording& recording = *m_cursor.recording();
    auto found = std::ranges::find(recording.findings, wanted.message, &Finding::message);
    if (found == recording.findings.end()) {
        found = std::ranges::find(recording.findings, wanted.locations, &Finding::locations);
    }
    if (found == recording.findings.end()) {
        m_messages.report("The kernel ran again to trace that work-group, and this time the fault did not occur.");
    } else if (found->pass < recording.passes.endKey()) {
        m_cursor.showStep(positionOf(recording, *found).value_or(Position{found->pass, {}}));
        m_cursor.setFinding(found - recording.findings.begin());
    }
}

void Runs::show(const RecordingPointer& recording, const std::any& preparation) {
    const bool keepsStep = m_latest && !m_latest->passes.empty() && !recording->passes.empty();
    const Position position = keepsStep ? matchingPosition(*m_latest, m_latestPosition, *recording) : Position();
    m_latest = recording;
    m_failure.reset();
    m_cursor.setRecording(recording, position, preparation);
    m_choices.learnFrom(*recording);
    finish();
}

void Runs::finish() {
    setTask(Task::None);
    if (isIdle() && m_timing.isAwaited()) {
        m_timing.measure(m_latest);
    }
}

void Runs::fail(const RunFailure& failure) {
    m_job.withdraw();
    m_failure = failure;
    // A lost link casts no doubt on the picture. But a comparison's second side must not show another input's.
    const bool keepsPicture = failure.cause == RunFailure::Cause::Link && m_urgency == Urgency::Interactive &&
                              m_latest && m_cursor.recording();
    if (!keepsPicture) {
        m_cursor.setRecording(nullptr);
    }
    m_timing.settle({}, "Nothing has run.");
    setTask(Task::None);
    if (keepsPicture) {
        m_messages.report(QString::fromStdString(failure.message) + "\nThe picture is still that of the last run.");
    }
}

void Runs::setTask(Task task) {
    const bool wasIdle = std::exchange(m_task, task) == Task::None;
    if (isIdle()) {
        m_patience.stop();
    } else if (wasIdle) {
        m_timing.interrupt();
        m_patience.start();
    }
    emit stateChanged();
    setSlow(m_isSlow && !isIdle());
}

void Runs::setSlow(bool isSlow) {
    m_isSlow = isSlow;
    emit slownessChanged(isSlow, isSlow && m_task == Task::Running);
}

} // namespace lanescope
