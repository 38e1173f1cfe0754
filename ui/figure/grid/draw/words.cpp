// The names, the counts and the statement that is spelt out.
#include "ui/figure/grid/draw/canvas.h"
#include "ui/figure/grid/spelling.h"
#include "ui/figure/layout.h"
#include "ui/figure/wording.h"

#include <QStringList>

namespace lanescope::diagram::grid {
namespace {

constexpr Font smallFont{12};
constexpr Font codeFont{12, Weight::Medium, true};

/// Slowest first, as in a declaration.
QString sizeText(const Place& size) {
    return (size[Deep] > 1 ? QString("%1 × ").arg(size[Deep]) : "") +
           QString("%1 × %2").arg(size[Down]).arg(size[Across]);
}

QString frameName(const Canvas& canvas) {
    const NdRange& range = canvas.tableau.range;
    QStringList sizes;
    for (std::uint32_t dimension = 0; dimension < range.dimensions; ++dimension) {
        sizes << QString::number(range.local[dimension]);
    }
    return "work-group " + idText(canvas.board.group.value, range.groupCounts(), range.dimensions) + " · " +
           sizes.join(" × ") + (range.dimensions == 1 ? " work-items" : "");
}

/// From the most to the least that may be said of a panel.
QStringList detailsOf(const Canvas& canvas, const View& view) {
    const Sheet& sheet = *view.sheet;
    const QString space = spaceName(sheet.space);
    if (view.panel->kind == Panel::Kind::Lens) {
        const auto span = [&](Axis axis) {
            Place last = view.window.first;
            last[axis] = view.window.end(axis) - 1;
            const int low = sheet.plain(view.window.first)[axis];
            return view.window.size[axis] == 1 ? QString("[%1]").arg(low)
                                               : QString("[%1–%2]").arg(low).arg(sheet.plain(last)[axis]);
        };
        const QString part =
            sheet.isWrapped ? "in part" : (sheet.extent[Deep] > 1 ? span(Deep) : "") + span(Down) + span(Across);
        return {space + " · " + part, part, space};
    }
    const std::int64_t cells = canvas.flow.memories[sheet.memory].length / sheet.perCell;
    const QString size = sheet.isWrapped || sheet.space == Space::Private ? countText(cells) : sizeText(sheet.extent);
    if (sheet.space == Space::Private) {
        return {cells > 1 ? space + " · " + size + " each" : space, space};
    }
    if (!view.hasCells() && sheet.extent[Deep] > 1) {
        const QString slice = QString("slice %1").arg(view.window.first[Deep]);
        return {space + " · " + slice + " of " + size, slice + " of " + size, slice};
    }
    return {space + " · " + size, view.hasCells() ? space : size, space};
}

void drawLabel(const Canvas& canvas, const View& view) {
    const Tableau& tableau = canvas.tableau;
    const auto writes = [&](const Action& action) {
        return std::ranges::any_of(action.writes, [&](const Access& write) {
            return canvas.flow.values[write.value].memory == view.sheet->memory && tableau.isOfGroup(write.event);
        });
    };
    const Object& object = tableau.program.objects[canvas.flow.memories[view.sheet->memory].object];
    const QString name =
        QString::fromStdString(object.kind == Object::Kind::Result ? object.function + "()" : object.name);
    const Font font{14, Weight::Bold, true};
    QRectF line(view.panel->rect.left() + 1, view.panel->rect.top() - labelHeight + 1, view.panel->labelWidth, 16);
    const bool isWritten = view.sheet->firstWrite && std::ranges::any_of(tableau.actions(), writes);
    // Lines pass behind the words.
    const Role ground = tableau.arrangement.frame.contains(view.panel->rect) ? Role::Inset : Role::Card;
    const auto write = [&](const QString& words, Font face, Role role) {
        canvas.box({line.left() - 2, line.top() + 1, std::min(canvas.widthOf(face, words), line.width()) + 4,
                    line.height() - 2},
                   0, ground);
        canvas.text(line, words, face, role, Qt::AlignLeft);
    };
    write(name, font, isWritten ? Role::Written : Role::Text);
    line.adjust(canvas.widthOf(font, name) + 7, 1, 0, 1);
    for (const QString& detail : detailsOf(canvas, view)) {
        if (canvas.widthOf(smallFont, detail) <= line.width()) {
            write(detail, smallFont, Role::MutedText);
            break;
        }
    }
    for (Region slice = view.window; view.window.size[Deep] > 1 && slice.first[Deep] < view.window.end(Deep);
         ++slice.first[Deep]) {
        const QRectF rect = view.rectOf(slice);
        const QString number = QString::number(view.sheet->plain(slice.first)[Deep]);
        canvas.text({rect.left() + 1, rect.top() - 14, rect.width() + 10, 13},
                    view.sheet->space == Space::Private ? "z = " + number : u'[' + number + u']', Font{11},
                    Role::MutedText, Qt::AlignLeft);
    }
}

struct Count {
    QString number;
    QString meaning;
};

std::vector<Count> countsOf(const Canvas& canvas) {
    const auto& all = canvas.board.counts;
    const Counts whole = all.empty() ? Counts() : all.back();
    const Counts now =
        canvas.tableau.endOnShow.value == 0 ? Counts() : all[StepIndex(canvas.tableau.endOnShow.value - 1)];
    std::vector<Count> counts{{countText(now.globalReads), "reads of global memory"}};
    if (whole.localReads > 0 || whole.constantReads == 0) {
        counts.push_back({countText(now.localReads), "reads of local memory"});
    } else {
        counts.push_back({countText(now.constantReads), "reads of constant memory"});
    }
    const double uses = static_cast<double>(now.uses) / static_cast<double>(std::max<std::size_t>(now.globalReads, 1));
    counts.push_back({QString::number(uses, 'f', 1).remove(".0") + u'×', "use of each value loaded"});
    return counts;
}

double widthOfPieces(const Brush& brush, const std::vector<Piece>& pieces, Font font) {
    double width = 0;
    for (const Piece& piece : pieces) {
        width += brush.widthOf(font, piece.words);
    }
    return width;
}

/// Leaves out one more of a loop's terms, the last one last, from pieces that end with the relation and the result.
/// Gives false if there is no loop or no term is left.
bool dropTerm(std::vector<Piece>& pieces) {
    std::vector<std::vector<Piece>::iterator> terms;
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
        if (piece->startsTerm && !piece->words.endsWith("…")) {
            terms.push_back(piece);
        }
    }
    if (terms.empty() || std::ranges::count_if(pieces, &Piece::startsTerm) < 2) {
        return false;
    }
    const bool keepsLast = terms.size() > 1;
    const auto gap = keepsLast ? terms[terms.size() - 2] : std::ranges::find_if(pieces, &Piece::startsTerm);
    gap->words = gap->words.section(u' ', 0, 1) + " …";
    pieces.erase(gap + 1, keepsLast ? terms.back() : pieces.end() - 2);
    return true;
}

/// The result comes as it reaches its cell. What is too long loses its middle.
void drawWorking(const Canvas& canvas, const Spelling& spelt, const QRectF& line) {
    std::vector<Piece> pieces = spelt.working;
    pieces.push_back({spelt.relation});
    pieces.push_back({canvas.moment.withheld ? "?" : spelt.result, Role::Written});
    Font font{21, Weight::DemiBold};
    double width = widthOfPieces(canvas, pieces, font);
    if (width > line.width()) {
        font.size = std::max(13, static_cast<int>(font.size * line.width() / width - 0.3));
        width = widthOfPieces(canvas, pieces, font);
    }
    while (width > line.width() && dropTerm(pieces)) {
        width = widthOfPieces(canvas, pieces, font);
    }
    for (std::size_t gap = (pieces.size() - 2) / 2; width > line.width() && pieces.size() > 4;) {
        pieces[gap] = {" … "};
        if (2 * gap + 3 < pieces.size() || gap == 0) {
            pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(gap) + 1);
        } else {
            pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(--gap));
        }
        width = widthOfPieces(canvas, pieces, font);
    }
    QRectF rest = line.adjusted(0, 0, 4, 0);
    for (const Piece& piece : pieces) {
        const bool waits = &piece == &pieces.back() && !canvas.moment.withheld;
        (waits ? canvas.moving({.appears = 0.7, .opaque = arrivalPhase}) : Brush(canvas))
            .text(rest, piece.words, font, piece.role, Qt::AlignLeft);
        rest.setLeft(std::min(rest.left() + canvas.widthOf(font, piece.words), rest.right()));
    }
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

