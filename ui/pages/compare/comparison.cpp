#include "ui/pages/compare/comparison.h"

#include "core/experiment/cuda/lesson_in_cuda.h"
#include "core/experiment/lessons.h"
#include "core/lecture/contrast.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QScopedValueRollback>

namespace lanescope {
namespace {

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

    const auto shareLook = [this] {
        m_second.cursor.setCostView(m_first->cursor.costView());
        m_second.cursor.setPicture(m_first->cursor.picture());
    };
    connect(cursor, &Cursor::costViewChanged, this, shareLook);
    connect(cursor, &Cursor::pictureChanged, this, shareLook);
    // Queued, because a cursor must not be changed while it is still announcing a change.
    connect(&m_second.cursor, &Cursor::recordingChanged, this, shareLook, Qt::QueuedConnection);
    shareLook();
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
    const Settings& chosen = m_first->choices.settings();
    m_second.choices.reopen(experiment, m_kind == Kind::Devices
                                            ? chosen
                                            : settingsToMatch(chosen, m_first->choices.input(),
                                                              m_first->cursor.recording().get(), experiment));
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
    return keepsPartner ? m_second.choices.experiment().value() : openLike(first, partnerOf(first));
}

void Comparison::takeTurnsAtTiming() {
    const bool busy = !m_first->runs.isIdle() || !m_second.runs.isIdle();
    m_first->timing.hold(busy);
    m_second.timing.hold(busy || m_first->timing.isAwaited());
}

} // namespace lanescope
