// The half of Session that turns its choices into jobs, and their outcomes into what is on show.
#include "ui/model/session.h"

#include "core/recording/file/recording_file.h"
#include "ui/model/contents.h"

#include <QPointer>

namespace lanescope {

RunRequest Session::request() const {
    return {.experiment = m_experiment.value(),
            .settings = m_settings,
            .device = m_device.value(),
            .checkEverything = m_checkingEverything};
}

void Session::rerun() {
    if (!m_device && !isScanning() && !isReplay()) {
        fail({.cause = RunFailure::Cause::NoDevice, .message = m_whyNoDevice});
        return;
    }
    if (!m_experiment) {
        return;
    }
    m_checkingEverything = false;
    m_timed = false;
    m_timings.reset();
    m_jobs.withdraw(JobKind::Record);
    m_jobs.withdraw(JobKind::Time);
    setTask(Task::Running);
    emit choicesChanged();
    if (isReplay()) {
        replay();
    } else if (m_device) {
        record();
    } else {
        emit progressed({.activity = "Looking for devices"});
    }
}

void Session::replay() {
    m_jobs.submit(
        JobKind::Record,
        [this, file = m_experiment.value().id](Engine&, const Supervision&) -> JobQueue::Completion {
            SavedRecording loaded = withContentsNoted(loadRecording(file));
            const std::any preparation = m_prepare(loaded.recording, {});
            return [this, preparation, saved = std::move(loaded)] {
                m_experiment.value().explanation = saved.explanation;
                m_timed = true;
                m_timings = saved.timings;
                emit opened();
                show(saved.recording, preparation);
                if (saved.timings) {
                    emit timingsArrived(*saved.timings);
                } else {
                    emit timingsUnavailable("The recording holds no times.");
                }
            };
        },
        [this](const std::exception& error) { fail(RunFailure::from(error)); });
}

void Session::record() {
    m_jobs.submit(
        JobKind::Record,
        [this, request = request()](Engine& engine, const Supervision& supervision) -> JobQueue::Completion {
            const RecordingPointer recording = engine.run(request, supervision);
            return [this, recording, preparation = m_prepare(recording, {})] {
                emit timingsAwaited();
                show(recording, preparation);
            };
        },
        [this](const std::exception& error) {
            fail(RunFailure::from(error));
            learnKernels();
        });
}

/// The controls for a bare file come from its kernels, and are needed most when a run fails.
void Session::learnKernels() {
    if (m_failure.value().cause != RunFailure::Cause::BadInput) {
        return;
    }
    m_jobs.submit(
        JobKind::Record,
        [this, request = request()](Engine& engine, const Supervision& supervision) -> JobQueue::Completion {
            const ProgramSource source = programOf(request.experiment, request.settings, request.device);
            return [this, kernels = engine.inspect(source, request.device, supervision)] {
                m_kernels = kernels;
                emit choicesChanged();
            };
        },
        [](const std::exception&) {});
}

void Session::cancel() {
    m_jobs.withdraw(JobKind::Record);
    if (m_task == Task::Running) {
        fail(RunFailure::from(Cancelled()));
    } else if (m_task == Task::Extending) {
        setTask(Task::None);
        time();
    }
}

bool Session::canExtend() {
    if (isReplay()) {
        emit problemArose(
            "A saved recording holds only the work-groups that were traced and checked when it was made.");
    }
    return !isReplay() && m_task != Task::Running && m_cursor->recording();
}

void Session::extend(std::function<RecordingPointer(Engine&, const Supervision&)> work, std::function<void()> then) {
    m_jobs.withdraw(JobKind::Time);
    setTask(Task::Extending);
    m_jobs.submit(
        JobKind::Record,
        [this, work = std::move(work), then = std::move(then),
         earlier = m_cursor->preparation()](Engine& engine, const Supervision& supervision) -> JobQueue::Completion {
            const RecordingPointer recording = work(engine, supervision);
            return [this, then, recording, preparation = m_prepare(recording, earlier)] {
                show(recording, preparation);
                if (then) {
                    then();
                }
            };
        },
        [this](const std::exception& error) {
            setTask(Task::None);
            time();
            emit problemArose(error.what());
        });
}

void Session::traceGroups(PassIndex pass, GroupIndex first) {
    trace(pass, first, {});
}

void Session::trace(PassIndex pass, GroupIndex first, std::function<void()> then) {
    if (!canExtend()) {
        return;
    }
    extend(
        [request = request(), recording = m_latest, pass, first](Engine& engine, const Supervision& supervision) {
            return engine.traceGroups(request, *recording, pass, first, supervision);
        },
        std::move(then));
}

void Session::checkEverything() {
    if (!canExtend()) {
        return;
    }
    RunRequest thorough = request();
    thorough.checkEverything = true;
    extend([thorough](Engine& engine, const Supervision& supervision) { return engine.run(thorough, supervision); },
           [this] {
               m_checkingEverything = true;
               m_timed = false;
               time();
           });
}

void Session::goToFinding(std::size_t finding) {
    const Finding wanted = m_cursor->recording()->findings[finding];
    const auto goThere = [this, wanted] {
        // Tracing may have run the kernels anew, and found the same cause at another place in the list.
        const Recording& recording = *m_cursor->recording();
        auto found = std::ranges::find(recording.findings, wanted.message, &Finding::message);
        if (found == recording.findings.end()) {
            found = std::ranges::find(recording.findings, wanted.locations, &Finding::locations);
        }
        if (found == recording.findings.end()) {
            emit problemArose("The kernel ran again to trace that work-group, and this time the fault did not occur.");
        } else if (found->pass < recording.passes.endKey()) {
            m_cursor->setPosition(positionOf(recording, *found).value_or(Position{found->pass, {}}));
            m_cursor->setFinding(found - recording.findings.begin());
        }
    };
    if (wanted.witnesses.empty() || positionOf(*m_cursor->recording(), wanted)) {
        goThere();
    } else {
        trace(wanted.pass, wanted.witnesses.front().group, goThere);
    }
}

void Session::inspect(const Experiment& experiment, QObject* context,
                      std::function<void(std::vector<KernelSignature>)> done, JobQueue::FailureHandler failed) {
    if (!m_device) {
        failed(DeviceError("Choose a device first: kernels are read as its compiler would read them."));
        return;
    }
    const QPointer<QObject> alive(context);
    m_jobs.submit(
        JobKind::Inspect,
        [experiment, alive, device = *m_device,
         done = std::move(done)](Engine& engine, const Supervision& supervision) -> JobQueue::Completion {
            return [alive, done, kernels = engine.inspect(programOf(experiment, {}, device), device, supervision)] {
                if (alive) {
                    done(kernels);
                }
            };
        },
        [alive, failed = std::move(failed)](const std::exception& error) {
            if (alive) {
                failed(error);
            }
        });
}

void Session::show(const RecordingPointer& recording, const std::any& preparation) {
    const bool keepsStep = m_latest && !m_latest->passes.empty() && !recording->passes.empty();
    const Position position = keepsStep ? matchingPosition(*m_latest, m_latestPosition, *recording) : Position();
    m_latest = recording;
    if (recording->program) {
        m_kernels = recording->program->kernels;
    }
    m_failure.reset();
    m_cursor->setRecording(recording, position, preparation);
    setTask(Task::None);
    emit choicesChanged();
    time();
}

void Session::holdTiming(bool held) {
    if (std::exchange(m_timingHeld, held) == held) {
        return;
    }
    if (held) {
        m_jobs.withdraw(JobKind::Time);
    } else if (m_task == Task::None && m_cursor->recording()) {
        time();
    }
}

void Session::time() {
    if (m_timed || m_timingHeld) {
        return;
    }
    m_jobs.submit(
        JobKind::Time,
        [this, recording = m_latest](Engine& engine, const Supervision& supervision) -> JobQueue::Completion {
            return [this, timings = engine.time(*recording, supervision)] {
                m_timed = true;
                m_timings = timings;
                if (timings) {
                    emit timingsArrived(*timings);
                } else {
                    emit timingsUnavailable("Not timed: the kernels have not been shown safe to run without guards.");
                }
            };
        },
        [this](const std::exception& error) {
            m_timed = true;
            emit timingsUnavailable(QString("Not timed. ") + error.what());
        });
}

void Session::fail(RunFailure failure) {
    m_jobs.withdraw(JobKind::Record);
    m_jobs.withdraw(JobKind::Time);
    m_failure = std::move(failure);
    m_cursor->setRecording(nullptr);
    setTask(Task::None);
    emit choicesChanged();
    emit timingsUnavailable("Nothing has run.");
}

void Session::setTask(Task task) {
    const bool wasIdle = std::exchange(m_task, task) == Task::None;
    if (task == Task::None) {
        m_patience.stop();
    } else if (wasIdle) {
        m_patience.start();
    }
    emit stateChanged();
    setSlow(m_slow && task != Task::None);
}

void Session::setSlow(bool slow) {
    m_slow = slow;
    emit slownessChanged(slow);
    emit stalenessChanged(slow && m_task == Task::Running);
}

} // namespace lanescope
