#include "ui/pages/compare/comparison.h"

#include "core/data/data_file.h"
#include "core/experiment/lessons.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QScopedValueRollback>

namespace lanescope {
namespace {

/// Lessons generate from ranges of their own, so short inputs are handed over value by value.
constexpr std::size_t mostValuesHandedOver = std::size_t{1} << 16;

/// The lesson that an experiment is most often set against: its twin, or the one it improves on.
std::string partnerOf(const Experiment& experiment) {
    if (!experiment.twin.empty()) {
        return experiment.twin;
    }
    for (const spec::Family& family : spec::families()) {
        const auto place = std::ranges::find(family.lessons, experiment.id);
        if (place != family.lessons.end() && family.lessons.size() > 1) {
            return place == family.lessons.begin() ? *(place + 1) : *(place - 1);
        }
    }
    return "reduce/sequential";
}

std::size_t stopCountOf(const Cursor& cursor) {
    return cursor.timeline().stops().size();
}

} // namespace

Comparison::Comparison(Session* session, Cursor* cursor, Kind kind)
    : m_first(session), m_firstCursor(cursor), m_kind(kind), m_second(&m_secondCursor, DiagramView::prepare) {
    connect(session, &Session::stateChanged, this, &Comparison::followFirstSession);
    connect(&m_second, &Session::stateChanged, this, &Comparison::takeTurnsAtTiming);
    connect(session, &Session::timingsArrived, this, &Comparison::takeTurnsAtTiming);
    connect(session, &Session::timingsUnavailable, this, &Comparison::takeTurnsAtTiming);
    connect(&m_second, &Session::opened, this, [this] {
        if (m_matching || m_second.isReplay()) {
            return;
        }
        m_stale = true;
        QTimer::singleShot(0, this, [this] { followFirstSession(); });
    });

    // Queued, because a cursor must not be moved while it is still announcing a change.
    connect(
        cursor, &Cursor::recordingChanged, this, [this] { choosePace(*m_firstCursor); }, Qt::QueuedConnection);
    connect(
        &m_secondCursor, &Cursor::recordingChanged, this, [this] { choosePace(m_pace); }, Qt::QueuedConnection);
    for (Cursor* side : {cursor, &m_secondCursor}) {
        connect(side, &Cursor::positionChanged, this, [this, side] {
            // A click in a picture went to another pass.
            if (!m_following && side->hasPasses() &&
                (side == m_firstCursor || m_second.task() == Session::Task::None)) {
                QTimer::singleShot(0, this, [this, side] { choosePace(*side); });
            }
        });
    }
    connect(&m_pace, &Cursor::positionChanged, this, &Comparison::followPace);
    connect(&m_pace, &Cursor::phaseChanged, this, &Comparison::followPace);
    connect(cursor, &Cursor::costViewChanged, this, [this] { m_secondCursor.setCostView(m_firstCursor->costView()); });

    m_secondCursor.setCostView(cursor->costView());
    m_pace.setEveryStatement(cursor->everyStatement());
    choosePace(*cursor);
    followFirstSession();
}

Comparison::~Comparison() {
    m_first->holdTiming(false);
}

bool Comparison::isComplete() const {
    return !m_stale && m_second.task() != Session::Task::Running && m_firstCursor->recording() &&
           m_secondCursor.recording();
}

void Comparison::followFirstSession() {
    if (m_first->task() == Session::Task::Running) {
        m_stale = true;
    } else if (m_stale && m_first->experiment()) {
        m_stale = false;
        try {
            matchChoices();
        } catch (const Error& error) {
            emit m_second.problemArose(error.what());
        }
    }
    takeTurnsAtTiming();
}

void Comparison::matchChoices() {
    const QScopedValueRollback matching(m_matching, true);
    const std::optional<DeviceInfo>& device = m_first->device();
    const bool isFirstTime = !m_matched;
    if (m_kind == Kind::Lessons && device && m_second.device() != device) {
        m_second.selectDevice(*device);
    } else if (m_kind == Kind::Devices && device && isFirstTime) {
        const std::vector<DeviceInfo>& devices = m_first->scan().devices;
        const auto other = std::ranges::find_if(devices, [&](const DeviceInfo& each) { return each != *device; });
        m_second.selectDevice(other == devices.end() ? *device : *other);
    }
    if (isFirstTime && (m_kind == Kind::Devices || !device)) {
        m_second.rescan();
    }
    const Experiment experiment = secondExperiment();
    m_matched = m_first->experiment();
    m_second.reopen(experiment, m_kind == Kind::Devices ? m_first->settings() : settingsFor(experiment));
    if (m_first->failure() && m_first->failure()->cause == RunFailure::Cause::Withdrawn) {
        m_second.cancel();
    }
}

Experiment Comparison::secondExperiment() const {
    const Experiment& first = m_first->experiment().value();
    if (m_kind == Kind::Devices) {
        return first;
    }
    const bool keepsPartner = m_matched && m_second.experiment() &&
                              (m_matched->id == first.id || (m_matched->family == first.family && first.twin.empty()));
    return keepsPartner ? m_second.experiment().value() : openExperiment(partnerOf(first));
}

Settings Comparison::settingsFor(const Experiment& experiment) const {
    Settings settings;
    if (experiment.defaultInput) {
        const std::optional<Array> values = m_first->inputValues();
        const bool isShort = values && !values->empty() && values->size() <= mostValuesHandedOver;
        settings.input = isShort ? Input(TypedInput{toText(*values)}) : m_first->input();
    }
    const std::map<std::string, std::string>& chosen = m_first->settings().parameters;
    const std::map<std::string, std::string>& used =
        m_firstCursor->recording() ? m_firstCursor->recording()->plan.words : chosen;
    for (const Parameter& parameter : experiment.parameters) {
        // Unless the user has chosen a group size, each lesson fits its own to the input.
        const auto& values = chosen.contains(parameter.name) || parameter.name == "group_size" ? chosen : used;
        const auto value = values.find(parameter.name);
        if (value != values.end() &&
            (parameter.kind != Parameter::Kind::Choice || std::ranges::count(parameter.choices, value->second) > 0)) {
            settings.parameters.insert(*value);
        }
    }
    return settings;
}

void Comparison::takeTurnsAtTiming() {
    const bool busy = m_first->task() != Session::Task::None || m_second.task() != Session::Task::None;
    m_first->holdTiming(busy);
    m_second.holdTiming(busy || m_first->awaitsTiming());
}

void Comparison::choosePace(const Cursor& leader) {
    const Cursor& longer = stopCountOf(m_secondCursor) > stopCountOf(*m_firstCursor) ? m_secondCursor : *m_firstCursor;
    if (!longer.hasPasses()) {
        m_pace.setRecording(nullptr);
        return;
    }
    const std::vector<Position>& stops = longer.timeline().stops();
    const std::size_t stop = leader.hasPasses() ? leader.timeline().stopAt(leader.position()) : 0;
    m_pace.setRecording(longer.recording(), leader.recording() == longer.recording()
                                                ? leader.position()
                                                : stops[std::min(stop, stops.size() - 1)]);
}

void Comparison::followPace() {
    const QScopedValueRollback following(m_following, true);
    const std::size_t stop = m_pace.timeline().stopAt(m_pace.position());
    for (Cursor* side : {m_firstCursor, &m_secondCursor}) {
        side->setEveryStatement(m_pace.everyStatement());
        if (!side->hasPasses() || !m_pace.hasPasses()) {
            continue;
        }
        const std::vector<Position>& stops = side->timeline().stops();
        if (side->recording() == m_pace.recording()) {
            side->setPosition(m_pace.position(), m_pace.phase());
        } else if (stop < stops.size()) {
            side->setPosition(stops[stop], m_pace.phase());
        } else {
            side->setPosition(stops.back());
        }
    }
}

} // namespace lanescope
