#include "ui/kit/controls/elided_label.h"

#include "ui/kit/controls/controls.h"

#include <QPainter>

namespace lanescope {

ElidedLabel::ElidedLabel(const char* role) {
    setTextFormat(Qt::PlainText);
    setRole(this, role);
}

QSize ElidedLabel::minimumSizeHint() const {
    return {0, QLabel::minimumSizeHint().height()};
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.drawText(contentsRect(), static_cast<int>(alignment()),
                     fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width() + 1));
}

} // namespace lanescope
