#include "ui/panels/findings/smaller_offer.h"

#include "core/engine/cause/shrinking.h"
#include "ui/kit/controls/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace lanescope {

SmallerOffer::SmallerOffer(Session* session, QWidget* parent)
    : QWidget(parent), m_session(session), m_text(makeParagraph({}, "")), m_button(makeButton({}, "smaller", "link")),
      m_job(session->engines, Urgency::Background) {
    m_text->setObjectName("smallerText");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 2, 10, 0);
    column->setSpacing(2);
    column->addWidget(m_text);
    column->addWidget(m_button, 0, Qt::AlignLeft);
    connect(m_button, &QPushButton::clicked, this, &SmallerOffer::press);
    connect(&session->choices, &Choices::chosen, this, [this] {
        m_job.withdraw();
        hide();
    });
    connect(&session->runs, &Runs::stateChanged, this, [this] {
        if (m_session->runs.task() == Runs::Task::Running) {
            hide();
        } else if (isHidden()) {
            reset();
        }
    });
    hide();
}

void SmallerOffer::reset() {
    const Recording* recording = m_session->cursor.recording().get();
    m_job.withdraw();
    m_found.reset();
    say({}, "Find the smallest input that fails");
    setVisible(recording != nullptr && !m_session->choices.isReplay() && m_session->devices.current() &&
               canShrink(m_session->runs.request(), *recording));
}

void SmallerOffer::say(const QString& text, const QString& action) {
    m_text->setText(text);
    m_text->setVisible(!text.isEmpty());
    m_button->setText(action);
    m_button->setVisible(!action.isEmpty());
}

void SmallerOffer::press() {
    if (m_found) {
        m_session->choices.setSettings(*m_found);
        return;
    }
    say("Trying smaller inputs…", {});
    m_job.start(
        [request = m_session->runs.request(), recording = m_session->cursor.recording()](
            Engine& engine, const Supervision& watch) { return shrinkFailure(engine, request, *recording, watch); },
        [this](const Shrinking& shrinking) {
            m_found = shrinking.settings;
            say(toQt(shrinking.text), m_found ? "Run that" : "");
        },
        [this](const RunFailure& failure) { say(toQt(failure.message), {}); });
}

} // namespace lanescope
