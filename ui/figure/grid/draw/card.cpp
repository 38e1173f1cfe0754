// The statement of the work-item in focus, spelt out.
#include "ui/figure/grid/draw/canvas.h"
#include "ui/figure/grid/spelling.h"
#include "ui/figure/layout.h"
#include "ui/figure/wording.h"

namespace lanescope::diagram::grid {
namespace {

double widthOfPieces(const Brush& brush, const std::vector<Piece>& pieces, Font font) {
    double width = 0;
    for (const Piece& piece : pieces) {
        width += brush.widthOf(font, piece.words);
    }
    return width;
}

/// The result comes as it reaches its cell.
void drawWorking(const Canvas& canvas, const Spelling& spelt, const QRectF& line) {
    std::vector<Piece> pieces = spelt.working;
    const std::vector<Piece> ending{{spelt.relation}, {canvas.moment.withheld ? "?" : spelt.result, Role::Written}};
    Font font{21, Weight::DemiBold};
    const auto width = [&] { return widthOfPieces(canvas, pieces, font) + widthOfPieces(canvas, ending, font); };
    if (const double wanted = width(); wanted > line.width()) {
        font.size = std::max(13, static_cast<int>(font.size * line.width() / wanted - 0.3));
    }
    while (width() > line.width() && pieces.size() > 1) {
        if (!abridge(pieces)) {
            pieces = {{"…"}};
        }
    }
    pieces.insert(pieces.end(), ending.begin(), ending.end());
    QRectF rest = line.adjusted(0, 0, 4, 0);
    for (const Piece& piece : pieces) {
        const bool waits = &piece == &pieces.back() && !canvas.moment.withheld;
        (waits ? canvas.moving({.appears = 0.7, .opaque = arrivalPhase}) : Brush(canvas))
            .text(rest, piece.words, font, piece.role, Qt::AlignLeft);
        rest.setLeft(std::min(rest.left() + canvas.widthOf(font, piece.words), rest.right()));
    }
}

/// From the first of its lines down or, if `isCentred`, around that. Gives what is left of the last line.
QRectF drawCode(const Canvas& canvas, const Spelling& spelt, QRectF line, bool isCentred) {
    std::vector<Piece> pieces = spelt.code;
    Font font{12, Weight::Medium, true};
    const double letter = canvas.widthOf(font, "0") / font.size;
    const auto wrapped = [&] {
        return wrap(spelt.target, pieces, [&](const QString& words) {
            return static_cast<double>(words.size()) * letter * font.size <= line.width();
        });
    };
    std::vector<QString> lines = wrapped();
    if (lines.size() > 1) {
        font.size = 11;
        lines = wrapped();
    }
    while (std::ssize(lines) > canvas.tableau.arrangement.codeLines && abridge(pieces)) {
        lines = wrapped();
    }
    lines.resize(std::min<std::size_t>(lines.size(), canvas.tableau.arrangement.codeLines));
    const double pitch = isCentred ? 12 : codeLineHeight;
    line.translate(0, -pitch * (isCentred ? static_cast<double>(lines.size() + 1) / 2 : 1));
    for (const QString& words : lines) {
        line.translate(0, pitch);
        canvas.text(line.adjusted(0, 0, 8, 0), words, font, Role::Text, Qt::AlignLeft);
    }
    return line.adjusted(canvas.widthOf(font, lines.back()) + 14, 0, 0, 0);
}

/// Who came to a barrier, as they stand.
void drawArrivers(const Canvas& canvas, const Step& step, const QRectF& room) {
    const Place extent = canvas.board.items.extent();
    const double pitch = std::min({10.0, room.width() / (extent[Across] * extent[Deep]), room.height() / extent[Down]});
    std::vector<bool> came(canvas.flow.groupSize);
    for (const Event& event : canvas.tableau.trace.eventsOf(step)) {
        came[event.item.value] = came[event.item.value] || event.group == canvas.board.group;
    }
    for (ItemIndex item; item.value < canvas.flow.groupSize; ++item) {
        const Place place = canvas.board.items.placeOf(item);
        const QPointF corner =
            room.topLeft() + pitch * QPointF(place[Deep] * extent[Across] + place[Across], place[Down]);
        canvas.box({corner, QSizeF(0.8 * pitch, 0.8 * pitch)}, 0,
                   !came[item.value] ? Role::Border
                   : step.divergent  ? Role::Problem
                                     : Role::Written);
    }
}

} // namespace

void drawCard(const Canvas& canvas) {
    const Tableau& tableau = canvas.tableau;
    const bool isStrip = tableau.arrangement.hasStrips;
    QRectF card = canvas.cardRect();
    if (!isStrip) {
        canvas.box(card, 8, Role::Card, {Role::Border, 1});
        card.adjust(11, 8, -9, -8);
    }
    const double pitch = isStrip ? 20 : card.height() / 4.4;
    const auto lineAt = [&](double number, double lines = 1) {
        return QRectF(card.left(), card.top() + number * pitch, card.width(), lines * pitch);
    };
    if (const Step* barrier = canvas.barrier()) {
        canvas.text(lineAt(0), "at the barrier", smallFont, Role::MutedText, Qt::AlignLeft);
        drawArrivers(canvas, *barrier, card.adjusted(isStrip ? 90 : 0, isStrip ? 2 : pitch, 0, 0));
        return;
    }
    const QString who = "work-item " + idText(tableau.item.value, tableau.range.local, tableau.range.dimensions);
    canvas.text(lineAt(0), who, smallFont, Role::MutedText, Qt::AlignLeft);
    const QRectF working = lineAt(isStrip ? 1.1 : 2, 1.4);
    const std::optional<Spelling> spelt = spell(tableau);
    if (!spelt) {
        canvas.text(working, tableau.firstOnShow == tableau.endOnShow ? "is about to start" : "is idle in this step",
                    Font{15, Weight::Medium}, Role::Faint, Qt::AlignLeft);
        return;
    }
    const QRectF rest =
        drawCode(canvas, *spelt, isStrip ? lineAt(0).adjusted(canvas.widthOf(smallFont, who) + 14, 0, 0, 0) : lineAt(1),
                 !isStrip);
    if (!spelt->working.empty()) {
        drawWorking(canvas, *spelt, working.translated(0, isStrip ? rest.top() - card.top() : 0));
    }
    const QRectF origins = isStrip ? rest : lineAt(3.4).adjusted(0, 0, 6, 0);
    for (const auto& [words, font] :
         {std::pair(spelt->origins, smallFont), {QString(spelt->origins).replace(" and", ","), Font{11}}}) {
        if (canvas.widthOf(font, words) <= origins.width()) {
            canvas.text(origins, words, font, Role::MutedText, Qt::AlignLeft);
            break;
        }
    }
}

} // namespace lanescope::diagram::grid
