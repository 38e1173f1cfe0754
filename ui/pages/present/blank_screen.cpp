#include "ui/pages/present/blank_screen.h"

#include <QKeyEvent>
#include <QPainter>

namespace lanescope {

BlankScreen::BlankScreen(QWidget* parent, std::function<void()> wentBack)
    : QWidget(parent), m_wentBack(std::move(wentBack)) {
    setObjectName("blank");
    setAccessibleName("Blank screen. Press any key to go on.");
    setCursor(Qt::BlankCursor);
    hide();
}

void BlankScreen::cover() {
    m_focusBefore = window()->focusWidget();
    setGeometry(parentWidget()->rect());
    show();
    raise();
    setFocus();
}

bool BlankScreen::event(QEvent* event) {
    const auto isDeliberate = [event] {
        const auto* key = static_cast<QKeyEvent*>(event);
        // A clicker's Shift+F5 is two presses.
        return !key->isAutoRepeat() && key->key() != Qt::Key_Shift;
    };
    switch (event->type()) {
    case QEvent::Paint:
        QPainter(this).fillRect(rect(), Qt::black);
        return true;
    case QEvent::ShortcutOverride:
        event->accept();
        return true;
    case QEvent::KeyPress:
    case QEvent::MouseButtonPress:
        if (event->type() == QEvent::MouseButtonPress || isDeliberate()) {
            if (m_focusBefore) {
                m_focusBefore->setFocus();
            }
            hide();
            if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_PageUp) {
                m_wentBack();
            }
        }
        return true;
    default:
        return QWidget::event(event);
    }
}

} // namespace lanescope