const Step* barrierOf(const Tableau& tableau) {
    const std::optional<StepIndex> step = tableau.moment.position.step;
    return step == tableau.firstOnShow && tableau.trace.steps[*step].kind == Step::Kind::Barrier
               ? &tableau.trace.steps[*step]
               : nullptr;
}

} // namespace

QRectF frameNameRect(const Canvas& canvas) {
    QRectF rect(0, 0, canvas.widthOf(smallFont, frameName(canvas)) + 24, 18);
    rect.moveCenter({canvas.tableau.arrangement.frame.center().x(), canvas.tableau.arrangement.frame.top()});
    return rect;
}

void drawFrame(const Canvas& canvas) {
    const Step* barrier = barrierOf(canvas.tableau);
    const Stroke plain{{Role::Border, Role::Outline, 0.6}, 1};
    canvas.box(canvas.tableau.arrangement.frame, 10, Role::Inset,
               barrier == nullptr   ? plain
               : barrier->divergent ? dashed(Role::Problem, 2.5)
                                    : Stroke{Role::Written, 3});
    canvas.box(frameNameRect(canvas), 9, Role::Card, plain);
    canvas.text(frameNameRect(canvas), frameName(canvas), smallFont, Role::MutedText);
}

void drawLabels(const Canvas& canvas) {
    for (const View& view : canvas.tableau.views) {
        drawLabel(canvas, view);
    }
}

