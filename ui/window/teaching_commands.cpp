#include "ui/window/teaching_commands.h"

#include "ui/kit/controls/controls.h"
#include "ui/pages/compare/compare_page.h"
#include "ui/pages/lecture/lecture_tour.h"
#include "ui/pages/present/blank_screen.h"
#include "ui/pages/present/current_view.h"
#include "ui/pages/present/presentation.h"
#include "ui/panels/charts/chart_panel.h"
#include "ui/panels/inquiry/inquirer.h"

#include <QEvent>
#include <QLayout>
#include <QMainWindow>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>

namespace lanescope {
namespace {

const ChartPanel* enlargedChartsIn(const QWidget* cards) {
    for (const QWidget* widget : cards->findChildren<QWidget*>()) {
        if (const auto* charts = dynamic_cast<const ChartPanel*>(widget)) {
            return charts->isVisible() && charts->enlargeButton()->isChecked() ? charts : nullptr;
        }
    }
    return nullptr;
}

} // namespace

TeachingCommands::TeachingCommands(QMainWindow* window, QWidget* cards, QMenu* menu, Session* session,
                                   QAction* openFile)
    : QObject(window), m_window(window), m_cards(cards), m_session(session), m_openFile(openFile),
      m_present(menu->addAction("Prese&nt", this, &TeachingCommands::present)),
      m_predict(menu->addAction("Predict each step when presenting")),
      m_blank(new BlankScreen(window,
                              [this] {
                                  if (m_presentation != nullptr) {
                                      m_predict->toggle();
                                  }
                              })),
      m_lectern(session) {
    setObjectName("teaching");
    m_present->setShortcuts({Qt::Key_F5, Qt::SHIFT | Qt::Key_F5});
    m_predict->setCheckable(true);
    connect(&session->choices, &Choices::startedOver, this, [this] { m_isAtStop = false; });
    connect(&m_lectern, &Lectern::changed, this, [this] { m_isAtStop = false; });
    menu->addAction("Compare two lessons", Qt::Key_F6, this, [this] { compare(false); });
    QAction* devices = menu->addAction("Compare two devices", Qt::SHIFT | Qt::Key_F6, this, [this] { compare(true); });
    connect(&session->choices, &Choices::opened, devices,
            [session, devices] { devices->setEnabled(!session->choices.isReplay()); });

    const auto addKeys = [this](const QList<QKeySequence>& keys, const std::function<void()>& action) {
        QShortcut* shortcut = addShortcut(m_window, keys, action);
        shortcut->setAutoRepeat(false);
        shortcut->setEnabled(false);

        // Escape may also be the key of a Cancel button.
        connect(shortcut, &QShortcut::activatedAmbiguously, this, action);
        return shortcut;
    };
    m_leaveKey = addKeys({Qt::Key_Escape}, [this] { m_presentation != nullptr ? stopPresenting() : stopComparing(); });
    m_blankKeys = addKeys({Qt::Key_Period, Qt::Key_B}, [this] { m_blank->cover(); });
    window->installEventFilter(this);
}

TeachingCommands::~TeachingCommands() {
    delete m_tour;
    delete m_presentation;
    delete m_comparison;
}

Session* TeachingCommands::secondSession() const {
    return m_comparison != nullptr ? &m_comparison->comparison().secondSession() : nullptr;
}

Stop TeachingCommands::stopOnShow() const {
    Stop stop = stopOfView(*m_session, secondSession());
    if (const ChartPanel* charts = m_presentation != nullptr ? m_presentation->charts() : enlargedChartsIn(m_cards)) {
        return {.runs = {stop.runs.front()},
                .chart = std::string(chartWords.at(static_cast<std::size_t>(charts->kind())))};
    }
    if (m_predict->isChecked()) {
        stop.predict = StepName();
    }
    return stop;
}

void TeachingCommands::giveLecture() {
    stopPresenting();
    stopComparing();
    takeScreen(Walk::Arrival::First);
}

void TeachingCommands::present() {
    if (m_presentation == nullptr) {
        takeScreen(m_isAtStop ? std::optional(Walk::Arrival::InPlace) : std::nullopt);
    }
}

void TeachingCommands::takeScreen(std::optional<Walk::Arrival> arrival) {
    m_stateBefore = m_window->windowState();
    m_window->menuWidget()->hide();
    m_window->centralWidget()->hide();
    const auto leave = [this] { QTimer::singleShot(0, this, &TeachingCommands::stopPresenting); };
    m_presentation = new Presentation(m_session, secondSession(),
                                      {m_openFile, m_predict, m_cards->findChild<Inquirer*>(), leave}, m_window);
    m_presentation->setGeometry(m_window->rect());
    if (m_lectern.lecture() && m_comparison == nullptr) {
        m_tour = new LectureTour(&m_lectern, m_presentation, arrival);
    }
    m_presentation->show();
    m_window->showFullScreen();
    settle();
}

void TeachingCommands::stopPresenting() {
    if (m_presentation == nullptr) {
        return;
    }
    // The window's cards show all that they know, so they come back at a step that the class has seen.
    if (m_predict->isChecked() || m_presentation->walk().frame().kind == Frame::Kind::Question) {
        m_presentation->walk().withdrawQuestion();
        m_cards->findChild<Inquirer*>()->dismiss();
    }
    m_isAtStop = m_tour != nullptr && m_tour->isAtStop();
    delete std::exchange(m_tour, nullptr);
    delete std::exchange(m_presentation, nullptr);
    // Values that were on their way have lost their player.
    m_session->cursor.setPosition(m_session->cursor.position());
    m_blank->hide();
    m_window->menuWidget()->show();
    m_window->centralWidget()->show();
    m_window->setWindowState(m_stateBefore);
    settle();
}

void TeachingCommands::compare(bool devices) {
    const bool wasPresenting = m_presentation != nullptr;
    stopPresenting();
    stopComparing();
    m_comparison = new ComparePage(m_session, devices ? Comparison::Kind::Devices : Comparison::Kind::Lessons);
    connect(
        m_comparison, &ComparePage::finished, this,
        [this] {
            stopPresenting();
            stopComparing();
        },
        Qt::QueuedConnection);
    m_cards->hide();
    m_window->centralWidget()->layout()->addWidget(m_comparison);
    settle();
    if (wasPresenting) {
        present();
    }
}

void TeachingCommands::stopComparing() {
    if (m_comparison != nullptr) {
        delete std::exchange(m_comparison, nullptr);
        m_session->engines->endIdleEngines();
    }
    m_session->cursor.setPosition(m_session->cursor.position());
    m_cards->show();
    settle();
}

void TeachingCommands::settle() {
    m_leaveKey->setEnabled(m_presentation != nullptr || m_comparison != nullptr);
    m_blankKeys->setEnabled(m_presentation != nullptr);
    if (m_presentation != nullptr) {
        m_presentation->takeFocus();
    } else {
        m_window->centralWidget()->setFocus();
    }
}

bool TeachingCommands::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        m_blank->setGeometry(m_window->rect());
        if (m_presentation != nullptr) {
            m_presentation->setGeometry(m_window->rect());
        }
    }
    return false;
}

} // namespace lanescope
