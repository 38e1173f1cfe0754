#include "ui/figure/display/brush.h"

#include "core/program/words.h"
#include "ui/figure/display/fonts.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace lanescope::diagram {

Brush::Brush(DisplayList& list) : m_list(&list), m_fonts(std::make_shared<Fonts>()) {}

void Brush::beginLayer(std::optional<QRectF> clip, bool moves) const {
    m_list->layers.push_back({clip, moves});
}

Brush Brush::faded(double opacity) const {
    Brush brush = *this;
    brush.m_opacity *= opacity;
    return brush;
}

Brush Brush::moving(Motion motion) const {
    Brush brush = *this;
    brush.m_motion = m_list->motions.size();
    m_list->motions.push_back(std::move(motion));
    return brush;
}

void Brush::add(Shape shape) const {
    m_list->layers.back().items.push_back({std::move(shape), m_opacity, m_motion});
}

Brush Brush::speaking(Language language) const {
    Brush brush = *this;
    brush.m_language = language;
    return brush;
}

QString Brush::spoken(const QString& words) const {
    const bool mayChange = m_language != Language::OpenClC && words.size() > 6;
    return printable(mayChange ? QString::fromStdString(inWordsOf(m_language, words.toStdString())) : words);
}

void Brush::text(const QRectF& rect, const QString& words, Font font, Colour colour, Qt::Alignment alignment) const {
    if (words.isEmpty()) {
        return;
    }
    if (const qsizetype feed = words.indexOf(u'\n'); feed >= 0) {
        const QPointF half(0, 0.52 * font.size);
        text(rect.translated(-half), words.left(feed), font, colour, alignment);
        text(rect.translated(half), words.mid(feed + 1).simplified(), font, colour, alignment);
        return;
    }
    const QFontMetricsF& metrics = (*m_fonts)[font].metrics;
    QString shown = spoken(words);
    double width = widthOf(font, shown);
    if (width > rect.width() + 0.5) {
        shown = metrics.elidedText(shown, Qt::ElideRight, rect.width());
        width = metrics.horizontalAdvance(shown);
    }
    const double share = alignment.testFlag(Qt::AlignLeft) ? 0 : alignment.testFlag(Qt::AlignRight) ? 1 : 0.5;
    const QPointF origin(rect.left() + share * (rect.width() - width), rect.center().y() + metrics.capHeight() / 2);
    add(Text{origin, shown, font, colour});
}

void Brush::pill(QPointF centre, const QString& words, Font font, Colour colour, Colour fill,
                 const Stroke& outline) const {
    QRectF rect(QPointF(), pillSize(font, words));
    rect.moveCenter(centre);
    box(rect, rect.height() / 2, fill, outline);
    text(rect, words, font, colour);
}

double Brush::widthOf(Font font, const QString& words) const {
    // Measuring shapes a text as painting does, and one step has mostly the texts of the last.
    constexpr std::size_t mostWidthsKept = 8192;
    thread_local std::map<std::tuple<int, Weight, bool, Language, QString>, double> widths;
    if (widths.size() == mostWidthsKept) {
        widths.clear();
    }
    const auto [known, isNew] = widths.try_emplace({font.size, font.weight, font.isCode, m_language, words});
    if (isNew) {
        known->second = (*m_fonts)[font].metrics.horizontalAdvance(spoken(words));
    }
    return known->second;
}

QSizeF Brush::pillSize(Font font, const QString& words) const {
    const double height = font.size + 6;
    return {words.size() == 1 ? height : std::max(height, widthOf(font, words) + 10), height};
}

Stroke dashed(Colour colour, double width) {
    return {colour, width, Stroke::Cap::Flat, {std::max(4 / width, 2.4), std::max(3 / width, 1.6)}};
}

Colour paled(Colour colour, double share) {
    colour.paleness += static_cast<float>(share) * (1 - colour.paleness);
    return colour;
}

QString printable(QString text) {
    for (qsizetype index = 0; index < text.size(); ++index) {
        if (const QChar character = text.at(index);
            character.category() == QChar::Other_Control || character.isNonCharacter()) {
            text[index] = character.isSpace() ? QChar::Space : QChar::ReplacementCharacter;
        }
    }
    return text;
}

} // namespace lanescope::diagram
