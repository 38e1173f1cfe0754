#include "ui/panels/stage/stage.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/panels/stage/failure_page.h"
#include "ui/panels/stage/progress_pill.h"

#include <QGridLayout>
#include <QPainter>
#include <QStackedWidget>

namespace lanescope {
namespace {

/// Fades a picture that is about to be replaced, and keeps clicks from it.
class Veil : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QColor colour = themeOf(this).card;
        colour.setAlphaF(0.8F);
        QPainter(this).fillRect(rect(), colour);
    }
};

} // namespace

Stage::Stage(Session* session, QWidget* picture)
    : m_runs(&session->runs), m_cursor(&session->cursor), m_pages(new QStackedWidget), m_picture(picture),
      m_failure(new FailurePage(&session->choices, &session->devices, m_runs)), m_veil(new Veil),
      m_problem(makeParagraph()), m_problemBanner(makeProblemBanner()) {
    setRole(this, "card");
    m_pages->addWidget(m_picture);
    m_pages->addWidget(m_failure);

    auto* layers = new QGridLayout(this);
    layers->setContentsMargins(3, 3, 3, 3);
    layers->setSpacing(0);
    layers->addWidget(m_pages, 0, 0);
    layers->addWidget(m_veil, 0, 0);
    layers->addWidget(new ProgressPill(m_runs), 0, 0, Qt::AlignCenter);
    layers->addWidget(m_problemBanner, 1, 0);
    layers->setRowStretch(0, 1);
    m_veil->hide();
    m_problemBanner->hide();

    connect(m_runs, &Runs::stateChanged, this, &Stage::refresh);
    connect(m_runs, &Runs::slownessChanged, m_veil,
            [this](bool /*isSlow*/, bool isStale) { m_veil->setVisible(isStale); });
    connect(&session->choices, &Choices::startedOver, m_problemBanner, &QWidget::hide);
    connect(&session->messages, &Messages::reported, this, &Stage::showProblem);
    connect(m_failure, &FailurePage::editRequested, this, &Stage::editRequested);
    connect(m_failure, &FailurePage::formRequested, this, &Stage::formRequested);
}

QWidget* Stage::makeProblemBanner() {
    m_problem->setObjectName("problem");
    QFrame* banner = makeFrame("alert");
    QPushButton* dismiss = makeButton("Dismiss", "dismiss", "quiet");
    connect(dismiss, &QPushButton::clicked, banner, &QWidget::hide);
    QPushButton* again = makeButton("Run again", "runOnceMore");
    connect(again, &QPushButton::clicked, m_runs, &Runs::rerun);
    connect(m_runs, &Runs::stateChanged, again,
            [this, again] { again->setVisible(m_runs->failure() && m_cursor->recording()); });
    again->hide();
    auto* row = new QHBoxLayout(banner);
    row->setContentsMargins(14, 6, 8, 6);
    row->addWidget(m_problem, 1);
    row->addWidget(again);
    row->addWidget(dismiss);
    return banner;
}

void Stage::showProblem(const QString& message) {
    m_problem->setText(message);
    m_problemBanner->show();
}

void Stage::refresh() {
    if (const bool wasIdle = std::exchange(m_wasIdle, m_runs->isIdle()); !m_wasIdle) {
        if (wasIdle) {
            m_problemBanner->hide();
        }
        return;
    }
    if (const std::optional<RunFailure>& failure = m_runs->failure()) {
        m_failure->describe(*failure);
    }
    m_pages->setCurrentWidget(m_runs->failure() && !m_cursor->recording() ? m_failure : m_picture);
}

} // namespace lanescope