void drawCounts(const Canvas& canvas) {
    const Arrangement& arrangement = canvas.tableau.arrangement;
    const std::vector<Count> counts = countsOf(canvas);
    const QString title = "This work-group so far";
    const Font titleFont{13, Weight::DemiBold};
    if (!arrangement.hasStrips) {
        const Font font{arrangement.counts.width() < 210 ? 15 : 19, Weight::DemiBold};
        const double numbers = std::max({canvas.widthOf(font, counts[0].number), canvas.widthOf(font, counts[1].number),
                                         canvas.widthOf(font, counts[2].number), 2.2 * font.size});
        const double pitch = font.size + 10;
        QRectF line(arrangement.counts.left(), arrangement.counts.center().y() - 2 * pitch,
                    arrangement.counts.width() + 2, pitch);
        canvas.text(line, title, titleFont, Role::Text, Qt::AlignLeft);
        for (const Count& count : counts) {
            line.translate(0, pitch);
            const QRectF rest = line.adjusted(numbers + 7, 1, 0, 1);
            canvas.text({line.topLeft(), QSizeF(numbers, pitch)}, count.number, font, Role::Text, Qt::AlignRight);
            const bool fits = canvas.widthOf(smallFont, count.meaning) <= rest.width();
            canvas.text(rest, fits ? count.meaning : QString(count.meaning).remove(" memory").remove(" loaded"),
                        smallFont, Role::MutedText, Qt::AlignLeft);
        }
        return;
    }
    const Font font{15, Weight::DemiBold};
    // The strip may be wider than the panels above it.
    for (const bool isRoomy : {true, false}) {
        std::vector<std::tuple<QString, Font, Role>> parts;
        if (isRoomy) {
            parts.emplace_back(title + "     ", titleFont, Role::Text);
        }
        for (const Count& count : counts) {
            parts.emplace_back(count.number + u' ', font, Role::Text);
            parts.emplace_back((isRoomy ? count.meaning : QString(count.meaning).remove(" memory").remove(" loaded")) +
                                   "     ",
                               smallFont, Role::MutedText);
        }
        double width = 0;
        for (const auto& [words, face, role] : parts) {
            width += canvas.widthOf(face, words);
        }
        if (isRoomy && width > std::max(canvas.plot.width(), arrangement.counts.width())) {
            continue;
        }
        double x = std::max(arrangement.counts.center().x() - width / 2 + 8,
                            std::min(canvas.plot.left(), arrangement.counts.left()));
        for (const auto& [words, face, role] : parts) {
            canvas.add(Text{{x, arrangement.counts.bottom() - 5}, words, face, role});
            x += canvas.widthOf(face, words);
        }
        break;
    }
}

