#include "ui/pages/present/presenter_bar.h"

#include "core/lecture/lecture.h"
#include "ui/kit/controls/controls.h"
#include "ui/panels/toolbar/lesson_picker.h"

#include <QBoxLayout>

namespace lanescope {

PresenterBar::PresenterBar(Session* session, const Commands& commands, QWidget* parent)
    : QFrame(parent), m_picker(new LessonPicker(&session->choices, commands.openFile)) {
    setObjectName("presenterBar");
    setRole(this, "floating");
    m_picker->setObjectName("presentedPicker");
    m_picker->setFocusPolicy(Qt::NoFocus);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 6, 8, 6);
    row->setSizeConstraint(QLayout::SetFixedSize);
    row->addWidget(m_picker);
    const auto add = [&](const QString& text, const char* name, const std::function<void()>& action) {
        QPushButton* button = makeButton(text, name, "quiet");
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QPushButton::clicked, this, action, Qt::QueuedConnection);
        row->addWidget(button);
        return button;
    };
    QPushButton* overlay = add({}, "nextOverlay", commands.nextOverlay);
    add("Charts (C)", "presentCharts", commands.toggleCharts);
    add("Predict (P)", "presentPredict", commands.togglePredicting);
    add("Leave (Esc)", "leavePresentation", commands.leave);
    const auto nameOverlay = [overlay, session] {
        const auto index = static_cast<std::size_t>(session->cursor.costView().overlay);
        overlay->setText("Overlay: " + toQt(overlayWords.at(index)) + " (V)");
    };
    nameOverlay();
    connect(&session->cursor, &Cursor::costViewChanged, this, nameOverlay);

    m_rest.setInterval(std::chrono::seconds(2));
    m_rest.callOnTimeout(this, [this] {
        if (!underMouse() && !m_picker->popup()->isVisible()) {
            m_rest.stop();
            hide();
        }
    });
}

void PresenterBar::wake() {
    show();
    raise();
    move((parentWidget()->width() - width()) / 2, 6);
    m_rest.start();
}

void PresenterBar::openPicker() {
    wake();
    m_picker->openPopup();
}

} // namespace lanescope
