#include "ui/model/cursor.h"

namespace lanescope {

Cursor::Cursor(QObject* parent) : QObject(parent) {}

void Cursor::setRecording(std::shared_ptr<const Recording> recording, Position position, std::any preparation) {
    const bool hadFinding = m_finding.has_value();
    // Panels may point into the old recording until they have heard of the new one.
    const auto previous = std::exchange(m_recording, std::move(recording));
    m_preparation = std::move(preparation);
    m_timeline = m_recording ? Timeline(*m_recording, m_everyStatement) : Timeline();
    m_position = position;
    m_phase = 1;
    m_finding.reset();
    if (m_recording && std::exchange(m_pictured, m_recording->plan.title) != m_recording->plan.title) {
        m_picture.reset();
    }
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
    const bool moved = std::exchange(m_position, position) != position;
    const bool travelled = std::exchange(m_phase, phase) != phase;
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
    if (std::exchange(m_everyStatement, everyStatement) == everyStatement) {
        return;
    }
    m_timeline = m_recording ? Timeline(*m_recording, m_everyStatement) : Timeline();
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
