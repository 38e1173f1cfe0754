#include "ui/figure/flow/value_text.h"
#include "ui/figure/grid/draw/canvas.h"
#include "ui/figure/layout.h"
#include "ui/figure/marks/lanes.h"

#include <cmath>

namespace lanescope::diagram::grid {
namespace {

/// A cell that has no part in the steps.
Look restingLook(const Spot& spot, const Content& content) {
    const Sheet& sheet = *spot.view->sheet;
    if (content.bytes.empty()) {
        return sheet.firstWrite ? Look::Future : Look::Unset;
    }
    const bool isUntouched = !sheet.touched.empty() && !sheet.touched[sheet.bounds.numberOf(sheet.plain(spot.place))];
    return isUntouched ? Look::Idle : spot.isHalo() && spot.view->panel->isLegible ? Look::Carried : Look::Held;
}

Colour solidOf(const Shading& shading, const ValueType& type, Look look, std::span<const std::byte> bytes) {
    const bool isAlso = look == Look::AlsoRead || look == Look::AlsoWritten;
    if (bytes.empty() || !(isAlso || look == Look::Held || look == Look::Idle)) {
        return styleOf(look).solid;
    }
    const double number = magnitudeOf(type, bytes);
    Colour colour = std::isnan(number) ? Role::Problem : shading.colourOf(type, bytes);
    if (!isAlso) {
        return look == Look::Idle ? paled(colour, 0.6) : colour;
    }
    const Style style = styleOf(look);
    if (shading.kind == Shading::Kind::Numbers) {
        return {style.fill.role, style.outline.colour.role, 0.12 + 0.5 * shading.amountOf(number)};
    }
    colour.other = style.outline.colour.role;
    colour.share = 0.3F;
    return colour;
}

/// Of the buffer as it is just before the step `next`.
void drawImage(const Canvas& canvas, const Brush& brush, const View& view, StepIndex next) {
    const QRectF& rect = view.panel->rect;
    Mosaic mosaic = canvas.tableau.scene.portrait(canvas.flow, *view.sheet, view.window.first[Deep],
                                                  canvas.tableau.isFinal(*view.sheet, next));
    if (mosaic.tiles.empty()) {
        brush.box(rect, 3, Role::Card, styleOf(Look::Future).outline);
        return;
    }
    mosaic.rect = rect;
    brush.add(std::move(mosaic));
    brush.box(rect, 0, {}, {Role::Outline, 1});
}

/// Lines part the work-items' copies of a private array.
void drawBlockBorders(const Brush& brush, const View& view) {
    const Place& block = view.sheet->block;
    for (int slice = 0; countOf(block) > 1 && view.panel->kind == Panel::Kind::Whole && slice < view.window.size[Deep];
         ++slice) {
        const QRectF rect = view.rectOf({{0, 0, slice}, view.window.size});
        const Stroke stroke{Role::Barrier, view.panel->isLegible ? 1.2 : 0.7};
        for (int column = block[Across]; column < view.window.size[Across]; column += block[Across]) {
            const double x = rect.left() + column * view.panel->pitch.width();
            brush.line({x, rect.top()}, {x, rect.bottom()}, stroke);
        }
        for (int row = block[Down]; row < view.window.size[Down]; row += block[Down]) {
            const double y = rect.top() + row * view.panel->pitch.height();
            brush.line({rect.left(), y}, {rect.right(), y}, stroke);
        }
    }
}

bool isNew(const Canvas& canvas, const View& view, const Content& content) {
    const Tableau& tableau = canvas.tableau;
    return content.writer ? tableau.trace.events[*content.writer].step >= tableau.firstOnShow
                          : content.isFinal && !tableau.isFinal(*view.sheet, tableau.firstOnShow);
}

Brush brushFor(const Canvas& canvas, const Brush& brush, const Value& element, const Content& content) {
    return canvas.lighting == nullptr || canvas.relationOf(canvas.tableau.valueOf(element, content)) != Relation::None
               ? brush
               : brush.faded(unlitOpacity);
}

void drawCellsBefore(const Canvas& canvas, const View& view) {
    const std::vector<Deeds>& all = canvas.deedsIn(view);
    canvas.forEachCell(view, [&](const Spot& spot, const Value& element, Content content) {
        const QRectF rect = spot.rect();
        const Deeds& deeds = all[view.window.numberOf(spot.place)];
        if (!canvas.plot.intersects(rect)) {
            return;
        }
        const Brush brush = brushFor(canvas, canvas, element, content);
        if (isNew(canvas, view, content)) {
            content = canvas.tableau.contentOf(*view.sheet, element, canvas.tableau.firstOnShow);
        }
        const bool isAsked = canvas.moment.withheld && deeds.isWritten;
        const Look look =
            isAsked && (deeds.isOwnWritten || content.bytes.empty()) ? Look::Awaited
            : deeds.isOwnRead && !deeds.isWritten                    ? Look::Read
            : deeds.isRead && !deeds.isOwnWritten && !(deeds.isWritten && view.sheet->space == Space::Private)
                ? Look::AlsoRead
                : restingLook(spot, content);
        drawContent(canvas, brush, view, rect, look, content.bytes);
        if (isAsked && view.panel->isLegible && look == Look::Awaited) {
            drawQuestion(brush, rect);
        } else if (isAsked && view.panel->isLegible) {
            brush.box(rect, cornerOf(rect), {}, styleOf(Look::Awaited).outline);
        }
    });
    for (int number = 0; number < std::ssize(all); ++number) {
        if (all[number].strays) {
            drawContent(canvas, canvas, view, view.cellAt(view.window.at(number)), Look::Stray, {});
        }
    }
}

} // namespace

void drawContent(const Canvas& canvas, const Brush& brush, const View& view, const QRectF& rect, Look look,
                 std::span<const std::byte> bytes) {
    const Sheet& sheet = *view.sheet;
    const Shading& shading = canvas.shadingOf(view);
    const bool isPixel = shading.kind != Shading::Kind::Numbers && !bytes.empty();
    if (!view.panel->isLegible) {
        // A tint would falsify a photograph, so its cells show their look in the gaps, if there are any.
        const bool showsGaps =
            isPixel && look >= Look::AlsoRead && look != Look::Stray && view.panel->pitch.height() >= 6;
        const double border = look == Look::Read || look == Look::Written ? rect.height() / 4 : 0.2;
        if (showsGaps) {
            brush.add(Box{.rect = rect.adjusted(-0.5, -0.5, 0.5, 0.5), .fill = styleOf(look).solid, .crisp = true});
        }
        brush.add(Box{.rect = showsGaps ? rect.adjusted(border, border, -border, -border) : rect,
                      .fill = solidOf(shading, sheet.type, showsGaps ? Look::Held : look, bytes),
                      .crisp = true});
        return;
    }
    const Colour pixel =
        isPixel && shading.kind == Shading::Kind::Colours ? shading.colourOf(sheet.type, bytes) : Colour();
    drawCell(brush, rect, look, bytes.empty() ? std::string() : shortText(sheet.type, bytes), sheet.longestText, pixel);
    if (look == Look::Read && !pixel) {
        // It is to stand out among the cells that others read.
        Colour wash = Role::Read;
        wash.alpha = 0.14F;
        brush.box(rect, cornerOf(rect), wash);
    }
}

void drawPanels(const Canvas& canvas) {
    for (const View& view : canvas.tableau.views) {
        if (view.hasCells()) {
            drawCellsBefore(canvas, view);
            drawBlockBorders(canvas, view);
        } else {
            drawImage(canvas, canvas, view, canvas.tableau.firstOnShow);
        }
    }
}

void drawArrivals(const Canvas& canvas) {
    const Tableau& tableau = canvas.tableau;
    std::vector<Brush> byTurn;
    byTurn.reserve(canvas.turns.count());
    for (std::uint32_t turn = 0; turn < canvas.turns.count(); ++turn) {
        byTurn.push_back(canvas.moving(inTurn({.appears = arrivalPhase, .opaque = 1}, turn, canvas.turns)));
    }
    for (const View& view : tableau.views) {
        const Sheet& sheet = *view.sheet;
        if (!view.hasCells() && tableau.isFinal(sheet, tableau.endOnShow) &&
            !tableau.isFinal(sheet, tableau.firstOnShow)) {
            drawImage(canvas, byTurn.back(), view, tableau.endOnShow);
        }
        if (canvas.moment.withheld || tableau.firstOnShow == tableau.endOnShow || !sheet.firstWrite) {
            continue;
        }
        canvas.forEachCell(view, [&](const Spot& spot, const Value& element, const Content& content) {
            const Deeds& deeds = canvas.deedsIn(view)[view.window.numberOf(spot.place)];
            const QRectF rect = spot.rect();
            if (!(deeds.isWritten || isNew(canvas, view, content)) || deeds.strays || !canvas.plot.intersects(rect)) {
                return;
            }
            const Brush& arriving = content.writer ? byTurn[canvas.turnOf(*content.writer)] : byTurn.back();
            if (canvas.lighting != nullptr) {
                // The old value would show through one that is faded.
                arriving.box(rect, view.panel->isLegible ? cornerOf(rect) : 0, Role::Card);
            }
            const Look look = deeds.isOwnWritten ? Look::Written
                              : deeds.isWritten  ? Look::AlsoWritten
                                                 : restingLook(spot, content);
            drawContent(canvas, brushFor(canvas, arriving, element, content), view, rect, look, content.bytes);
        });
        drawBlockBorders(byTurn.back(), view);
    }
}

} // namespace lanescope::diagram::grid
