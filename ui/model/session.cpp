#include "ui/model/session.h"

#include "core/data/data_file.h"
#include "core/experiment/authoring.h"
#include "ui/model/choices.h"

#include <QTimer>

namespace lanescope {
namespace {

constexpr std::chrono::milliseconds patience{350};
/// An edited input is kept as text.
constexpr std::size_t mostEditableValues = std::size_t{1} << 20;

} // namespace

Session::Session(Cursor* cursor, Preparer prepare) : m_cursor(cursor), m_prepare(std::move(prepare)) {
    m_patience.setSingleShot(true);
    m_patience.setInterval(patience);
    connect(&m_patience, &QTimer::timeout, this, [this] { setSlow(true); });
    connect(&m_jobs, &JobQueue::progressed, this, [this](JobKind kind, const Progress& progress) {
        if (kind == JobKind::Record) {
            emit progressed(progress);
        }
    });
    connect(cursor, &Cursor::positionChanged, this, [this] {
        if (m_cursor->hasPasses()) {
            m_latestPosition = m_cursor->position();
        }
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
    if (!m_experiment || isReplay()) {
        return {};
    }
    return parametersOf(*m_experiment, m_settings, m_kernels);
}

std::string Session::valueOf(const Parameter& parameter) const {
    if (m_settings.parameters.contains(parameter.name)) {
        return m_settings.parameters.at(parameter.name);
    }
    if (m_latest && m_latest->plan.words.contains(parameter.name)) {
        return m_latest->plan.words.at(parameter.name);
    }
    return parameter.defaultValue;
}

std::optional<Input> Session::input() const {
    return m_settings.input || !m_experiment ? m_settings.input : m_experiment->defaultInput;
}

std::optional<Array> Session::inputValues() const {
    if (!m_cursor->recording() || m_task == Task::Running) {
        return {};
    }
    const auto& buffers = m_cursor->recording()->plan.buffers;
    const auto input = std::ranges::find_if(buffers, &Buffer::isInput);
    return input == buffers.end() ? std::nullopt : input->initial;
}

bool Session::isReplay() const {
    return m_experiment && m_experiment->origin == Origin::Recording;
}

void Session::open(const std::string& target, const std::optional<Settings>& settings) {
    try {
        Experiment experiment = openExperiment(target);
        m_latest.reset();
        reopen(std::move(experiment), settings);
    } catch (const std::exception& error) {
        if (m_experiment) {
            emit problemArose(error.what());
        } else {
            fail(RunFailure::from(error));
        }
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
    if (name == "kernel") {
        std::erase_if(m_settings.parameters, [this](const auto& setting) {
            return std::ranges::count(m_experiment->parameters, setting.first, &Parameter::name) == 0;
        });
    }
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

void Session::setInputColumn(const std::string& column) {
    const std::optional<Input> current = input();
    if (const auto* file = current ? std::get_if<FileInput>(&*current) : nullptr) {
        setInput(FileInput{file->path, column});
    }
}

void Session::setInputCell(std::size_t index, const std::string& text) {
    const std::optional<Array> values = inputValues();
    if (!values || index >= values->size()) {
        return;
    }
    try {
        if (values->size() > mostEditableValues) {
            throw InputError("Cells can be edited in inputs of up to 1,048,576 values.");
        }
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
    if (!isReplay()) {
        rerun();
    }
}

void Session::rescan() {
    scanFor({});
}

void Session::scanFor(const std::string& wanted) {
    m_jobs.submit(
        JobKind::Scan,
        [this, wanted, needed = m_device ? m_device->name : wanted](
            Engine& engine, const Supervision& supervision) -> JobQueue::Completion {
            return [this, wanted, scan = engine.scanUntilFound(needed, supervision)] {
                adoptScan(scan, wanted);
                followScan();
            };
        },
        [this](const std::exception& error) { adoptScan({.problems = {error.what()}}, {}); });
    emit devicesChanged();
}

void Session::followScan() {
    if (!m_scan.isPartial) {
        return;
    }
    const auto look = [this](Engine& engine, const Supervision&) -> JobQueue::Completion {
        return [this, scan = engine.scanSoFar()] {
            if (!scan.isPartial || scan.devices != m_scan.devices) {
                adoptScan(scan, {});
            }
            followScan();
        };
    };
    QTimer::singleShot(std::chrono::milliseconds(100), this, [this, look] {
        if (!m_jobs.isPending(JobKind::Scan)) {
            m_jobs.submit(JobKind::Scan, look,
                          [this](const std::exception& error) { adoptScan({.problems = {error.what()}}, {}); });
        }
    });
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
        m_whyNoDevice = error.what();
        emit devicesChanged();
        if (!isReplay()) {
            rerun();
        }
    }
}

} // namespace lanescope
