#include "ui/kit/controls/picker.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

#include <QMouseEvent>
#include <QStyleOptionButton>
#include <QStylePainter>

namespace lanescope {
namespace {

/// The padding and the chevron.
constexpr int pickerTrim = 39;

} // namespace

Picker::Picker(const QString& accessibleName, int widest) : m_popup(new QFrame(this, Qt::Popup)), m_widest(widest) {
    setRole(this, "picker");
    setRole(m_popup, "popup");
    setAccessibleName(accessibleName);
    setAutoDefault(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    m_popup->installEventFilter(this);
    connect(this, &QPushButton::clicked, this, &Picker::openPopup);
}

void Picker::setValueText(const QString& text) {
    m_valueText = text;
    setText(withoutMnemonics(text));
    setToolTip(plainToolTip(text));
}

void Picker::openPopup() {
    preparePopup();
    m_popup->setAttribute(Qt::WA_NoMouseReplay, false);
    m_popup->ensurePolished();
    m_popup->adjustSize();
    m_popup->move(placeBelow(this, m_popup->size()));
    m_popup->show();
}

QSize Picker::sizeHint() const {
    const int height = QPushButton::sizeHint().height();
    return {std::min(fontMetrics().horizontalAdvance(m_valueText) + pickerTrim, themeOf(this).scaled(m_widest)),
            height};
}

QSize Picker::minimumSizeHint() const {
    return sizeHint().boundedTo({110, QWIDGETSIZE_MAX});
}

void Picker::paintEvent(QPaintEvent* /*event*/) {
    QStyleOptionButton option;
    initStyleOption(&option);
    option.text = withoutMnemonics(fontMetrics().elidedText(m_valueText, Qt::ElideRight, width() - pickerTrim + 2));
    QStylePainter(this).drawControl(QStyle::CE_PushButton, option);
}

bool Picker::eventFilter(QObject* /*watched*/, QEvent* event) {
    // A click on the picker closes the popup, and must not go on to open it again.
    if (event->type() == QEvent::MouseButtonPress) {
        const QPointF place = mapFromGlobal(static_cast<QMouseEvent*>(event)->globalPosition());
        m_popup->setAttribute(Qt::WA_NoMouseReplay, rect().contains(place.toPoint()));
    }
    return false;
}

} // namespace lanescope
