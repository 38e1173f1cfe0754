#include "ui/figure/paint/brush.h"

#include <QFontMetricsF>
#include <QLocale>

namespace lanescope::diagram {

void Brush::box(const QRectF& rect, double radius, const QBrush& fill, const QPen& outline) const {
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect, radius, radius);
}

void Brush::line(QPointF from, QPointF to, const QPen& pen) const {
    painter.setPen(pen);
    painter.drawLine(from, to);
}

void Brush::text(const QRectF& rect, const QString& words, const QFont& font, const QColor& colour,
                 Qt::Alignment alignment) const {
    if (const qsizetype feed = words.indexOf(u'\n'); feed >= 0) {
        const QPointF half(0, 0.52 * font.pixelSize());
        text(rect.translated(-half), words.left(feed), font, colour, alignment);
        text(rect.translated(half), words.mid(feed + 1).simplified(), font, colour, alignment);
        return;
    }
    const QFontMetricsF metrics(font);
    QString shown = words;
    double width = metrics.horizontalAdvance(shown);
    if (width > rect.width() + 0.5) {
        shown = metrics.elidedText(words, Qt::ElideRight, rect.width());
        width = metrics.horizontalAdvance(shown);
    }
    const double share = alignment.testFlag(Qt::AlignLeft) ? 0 : alignment.testFlag(Qt::AlignRight) ? 1 : 0.5;
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(QPointF(rect.left() + share * (rect.width() - width), rect.center().y() + metrics.capHeight() / 2),
                     shown);
}

void Brush::pill(QPointF centre, const QString& words, const QFont& font, const QColor& colour, const QColor& fill,
                 const QPen& outline) const {
    QRectF rect(QPointF(), pillSize(font, words));
    rect.moveCenter(centre);
    box(rect, rect.height() / 2, fill, outline);
    text(rect, words, font, colour);
}

double textWidth(const QFont& font, const QString& words) {
    return QFontMetricsF(font).horizontalAdvance(words);
}

QSizeF pillSize(const QFont& font, const QString& words) {
    const double height = font.pixelSize() + 6;
    return {words.size() == 1 ? height : std::max(height, textWidth(font, words) + 10), height};
}

QPen dashedPen(const QColor& colour, double width) {
    QPen pen(colour, width, Qt::CustomDashLine, Qt::FlatCap);
    pen.setDashPattern({std::max(4 / width, 2.4), std::max(3 / width, 1.6)});
    return pen;
}

QString countText(std::size_t count) {
    return count < 10'000 ? QString::number(count) : QLocale(QLocale::English).toString(qulonglong{count});
}

} // namespace lanescope::diagram
