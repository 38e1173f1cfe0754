#include "ui/panels/inquiry/inquirer.h"

#include "core/analysis/inquiry/search.h"
#include "ui/kit/controls/background.h"

namespace lanescope {

Inquirer::Inquirer(Cursor* cursor, QObject* parent) : QObject(parent), m_cursor(cursor) {
    connect(cursor, &Cursor::recordingChanged, this, [this] {
        if (m_inquiry && &m_inquiry->recording() == m_cursor->recording().get()) {
            adopt({m_inquiry});
        } else {
            dismiss();
        }
    });
    connect(cursor, &Cursor::findingChanged, this, [this] {
        if (m_cursor->finding()) {
            dismiss();
        }
    });
}

void Inquirer::ask(const Subject& subject) {
    if (m_cursor->hasPasses()) {
        answer([recording = m_cursor->recording(), subject] {
            return Answer{std::make_shared<const Inquiry>(recording, subject)};
        });
    }
}

void Inquirer::dismiss() {
    ++m_question;
    adopt({});
}

void Inquirer::answer(const std::function<Answer()>& work) {
    computeInBackground(this, work, [this, question = ++m_question](const Answer& found) {
        if (question != m_question) {
            return;
        }
        adopt(found);
        if (!m_inquiry) {
            emit foundNothing("No NaN", "No traced work-item read or wrote a NaN, and no buffer holds one.");
        }
    });
}

void Inquirer::adopt(const Answer& answer) {
    if (answer.position) {
        m_cursor->showStep(*answer.position);
    }
    m_inquiry = answer.inquiry;
    m_itemStops.clear();
    if (m_inquiry && m_inquiry->workItem() != nullptr) {
        for (const EventPlace place : m_inquiry->ahead().events) {
            if (m_cursor->timeline().isShown(positionOf(m_inquiry->recording(), place))) {
                m_itemStops.push_back(place);
            }
        }
    }
    emit inquiryChanged();
}

void Inquirer::followWorkItem() {
    if (!m_cursor->hasPasses()) {
        return;
    }
    const Recording& recording = *m_cursor->recording();
    const Step* step = m_cursor->step();
    EventPlace place{m_cursor->position().pass, step != nullptr ? step->firstEvent : EventIndex()};
    if (m_inquiry) {
        place = m_inquiry->event().value_or(place);
    }
    if (place.event >= recording.passes[place.pass].trace->events.endKey()) {
        dismiss();
        emit foundNothing("No work-item to follow", "This pass is not traced.");
        return;
    }
    ask(WorkItem{place.pass, eventAt(recording, place).group, eventAt(recording, place).item});
}

std::optional<EventPlace> Inquirer::nearest(Direction direction) const {
    if (!m_inquiry) {
        return std::nullopt;
    }
    return nearestEvent(m_inquiry->recording(), m_inquiry->workItem() != nullptr ? m_itemStops : m_inquiry->writes(),
                        m_cursor->position(), direction);
}

void Inquirer::runToNearest(Direction direction) {
    const std::optional<EventPlace> place = nearest(direction);
    if (!place) {
        return;
    }
    m_cursor->showStep(positionOf(m_inquiry->recording(), *place));
    if (m_inquiry->workItem() == nullptr) {
        ask(*place);
    }
}

bool Inquirer::runToLine(const QString& fileName, int line, Direction direction) {
    if (!m_cursor->hasPasses()) {
        return false;
    }
    const std::optional<Position> position =
        lanescope::runToLine(*m_cursor->recording(), m_cursor->position(), direction, fileName.toStdString(), line);
    if (position) {
        m_cursor->showStep(*position);
    }
    return position.has_value();
}

void Inquirer::runToFirstNan() {
    if (!m_cursor->hasPasses()) {
        return;
    }
    answer([recording = m_cursor->recording()] {
        const std::optional<NanSighting> nan = findFirstNan(*recording);
        return nan ? Answer{std::make_shared<const Inquiry>(recording, nan->subject), nan->position} : Answer();
    });
}

} // namespace lanescope
