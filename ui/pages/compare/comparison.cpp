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

Comparison::Comparison(Session* session, Kind kind)
    : m_first(session), m_kind(kind), m_second(session->engines, Urgency::Background, DiagramView::prepare) {
    Cursor* cursor = &session->cursor;
    connect(&session->runs, &Runs::stateChanged, this, &Comparison::followFirstSession);
    connect(&m_second.runs, &Runs::stateChanged, this, &Comparison::takeTurnsAtTiming);
    connect(&session->timing, &Timing::changed, this, &Comparison::takeTurnsAtTiming);
    connect(&m_second.choices, &Choices::opened, this, [this] {
        if (m_matching || m_second.choices.isReplay()) {
            return;
        }
        m_stale = true;
        QTimer::singleShot(0, this, [this] { followFirstSession(); });
    });

    // Queued, because a cursor must not be moved while it is still announcing a change.
    connect(
        cursor, &Cursor::recordingChanged, this, [this] { choosePace(m_first->cursor); }, Qt::QueuedConnection);
    connect(
        &m_second.cursor, &Cursor::recordingChanged, this, [this] { choosePace(m_pace); }, Qt::QueuedConnection);
    for (Cursor* side : {cursor, &m_second.cursor}) {
        connect(side, &Cursor::positionChanged, this, [this, side] {
            // A click in a picture went to another pass.
            if (!m_following && side->hasPasses() && (side == &m_first->cursor || m_second.runs.isIdle())) {
                QTimer::singleShot(0, this, [this, side] { choosePace(*side); });
            }
        });
    }
    connect(&m_pace, &Cursor::positionChanged, this, &Comparison::followPace);
    connect(&m_pace, &Cursor::phaseChanged, this, &Comparison::followPace);
    connect(cursor, &Cursor::costViewChanged, this,
            [this] { m_second.cursor.setCostView(m_first->cursor.costView()); });

    const auto sharePicture = [this] { m_second.cursor.setPicture(m_first->cursor.picture()); };
    connect(cursor, &Cursor::pictureChanged, this, sharePicture);
    connect(&m_second.cursor, &Cursor::recordingChanged, this, sharePicture, Qt::QueuedConnection);
    m_second.cursor.setCostView(cursor->costView());
    m_pace.setEveryStatement(cursor->everyStatement());
    choosePace(*cursor);
    followFirstSession();
}

Comparison::~Comparison() {
    m_first->timing.hold(false);
}

bool Comparison::isComplete() const {
    return !m_stale && m_second.runs.task() != Runs::Task::Running && m_first->cursor.recording() &&
           m_second.cursor.recording();
}

void Comparison::followFirstSession() {
    if (m_first->runs.task() == Runs::Task::Running) {
        m_stale = true;
    } else if (m_stale && m_first->choices.experiment()) {
        m_stale = false;
        m_second.messages.attempt([this] { matchChoices(); });
    }
    takeTurnsAtTiming();
}

void Comparison::matchChoices() {
    const QScopedValueRollback matching(m_matching, true);
    const std::optional<DeviceInfo>& device = m_first->devices.current();
    const bool isFirstTime = !m_matched;
    if (m_kind == Kind::Lessons && device && m_second.devices.current() != device) {
        m_second.devices.select(device);
    } else if (m_kind == Kind::Devices && device && isFirstTime) {
        const std::vector<DeviceInfo>& devices = m_first->devices.scan().devices;
        const auto other = std::ranges::find_if(devices, [&](const DeviceInfo& each) { return each != *device; });
        m_second.devices.select(other == devices.end() ? *device : *other);
    }
    if (isFirstTime && (m_kind == Kind::Devices || !device)) {
        m_second.devices.look();
    }
    const Experiment experiment = secondExperiment();
    m_matched = m_first->choices.experiment();
    m_second.choices.reopen(experiment,
                            m_kind == Kind::Devices ? m_first->choices.settings() : settingsFor(experiment));
    if (m_first->runs.failure() && m_first->runs.failure()->cause == RunFailure::Cause::Withdrawn) {
        m_second.runs.cancel();
    }
}

Experiment Comparison::secondExperiment() const {
    const Experiment& first = m_first->choices.experiment().value();
    if (m_kind == Kind::Devices) {
        return first;
    }
    const bool keepsPartner = m_matched && m_second.choices.experiment() &&
                              (m_matched->id == first.id || (m_matched->family == first.family && first.twin.empty()));
    return keepsPartner ? m_second.choices.experiment().value() : openExperiment(partnerOf(first));
}

Settings Comparison::settingsFor(const Experiment& experiment) const {
    Settings settings;
    if (experiment.defaultInput) {
        const std::optional<Array>& values = m_first->choices.inputValues();
        const bool isShort = values && !values->empty() && values->size() <= mostValuesHandedOver;
        settings.input = isShort ? Input(TypedInput{toText(*values)}) : m_first->choices.input();
    }
    const std::map<std::string, std::string>& chosen = m_first->choices.settings().parameters;
    const std::map<std::string, std::string>& used =
        m_first->cursor.recording() ? m_first->cursor.recording()->plan.words : chosen;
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
    const bool busy = !m_first->runs.isIdle() || !m_second.runs.isIdle();
    m_first->timing.hold(busy);
    m_second.timing.hold(busy || m_first->timing.isAwaited());
}

void Comparison::choosePace(const Cursor& leader) {
    const Cursor& longer =
        stopCountOf(m_second.cursor) > stopCountOf(m_first->cursor) ? m_second.cursor : m_first->cursor;
    if (!longer.hasPasses()) {
        m_pace.setRecording(nullptr);
        return;
    }
    const std::vector<Position>& stops = longer.timeline().stops();
    const std::size_t stop = leader.hasPasses() ? leader.timeline().stopAt(leader.position()) : 0;
    const bool leads = leader.recording() == longer.recording();
    m_pace.mirror(longer, leads ? leader.position() : stops[std::min(stop, stops.size() - 1)]);
}

void Comparison::followPace() {
    const QScopedValueRollback following(m_following, true);
    const std::size_t stop = m_pace.timeline().stopAt(m_pace.position());
    for (Cursor* side : {&m_first->cursor, &m_second.cursor}) {
        side->setEveryStatement(m_pace.everyStatement());
        side->setUnfolded(m_first->cursor.unfolded());
        if (!side->hasPasses() || !m_pace.hasPasses()) {
            continue;
        }
        const std::vector<Position>& stops = side->timeline().stops();
        if (side->recording() == m_pace.recording()) {
            side->setFolds(m_pace.timeline(), m_pace.position(), m_pace.phase());
        } else if (stop < stops.size()) {
            side->setPosition(stops[stop], m_pace.phase());
        } else {
            side->setPosition(stops.back());
        }
    }
}

} // namespace lanescope
