#include "ui/figure/marks/cell_look.h"

#include "ui/figure/flow/value_text.h"

#include <QRgb>

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

/// Direction shows in greyscale too: what a value feeds has a double ring.
void drawRing(const Brush& brush, const QRectF& cell, Relation relation) {
    const Colour colour = colourOf(relation);
    const double radius = cornerOf(cell);
    const bool isSubject = relation == Relation::Itself;
    const double out = isSubject ? 1.5 : 0;
    brush.box(cell.adjusted(-out, -out, out, out), radius + out, {}, {colour, isSubject ? 3.2 : 2});
    if (relation == Relation::Ahead) {
        brush.box(cell.adjusted(-2.8, -2.8, 2.8, 2.8), radius + 2.8, {}, {colour, 1});
    }
}

void drawBar(const Brush& brush, const QRectF& cell, Relation relation) {
    const double width = std::max(cell.width(), relation == Relation::Itself ? 4.0 : 1.5);
    const QRectF bar(cell.center().x() - width / 2, cell.top(), width, cell.height());
    brush.add(Box{.rect = bar, .fill = colourOf(relation), .crisp = true});
}

Font cellFont(const QRectF& rect, Look look, const std::string& text, int longest) {
    const double tallest = text.find('\n') == std::string::npos
                               ? std::min(0.3 * rect.height() + 7.5, 0.66 * rect.height())
                               : 0.4 * rect.height();
    // Sized for at least two digits, so that the usual values all look alike.
    const int characters = std::max(std::min(longest, 3), longestLineOf(text));
    const int size = std::max(11, static_cast<int>(std::min(tallest, (rect.width() - 6) / (0.65 * characters))));
    const bool quiet = look == Look::Idle || look == Look::Carried || size < 12;
    return {size, quiet ? Weight::Medium : Weight::DemiBold};
}

} // namespace

Style styleOf(Look look) {
    switch (look) {
    case Look::Unset:
        return {{}, {Role::Border, 1}, Role::Faint, Role::IdleFill};
    case Look::Idle:
        return {Role::IdleFill, {Role::Border, 1}, Role::Faint, Role::Border};
    case Look::Future:
        return {{}, dashed(Colour(Role::Border, Role::Outline, 0.5), 1), {}, Colour(Role::IdleFill, Role::Border, 0.6)};
    case Look::Carried:
        return {Role::IdleFill, {Role::Border, 1}, Role::MutedText, Role::Border};
    case Look::Awaited:
        return {Role::WrittenFill, dashed(Role::Written, 1.5), {}, Colour(Role::WrittenFill, Role::Written, 0.3)};
    case Look::AlsoRead:
        return {Role::ReadFill, {Role::Read, 1.2}, Role::Text, Colour(Role::ReadFill, Role::Read, 0.5)};
    case Look::AlsoWritten:
        return {Role::WrittenFill, {Role::Written, 1.2}, Role::Text, Colour(Role::WrittenFill, Role::Written, 0.5)};
    case Look::Read:
        return {Role::ReadFill, {Role::Read, 2.5}, Role::Text, Role::Read};
    case Look::Written:
        return {Role::Written, {Role::Written, 2}, Role::TextOnAccent, Role::Written};
    case Look::Stray:
        return {Role::ProblemFill, dashed(Role::Problem, 1.5), Role::Problem, Role::Problem};
    default:
        return {Role::Card, {Role::Outline, 1.2}, Role::Text, Role::Faint};
    }
}

double cornerOf(const QRectF& cell) {
    return std::min(5.0, cell.width() / 5);
}

void drawCell(const Brush& brush, const QRectF& rect, Look look, std::string text, int longest, Colour pixel) {
    Style style = styleOf(look);
    if (pixel && style.text) {
        style.fill = pixel;
        style.text = Role::Exact;
        style.text.rgb = qGray(pixel.rgb) > 140 ? 0x000000 : 0xFFFFFF;
        style.outline.width *= look >= Look::AlsoRead ? 1.8 : 1;
    }
    brush.box(rect, cornerOf(rect), style.fill, style.outline);
    if (!style.text) {
        return;
    }
    if (text.empty()) {
        text = look == Look::Stray ? "!" : look == Look::Read || look == Look::AlsoRead ? "?" : "·";
    }
    brush.text(rect, QString::fromStdString(text), cellFont(rect, look, text, longest), style.text);
}

void drawCellText(const Brush& brush, const QRectF& rect, Look look, const std::string& text, int longest,
                  std::optional<std::uint32_t> markedBit) {
    const Font font = cellFont(rect, look, text, longest);
    const QString digits = QString::fromStdString(text);
    brush.text(rect, digits, font, styleOf(look).text);
    if (markedBit && *markedBit < text.size()) {
        const double right = rect.center().x() + brush.widthOf(font, digits) / 2;
        const double y = rect.center().y() + 0.37 * font.size + 2.5;
        brush.line({right - brush.widthOf(font, digits.right(*markedBit + 1)), y},
                   {right - brush.widthOf(font, digits.right(*markedBit)), y}, {styleOf(look).text, 2});
    }
}

void drawQuestion(const Brush& brush, const QRectF& rect) {
    brush.text(rect, "?", {static_cast<int>(std::lround(0.3 * rect.height() + 7.5)), Weight::Bold}, Role::Written);
}

Role colourOf(Relation relation) {
    return relation == Relation::Itself ? Role::Text : relation == Relation::Ahead ? Role::Written : Role::Read;
}

void drawLitCell(const Brush& brush, const QRectF& cell, Relation relation, bool isLegible) {
    (isLegible ? drawRing : drawBar)(brush, cell, relation);
}

void drawKeyMark(const Brush& brush, const QRectF& cell) {
    brush.box(cell.adjusted(-4, -4, 4, 4), 8, {}, dashed(Role::Text, 2));
}

} // namespace lanescope::diagram
