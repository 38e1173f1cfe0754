// What joins a buffer to the part of it that the frame shows.
#include "ui/figure/grid/draw/canvas.h"

namespace lanescope::diagram::grid {
namespace {

constexpr double smallestOutline = 7;

struct Tie {
    const View* buffer = nullptr;
    /// More than one where the part in use reaches round an edge, or through slices.
    std::vector<QRectF> outlines;
    /// Null if nothing in the frame shows it.
    const View* framed = nullptr;
};

/// The part of a buffer that a local array now holds copies of.
Region stagedRegion(const Canvas& canvas, const Sheet& buffer, const View& stage) {
    Region region;
    canvas.forEachCell(stage, [&](const Spot&, const Value& element, const Content& content) {
        const std::optional<ValueIndex> value =
            content.writer ? canvas.tableau.valueOf(element, content) : std::nullopt;
        const std::optional<ValueIndex> origin = value ? canvas.board.origins[*value] : std::nullopt;
        if (origin && canvas.flow.values[*origin].memory == buffer.memory && !canvas.flow.values[*origin].strays()) {
            region.add(canvas.board.placeOf(canvas.flow, canvas.flow.values[*origin]));
        }
    });
    return region.isEmpty() ? latestVisit(buffer, canvas.tableau.endOnShow).region : region;
}

std::vector<QRectF> outlinesOf(const View& view, const Region& region) {
    const Sheet& sheet = *view.sheet;
    std::vector<QRectF> outlines;
    for (int slice = region.first[Deep]; slice < region.end(Deep); ++slice) {
        for (const auto& [across, down] : {std::pair(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
            const Region part{{region.first[Across] + across * sheet.extent[Across],
                               region.first[Down] + down * sheet.extent[Down], sheet.plain({0, 0, slice})[Deep]},
                              region.size};
            Region whole = view.window;
            whole.first[Deep] = part.first[Deep];
            if ((across == 1 && !sheet.wraps[Across]) || (down == 1 && !sheet.wraps[Down]) ||
                !view.window.contains(whole.first)) {
                continue;
            }
            if (QRectF rect = view.rectOf(part) & view.rectOf(whole); !rect.isEmpty()) {
                const QPointF middle = rect.center();
                rect.setSize(rect.size().expandedTo({smallestOutline, smallestOutline}));
                rect.moveCenter(middle);
                outlines.push_back(rect);
            }
        }
    }
    return outlines;
}

std::vector<Tie> tiesOf(const Canvas& canvas) {
    const std::vector<View>& views = canvas.tableau.views;
    std::vector<Tie> ties;
    for (const View& view : views) {
        const Sheet& sheet = *view.sheet;
        if (!sheet.isShared() || view.panel->kind == Panel::Kind::Lens) {
            continue;
        }
        const auto framed = std::ranges::find_if(views, [&](const View& other) {
            return sheet.stage ? other.sheet->memory == sheet.stage
                               : other.sheet == &sheet && other.panel->kind == Panel::Kind::Lens;
        });
        const Region region = framed == views.end() ? sheet.footprint
                              : sheet.stage         ? stagedRegion(canvas, sheet, *framed)
                                                    : framed->window;
        if (framed != views.end() || region.size != sheet.bounds.size) {
            ties.push_back({&view, outlinesOf(view, region), framed == views.end() ? nullptr : &*framed});
        }
    }
    return ties;
}

Role colourOf(const Tie& tie) {
    return tie.buffer->hasCells() ? Role::Text : tie.buffer->sheet->firstWrite ? Role::Written : Role::Read;
}

/// Whether a way passes over anything but the two panels that it joins.
bool isBlocked(const Canvas& canvas, const Tie& tie, const QPolygonF& way) {
    return lengthOver(way, canvas.obstaclesBetween(*tie.buffer, *tie.framed)) > 0;
}

/// What other work-items do to it is paler than in the core, and a broken line parts the two.
void drawHalo(const Canvas& canvas, const View& view) {
    Colour veil = Role::IdleFill;
    veil.alpha = 0.55F;
    canvas.forEachCell(view, [&](const Spot& spot, const Value&, const Content&) {
        const Deeds& deeds = canvas.deedsIn(view)[view.window.numberOf(spot.place)];
        if (spot.isHalo() && view.panel->isLegible && (deeds.isRead || deeds.isWritten) && !deeds.isOwnRead &&
            !deeds.isOwnWritten && canvas.shadingOf(view).kind != Shading::Kind::Colours) {
            canvas.box(spot.rect().adjusted(-1, -1, 1, 1), cornerOf(spot.rect()), veil);
        }
    });
    const Region& core = view.sheet->core;
    for (Region slice = view.window; slice.first[Deep] < view.window.end(Deep); ++slice.first[Deep]) {
        const QRectF whole = view.rectOf(slice);
        const QRectF inner =
            view.rectOf({{core.first[Across], core.first[Down], slice.first[Deep]}, core.size}) & whole;
        if (inner.isEmpty() || slice.first[Deep] < core.first[Deep] || slice.first[Deep] >= core.end(Deep)) {
            continue;
        }
        for (const QLineF& side : {QLineF(inner.topLeft(), inner.topRight()),
                                   {inner.topRight(), inner.bottomRight()},
                                   {inner.bottomRight(), inner.bottomLeft()},
                                   {inner.bottomLeft(), inner.topLeft()}}) {
            if (whole.adjusted(0.5, 0.5, -0.5, -0.5).contains(side.center())) {
                canvas.line(side.p1(), side.p2(), dashed(Role::Text, 1.5));
            }
        }
    }
}

/// The two sides of a magnifier's beam.
bool drawBeam(const Canvas& canvas, const Tie& tie) {
    const QRectF& small = tie.outlines.front();
    const QRectF& large = tie.framed->panel->rect;
    const bool isRight = large.left() > small.right();
    const QPolygonF upper({isRight ? small.topRight() : small.topLeft(), isRight ? large.topLeft() : large.topRight()});
    const QPolygonF lower(
        {isRight ? small.bottomRight() : small.bottomLeft(), isRight ? large.bottomLeft() : large.bottomRight()});
    if (tie.buffer->hasCells() || isBlocked(canvas, tie, upper) || isBlocked(canvas, tie, lower)) {
        return false;
    }
    for (const QPolygonF& side : {upper, lower}) {
        canvas.line(side.front(), side.back(), {colourOf(tie), 1});
    }
    return true;
}

/// Straight across if it can, and otherwise along the edge of what is in its way. With no clear way there is none,
/// since the labels say as much.
void drawThread(const Canvas& canvas, const Tie& tie) {
    const QRectF& from = tie.outlines.front();
    const QRectF& buffer = tie.buffer->panel->rect;
    const QRectF& to = tie.framed->panel->rect;
    const double side = to.left() > from.right() ? 1 : -1;
    const auto nearEdge = [&](const QRectF& rect) { return side > 0 ? rect.left() : rect.right(); };
    const auto farEdge = [&](const QRectF& rect) { return side > 0 ? rect.right() : rect.left(); };
    const double leaves = farEdge(buffer) + 6 * side;
    const double comes = nearEdge(to) - 9 * side;
    double lowest = canvas.tableau.arrangement.frame.bottom();
    double highest = to.top();
    for (const View& view : canvas.tableau.views) {
        lowest = std::max(lowest, view.panel->rect.bottom());
        highest = std::min(highest, view.panel->rect.top() - labelHeight + 4);
    }
    const double start = from.bottom();
    const double end = to.bottom() - std::min(12.0, to.height() / 2);
    const std::vector<Obstacle> obstacles = canvas.obstaclesBetween(*tie.buffer, *tie.framed);
    std::vector<double> levels{end,        start,      std::max(buffer.bottom(), to.bottom()) + 5, to.bottom() + 5,
                               lowest + 6, highest - 6};
    for (const Obstacle& obstacle : obstacles) {
        levels.push_back(std::min(obstacle.rect.bottom() + 4, lowest + 6));
    }
    for (const double level : levels) {
        QPolygonF way({{farEdge(from), start},
                       {leaves, start},
                       {leaves, level},
                       {comes, level},
                       {comes, end},
                       {nearEdge(to), end}});
        way.erase(std::unique(way.begin(), way.end()), way.end());
        if (lengthOver(way, obstacles) == 0) {
            const Colour colour = tie.buffer->hasCells() ? Role::Faint : paled(colourOf(tie), 0.35);
            canvas.add(Path{rounded(way, 16), {colour, 1.2}});
            return;
        }
    }
}

} // namespace

void drawTies(const Canvas& canvas) {
    for (const Tie& tie : tiesOf(canvas)) {
        // An image has no white cells to show all that the group will touch.
        if (Colour wash = colourOf(tie); !tie.buffer->hasCells()) {
            wash.alpha = 0.22F;
            for (const QRectF& rect : outlinesOf(*tie.buffer, tie.buffer->sheet->footprint)) {
                if (!tie.outlines.empty() &&
                    rect.width() * rect.height() > 1.5 * tie.outlines.front().width() * tie.outlines.front().height()) {
                    canvas.box(rect, 0, wash);
                }
            }
        }
        if (tie.framed != nullptr && !tie.outlines.empty() && (tie.buffer->hasCells() || !drawBeam(canvas, tie))) {
            drawThread(canvas, tie);
        }
    }
}

void drawOutlines(const Canvas& canvas) {
    const Tableau& tableau = canvas.tableau;
    for (const View& view : tableau.views) {
        if (view.showsHalo()) {
            drawHalo(canvas, view);
        }
    }
    for (const Tie& tie : tiesOf(canvas)) {
        const Sheet& sheet = *tie.buffer->sheet;
        // An image that has just arrived covers the start of its beam.
        if (tie.framed != nullptr && !tie.outlines.empty() && tableau.isFinal(sheet, tableau.endOnShow) &&
            !tableau.isFinal(sheet, tableau.firstOnShow)) {
            drawBeam(canvas, tie);
        }
        for (const QRectF& outline : tie.outlines) {
            canvas.box(outline, tie.buffer->hasCells() ? 4 : 1, {}, {colourOf(tie), 2});
        }
    }
}

} // namespace lanescope::diagram::grid
