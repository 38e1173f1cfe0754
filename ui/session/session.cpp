#include "ui/session/session.h"

#include "core/data/data_file.h"
#include "core/experiment/authoring.h"
#include "ui/session/choices.h"

#include <QPointer>

namespace lanescope {
namespace {

using JobKind = JobQueue::Kind;

constexpr std::chrono::milliseconds patience{350};
/// An edited input is kept as text.
constexpr std::size_t mostEditableValues = std::size_t{1} << 20;

} // namespace

Session::Session(Cursor* cursor) : m_cursor(cursor) {
    m_patience.setSingleShot(true);
    m_patience.setInterval(patience);
    connect(&m_patience, &QTimer::timeout, this, [this] { setSlow(true); });
    connect(&m_jobs, &JobQueue::progressed, this, [this](JobKind kind, const Progress& progress) {
        if (kind == JobKind::Record)
            emit progressed(progress);
    });
    connect(cursor, &Cursor::positionChanged, this, [this] {
        if (m_cursor->hasPasses())
            m_latestPosition = m_cursor->position();
    });
}

void Session::start(const std::string& target, const Settings& settings, const std::string& device) {
    scanFor(device);
    open(target, settings);
}

spec::Definition Session::definition() const {
    return withDefaults(definitionOf(m_experiment.value(), m_settings, m_kernels), m_settings);
}

std::vector<Parameter> Session::parameters() const {
    if (!m_experiment)
        return {};
    try {
        return parametersOf(*m_experiment, m_settings, m_kernels);
    } catch (const InputError&) {
        // The run reports what is wrong.
        return m_experiment->parameters;
    }
}

std::string Session::valueOf(const Parameter& parameter) const {
    if (m_settings.parameters.contains(parameter.name))
        return m_settings.parameters.at(parameter.name);
    if (m_latest && m_latest->plan.words.contains(parameter.name))
        return m_latest->plan.words.at(parameter.name);
    return parameter.defaultValue;
}

std::optional<Input> Session::input() const {
    return m_settings.input || !m_experiment ? m_settings.input : m_experiment->defaultInput;
}

std::optional<Array> Session::inputValues() const {
    if (!m_cursor->recording() || m_task == Task::Running)
        return {};
    const auto& buffers = m_cursor->recording()->plan.buffers;
    const auto input = std::ranges::find_if(buffers, &Buffer::isInput);
    return input == buffers.end() ? std::nullopt : input->initial;
}

void Session::open(const std::string& target, const std::optional<Settings>& settings) {
    try {
        Experiment experiment = openExperiment(target);
        m_latest.reset();
        reopen(std::move(experiment), settings);
    } catch (const Error& error) {
        if (m_experiment)
            emit problemArose(error.what());
        else
            fail(RunFailure::from(error));
    }
}

void Session::reopen(Experiment experiment, const std::optional<Settings>& settings) {
    m_settings = settings.value_or(m_experiment ? carriedOver(m_settings, *m_experiment, experiment) : Settings());
    m_experiment = std::move(experiment);
    m_kernels.clear();
    emit opened();
    rerun();
}

void Session::revise(Experiment experiment) {
    m_experiment = std::move(experiment);
    rerun();
}

void Session::setParameter(const std::string& name, const std::string& value) {
    // A bare file's other parameters are the arguments of the kernel that was chosen before.
    if (name == "kernel")
        std::erase_if(m_settings.parameters, [this](const auto& setting) {
            return std::ranges::count(m_experiment->parameters, setting.first, &Parameter::name) == 0;
        });
    m_settings.parameters[name] = value;
    rerun();
}

void Session::setInput(std::optional<Input> input) {
    if (!m_experiment || !m_experiment->defaultInput) {
        emit problemArose("This experiment takes no input. Choose a lesson that does, then give the data again.");
        return;
    }
    m_settings.input = std::move(input);
    rerun();
}

void Session::setInputCell(std::size_t index, const std::string& text) {
    const std::optional<Array> values = inputValues();
    if (!values || index >= values->size())
        return;
    try {
        if (values->size() > mostEditableValues)
            throw InputError("Cells can be edited in inputs of up to 1,048,576 values.");
        setInput(TypedInput{toText(values->with(index, Scalar::parse(values->type(), text)))});
    } catch (const InputError& error) {
        emit problemArose(error.what());
    }
}

void Session::resetSettings() {
    m_settings = {};
    rerun();
}

void Session::selectDevice(const DeviceInfo& device) {
    m_device = device;
    emit devicesChanged();
    rerun();
}

void Session::rescan() {
    scanFor({});
}

void Session::scanFor(const std::string& wanted) {
    m_jobs.submit(
        JobKind::Scan,
        [this, wanted](Engine& engine, const Supervision& supervision) -> JobQueue::Completion {
            return [this, wanted, scan = engine.scanDevices(supervision)] { adoptScan(scan, wanted); };
        },
        [this](const std::exception& error) { adoptScan({.problems = {error.what()}}, {}); });
    emit devicesChanged();
}

void Session::adoptScan(DeviceScan scan, const std::string& wanted) {
    m_scan = std::move(scan);
    const auto same = std::ranges::find_if(m_scan.devices, [this](const DeviceInfo& device) {
        return m_device && device.driver == m_device->driver && device.position == m_device->position &&
               device.name == m_device->name;
    });
    if (same != m_scan.devices.end()) {
        m_device = *same;
        emit devicesChanged();
        return;
    }
    try {
        selectDevice(chooseDevice(m_scan, wanted));
    } catch (const Error& error) {
        m_device.reset();
        emit devicesChanged();
        fail({.cause = RunFailure::Cause::NoDevice, .message = error.what()});
    }
}

RunRequest Session::request() const {
    return {.experiment = *m_experiment,
            .settings = m_settings,
            .device = *m_device,
            .checkEverything = m_checkingEverything};
}

void Session::rerun() {
    if (!m_experiment || (!m_device && !isScanning())) {
        emit choicesChanged();
        return;
    }
    m_checkingEverything = false;
    m_timed = false;
    m_jobs.withdraw(JobKind::Time);
    setTask(Task::Running);
    emit choicesChanged();
    if (!m_device) {
        emit progressed({.activity = "Looking for devices"});
        return;
    }
    m_jobs.submit(
        JobKind::Record,
        [this, request = request()](Engine& engine, const Supervision& supervision) -> JobQueue::Completion {
            return [this, recording = engine.run(request, supervision)] {
                emit timingsAwaited();
                show(recording);
            };
        },
        [this](const std::exception& error) {
            fail(RunFailure::from(error));
            learnKernels();
        });
}

/// The controls for a bare file come from its kernels, and are needed most when its first run fails.
void Session::learnKernels() {
    if (!m_kernels.empty() || m_failure->cause != RunFailure::Cause::BadInput)
        return;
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

void Session::extend(std::function<RecordingPointer(Engine&, const Supervision&)> work, std::function<void()> then) {
    m_jobs.withdraw(JobKind::Time);
    setTask(Task::Extending);
    m_jobs.submit(
        JobKind::Record,
        [this, work = std::move(work), then = std::move(then)](Engine& engine,
                                                               const Supervision& supervision) -> JobQueue::Completion {
            return [this, then, recording = work(engine, supervision)] {
                show(recording);
                if (then)
                    then();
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
    if (m_task == Task::Running || !m_cursor->recording())
        return;
    extend(
        [request = request(), recording = m_latest, pass, first](Engine& engine, const Supervision& supervision) {
            return engine.traceGroups(request, *recording, pass, first, supervision);
        },
        std::move(then));
}

void Session::checkEverything() {
    if (m_task == Task::Running || !m_cursor->recording())
        return;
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
        if (found == recording.findings.end())
            found = std::ranges::find(recording.findings, wanted.locations, &Finding::locations);
        if (found == recording.findings.end()) {
            emit problemArose("The kernel ran again to trace that work-group, and this time the fault did not occur.");
        } else if (found->pass < recording.passes.endKey()) {
            m_cursor->setPosition(positionOf(recording, *found).value_or(Position{found->pass, {}}));
            m_cursor->setFinding(found - recording.findings.begin());
        }
    };
    if (wanted.witnesses.empty() || positionOf(*m_cursor->recording(), wanted))
        goThere();
    else
        trace(wanted.pass, wanted.witnesses.front().group, goThere);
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
                if (alive)
                    done(kernels);
            };
        },
        [alive, failed = std::move(failed)](const std::exception& error) {
            if (alive)
                failed(error);
        });
}

void Session::show(const RecordingPointer& recording) {
    const bool keepsStep = m_latest && !m_latest->passes.empty() && !recording->passes.empty();
    const Position position = keepsStep ? matchingPosition(*m_latest, m_latestPosition, *recording) : Position();
    m_latest = recording;
    if (recording->program)
        m_kernels = recording->program->kernels;
    m_failure.reset();
    m_cursor->setRecording(recording, position);
    setTask(Task::None);
    emit choicesChanged();
    time();
}

void Session::time() {
    if (m_timed)
        return;
    m_jobs.submit(
        JobKind::Time,
        [this, recording = m_latest](Engine& engine, const Supervision& supervision) -> JobQueue::Completion {
            return [this, timings = engine.time(*recording, supervision)] {
                m_timed = true;
                if (timings)
                    emit timingsArrived(*timings);
                else
                    emit timingsUnavailable("Not timed: the kernels have not been shown safe to run without guards.");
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
    if (task == Task::None)
        m_patience.stop();
    else if (wasIdle)
        m_patience.start();
    emit stateChanged();
    setSlow(m_slow && task != Task::None);
}

void Session::setSlow(bool slow) {
    m_slow = slow;
    emit slownessChanged(slow);
    emit stalenessChanged(slow && m_task == Task::Running);
}

} // namespace lanescope
