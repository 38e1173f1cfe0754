#include "ui/pages/present/caption_band.h"

#include "ui/kit/theme/widget_theme.h"

#include <QPainter>

namespace lanescope {

CaptionBand::CaptionBand(const char* name, Qt::Alignment alignment, QFont::Weight weight)
    : m_alignment(alignment), m_weight(weight) {
    setObjectName(name);
}

void CaptionBand::setText(const QString& text, QColor Theme::*colour) {
    setAccessibleName(text);
    m_colour = colour;
    update();
}

void CaptionBand::setTextSize(double size) {
    m_size = size;
    update();
}

void CaptionBand::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = themeOf(this);
    const int flags = static_cast<int>(m_alignment) | Qt::TextWordWrap;
    const auto fitsAt = [&](double size) {
        const QRect needed = QFontMetrics(theme.font(size, m_weight)).boundingRect(rect(), flags, accessibleName());
        return needed.height() <= height() && needed.width() <= width();
    };
    double size = m_size;
    while (size > m_size / 2 && !fitsAt(size)) {
        --size;
    }
    QPainter painter(this);
    painter.setFont(theme.font(size, m_weight));
    painter.setPen(theme.*m_colour);
    painter.drawText(rect(), flags, accessibleName());
}

} // namespace lanescope