void drawCard(const Canvas& canvas) {
    const Tableau& tableau = canvas.tableau;
    const bool isStrip = tableau.arrangement.hasStrips;
    QRectF card = tableau.arrangement.card;
    if (!isStrip) {
        card.setSize(card.size().boundedTo({340, 126}));
        card.moveCenter(tableau.arrangement.card.center());
        canvas.box(card, 8, Role::Card, {Role::Border, 1});
        card.adjust(11, 8, -9, -8);
    }
    const double pitch = isStrip ? 20 : card.height() / 4.4;
    const auto lineAt = [&](double number, double lines = 1) {
        return QRectF(card.left(), card.top() + number * pitch, card.width(), lines * pitch);
    };
    const QString who = "work-item " + idText(tableau.item.value, tableau.range.local, tableau.range.dimensions);
    if (const Step* barrier = barrierOf(tableau)) {
        canvas.text(lineAt(0), "at the barrier", smallFont, Role::MutedText, Qt::AlignLeft);
        drawArrivers(canvas, *barrier, card.adjusted(isStrip ? 90 : 0, isStrip ? 2 : pitch, 0, 0));
        return;
    }
    const std::optional<Spelling> spelt = spell(tableau);
    canvas.text(lineAt(0), who, smallFont, Role::MutedText, Qt::AlignLeft);
    const QRectF working = lineAt(isStrip ? 1.1 : 2, 1.4);
    if (!spelt) {
        canvas.text(working, tableau.firstOnShow == tableau.endOnShow ? "is about to start" : "is idle in this step",
                    Font{15, Weight::Medium}, Role::Faint, Qt::AlignLeft);
        return;
    }
    const QRectF code =
        isStrip ? lineAt(0).adjusted(canvas.widthOf(smallFont, who) + 14, 0, 0, 0) : lineAt(1).adjusted(0, 0, 4, 0);
    const double codeWidth = canvas.widthOf(codeFont, spelt->code);
    const Font narrow{11, Weight::Medium, true};
    const bool wraps = !isStrip && canvas.widthOf(narrow, spelt->code) > code.width();
    canvas.text(code, wraps ? inTwoLines(spelt->code) : spelt->code, codeWidth <= code.width() ? codeFont : narrow,
                Role::Text, Qt::AlignLeft);
    if (!spelt->working.empty()) {
        drawWorking(canvas, *spelt, working);
    }
    if (!isStrip || codeWidth + canvas.widthOf(smallFont, spelt->origins) + 16 < code.width()) {
        const bool fits = canvas.widthOf(smallFont, spelt->origins) <= card.width();
        canvas.text(isStrip ? code.adjusted(codeWidth + 14, 0, 0, 0) : lineAt(3.4),
                    fits ? spelt->origins : QString(spelt->origins).replace(" and", ","), fits ? smallFont : Font{11},
                    Role::MutedText, Qt::AlignLeft);
    }
}

} // namespace lanescope::diagram::grid
