#include "ui/model/cursor.h"

#include <QThreadPool>

namespace lanescope {

Cursor::Cursor(QObject* parent) : QObject(parent) {}

void Cursor::setRecording(std::shared_ptr<const Recording> recording, Position position, std::any preparation) {
    const bool wasWhole = m_timeline.foldAt(m_position) != nullptr;
    // Panels may point into the old recording until they have heard of the new one.
    auto previous = std::exchange(m_recording, std::move(recording));
    std::swap(m_preparation, preparation);
    const Timeline earlier =
        std::exchange(m_timeline, m_recording ? Timeline(*m_recording, m_everyStatement, m_unfolded) : Timeline());
    if (previous && m_recording && previous->plan.title == m_recording->plan.title) {
        m_timeline.keepChoicesOf(earlier);
    }
    m_position = wasWhole && hasPasses() ? m_timeline.stops()[m_timeline.stopAt(position)] : position;
    if (!wasWhole) {
        m_timeline.reveal(position);
    }
    if (m_recording && std::exchange(m_pictured, m_recording->plan.title) != m_recording->plan.title) {
        m_picture.reset();
    }
    announceRecording();
    // Freeing a long trace and its figures takes several frames' time.
    QThreadPool::globalInstance()->start([previous = std::move(previous), preparation = std::move(preparation)] {});
}

void Cursor::mirror(const Cursor& other, Position position) {
    const auto previous = std::exchange(m_recording, other.m_recording);
    m_timeline = other.m_timeline;
    m_unfolded = other.m_unfolded;
    m_position = position;
    announceRecording();
}

void Cursor::announceRecording() {
    const bool hadFinding = std::exchange(m_finding, std::nullopt).has_value();
    m_phase = 1;
    emit recordingChanged();
    emit positionChanged();
    if (hadFinding) {
        emit findingChanged();
    }
}

void Cursor::setPicture(std::optional<Picture> picture) {
    if (std::exchange(m_picture, picture) != picture) {
        emit pictureChanged();
    }
}

void Cursor::setCostView(const CostView& view) {
    if (std::exchange(m_costView, view) != view) {
        emit costViewChanged();
    }
}

void Cursor::setPosition(Position position, double phase) {
    moveTo(position, phase, m_timeline.foldAt(position) == nullptr && m_timeline.reveal(position));
}

void Cursor::showStep(Position position) {
    moveTo(position, 1, m_timeline.reveal(position));
}

void Cursor::setFolds(const Timeline& timeline, Position position, double phase) {
    const bool refolded = !m_timeline.isFoldedLike(timeline);
    if (refolded) {
        m_timeline = timeline;
    }
    moveTo(position, phase, refolded);
}

void Cursor::moveTo(Position position, double phase, bool refolded) {
    const bool moved = std::exchange(m_position, position) != position || refolded;
    const bool travelled = std::exchange(m_phase, phase) != phase;
    if (refolded) {
        emit foldsChanged();
    }
    if (moved) {
        const bool hadFinding = std::exchange(m_finding, std::nullopt).has_value();
        emit positionChanged();
        if (hadFinding) {
            emit findingChanged();
        }
    }
    if (travelled) {
        emit phaseChanged();
    }
}

void Cursor::setFinding(std::optional<std::size_t> finding) {
    if (std::exchange(m_finding, finding) != finding) {
        emit findingChanged();
    }
}

void Cursor::setEveryStatement(bool everyStatement) {
    if (std::exchange(m_everyStatement, everyStatement) != everyStatement) {
        makeTimeline();
    }
}

void Cursor::setUnfolded(bool unfolded) {
    if (std::exchange(m_unfolded, unfolded) != unfolded) {
        makeTimeline();
    }
}

void Cursor::makeTimeline() {
    m_timeline = m_recording ? Timeline(*m_recording, m_everyStatement, m_unfolded) : Timeline();
    if (hasPasses()) {
        const Position stop = m_timeline.stops()[m_timeline.stopAt(m_position)];
        const Fold* fold = m_timeline.foldAt(stop);
        m_position = fold != nullptr && fold->holds(m_position) ? stop : m_position;
    }
    m_phase = 1;
    emit recordingChanged();
    emit positionChanged();
}

const Step* Cursor::step() const {
    if (!hasPasses() || !m_position.step) {
        return nullptr;
    }
    return &m_recording->passes[m_position.pass].trace->steps[*m_position.step];
}

} // namespace lanescope
