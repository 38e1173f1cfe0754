#include "ui/kit/controls/row_button.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>

namespace lanescope {

RowButton::RowButton(const QString& accessibleName) {
    setAccessibleName(accessibleName);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 10, 6);
    column->setSpacing(2);
}

void RowButton::addLine(const QString& text, const char* role) {
    if (text.isEmpty()) {
        return;
    }
    QLabel* line = makeParagraph(text, role);
    line->setAttribute(Qt::WA_TransparentForMouseEvents);
    layout()->addWidget(line);
}

void RowButton::setChosen(bool chosen) {
    m_chosen = chosen;
    update();
}

void RowButton::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = themeOf(this);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? QPen(theme.read) : QPen(Qt::NoPen));
    painter.setBrush(m_chosen ? theme.readFill : underMouse() ? theme.idleFill : theme.card);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

void RowButton::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        click();
    } else {
        QAbstractButton::keyPressEvent(event);
    }
}

} // namespace lanescope
