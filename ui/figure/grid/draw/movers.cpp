// Blocks of copies, and the arrows of the work-item in focus.
#include "ui/figure/flow/value_text.h"
#include "ui/figure/grid/draw/canvas.h"
#include "ui/figure/layout.h"
#include "ui/figure/marks/lanes.h"

#include <set>

namespace lanescope::diagram::grid {
namespace {

/// A block that is to turn over has come to its place by then.
constexpr double turningPhase = 0.45;
constexpr double operandsArrive = 0.7;
constexpr std::size_t mostArrowsFromPanel = 6;

/// The panel and the slice that values leave, and the panel that they reach.
using PanelPair = std::tuple<const View*, int, const View*>;

/// Whether neighbours along a row end up one above the other.
bool turnsOver(const std::vector<const Passage*>& block) {
    const Passage& first = *block.front();
    const auto differs = [](const Spot& one, const Spot& other, Axis axis) {
        return one.place[axis] != other.place[axis];
    };
    return std::ranges::any_of(block, [&](const Passage* other) {
        return differs(first.from, other->from, Across) && !differs(first.from, other->from, Down) &&
               !differs(first.to, other->to, Across) && differs(first.to, other->to, Down);
    });
}

void drawBlock(const Canvas& canvas, const std::vector<const Passage*>& block) {
    const View& target = *block.front()->to.view;
    Region from;
    Region to;
    for (const Passage* passage : block) {
        from.add(passage->from.place);
        to.add(passage->to.place);
    }
    // Values that take turns do not go as a block.
    const bool turns = canvas.turns.count() == 1 && turnsOver(block) && from.size[Across] == to.size[Down];
    for (const Passage* passage : block) {
        const QRectF start = passage->from.rect();
        const QRectF end = passage->to.rect();
        const Value& value = canvas.flow.values[passage->dependency->to];
        const std::optional<Value> element = canvas.board.elementAt(canvas.flow, *target.sheet, passage->to.place);
        if (!element || value.strays() || !canvas.plot.intersects(start | end)) {
            continue;
        }
        const auto draw = [&](Motion motion) {
            motion = inTurn(std::move(motion), passage->turn, canvas.turns);
            // Until then, the cell that it leaves shows it.
            motion.appears = std::max(motion.appears, motion.leaves);
            drawContent(canvas, canvas.moving(std::move(motion)), target, end.translated(-end.center()),
                        passage->isOwn ? Look::Read : Look::AlsoRead,
                        canvas.tableau.contentOf(*target.sheet, *element, StepIndex(value.step.value + 1)).bytes);
        };
        const double scale = passage->from.view->panel->pitch.height() / target.panel->pitch.height();
        if (!turns) {
            draw({0, 1, 0, QPolygonF({start.center(), end.center()}), 0, arrivalPhase, scale});
            continue;
        }
        Place unturned = passage->to.place;
        for (const Axis axis : {Across, Down}) {
            unturned[axis] = to.first[axis] + passage->from.place[axis] - from.first[axis];
        }
        const QPointF middle = target.cellAt(unturned).center();
        draw({0, turningPhase, 0, QPolygonF({start.center(), middle}), 0, turningPhase, scale});
        draw({turningPhase, 1, 0, QPolygonF({middle, end.center()}), turningPhase, arrivalPhase});
    }
}

RouteEnd endOf(const View& view, const Region& cells) {
    return {view.rectOf(cells), view.panel->rect};
}

void drawArrow(const Canvas& canvas, QPolygonF route, const Passage& passage) {
    const double size = std::clamp(passage.to.view->panel->pitch.height() / 3.5, 7.0, 10.0);
    const bool isAddress = passage.dependency->address;
    const bool isOverPixels = !passage.from.view->panel->isLegible || !passage.to.view->panel->isLegible;
    const QPointF tip = route.back();
    while (route.size() > 1 && QLineF(route.back(), tip).length() < size) {
        route.removeLast();
    }
    const QLineF last = QLineF(tip, route.back()).unitVector();
    const QPointF back(last.dx() * size, last.dy() * size);
    const QPointF aside = QPointF(back.y(), -back.x()) * 0.55;
    route << tip + 0.8 * back;
    const Role role = isAddress ? Role::MutedText : Role::Read;
    if (isOverPixels) {
        canvas.add(Path{route, {Role::Card, size / 4.2 + 2, Stroke::Cap::Round}});
    }
    canvas.add(Path{route, isAddress ? dashed(role, 1.5) : Stroke{role, size / 4.2, Stroke::Cap::Round}});
    canvas.add(Path{QPolygonF({tip, tip + back + aside, tip + back - aside}), {}, role});
}

void drawOperand(const Canvas& canvas, const Passage& passage, QPolygonF route) {
    const Value& value = canvas.flow.values[passage.dependency->from];
    const QString words = QString::fromStdString(shortText(canvas.flow, value)).simplified();
    route.prepend(passage.from.rect().center());
    route << passage.to.rect().center();
    canvas.moving(inTurn({0.02, arrivalPhase, 0, std::move(route), 0, operandsArrive}, passage.turn, canvas.turns))
        .pill({}, words.isEmpty() ? "?" : words, {14, Weight::DemiBold}, Role::TextOnAccent,
              passage.dependency->address ? Role::MutedText : Role::Read, {Role::Card, 1});
}

/// Cells that lie close together, as a stencil's do, share one outline and one arrow.
void drawArrowsBetween(const Canvas& canvas, const std::vector<const Passage*>& passages) {
    const View& source = *passages.front()->from.view;
    const View& target = *passages.front()->to.view;
    const std::vector<Obstacle> obstacles = canvas.obstaclesBetween(source, target);
    std::set<Place> cells;
    std::set<Place> made;
    Region from;
    Region to;
    for (const Passage* passage : passages) {
        cells.insert(passage->from.place);
        made.insert(passage->to.place);
        from.add(passage->from.place);
        to.add(passage->to.place);
    }
    const auto area = static_cast<std::size_t>(countOf(from.size));
    if (cells.size() > 1 && 9 * cells.size() >= 4 * area && &source != &target) {
        if (9 * cells.size() >= 8 * area) {
            canvas.box(source.rectOf(from), source.panel->isLegible ? 5 : 1, {},
                       {Role::Read, source.panel->isLegible ? 3.0 : 2.0});
        }
        const bool isSolid = to.size[Deep] == 1 && std::ssize(made) == countOf(to.size);
        const Region end = isSolid ? to : Region{passages.back()->to.place, {1, 1, 1}};
        drawArrow(canvas, routeBetween(endOf(source, from), endOf(target, end), obstacles), *passages.back());
        return;
    }
    const std::size_t count = std::min(passages.size(), mostArrowsFromPanel);
    for (const Passage* passage : std::span(passages).last(count)) {
        const QPolygonF route = routeBetween(endOf(source, {passage->from.place, {1, 1, 1}}),
                                             endOf(target, {passage->to.place, {1, 1, 1}}), obstacles);
        drawArrow(canvas, route, *passage);
        if (!passage->isCopy && !canvas.moment.withheld) {
            drawOperand(canvas, *passage, route);
        }
    }
}

template <class Wanted>
std::map<PanelPair, std::vector<const Passage*>> byPanels(const Canvas& canvas, Wanted wanted) {
    std::map<PanelPair, std::vector<const Passage*>> sorted;
    for (const Passage& passage : canvas.passages) {
        if (wanted(passage)) {
            sorted[{passage.from.view, passage.from.place[Deep], passage.to.view}].push_back(&passage);
        }
    }
    return sorted;
}

} // namespace

void drawBlocks(const Canvas& canvas) {
    for (const auto& [panels, block] :
         byPanels(canvas, [&](const Passage& passage) { return passage.isCopy && !canvas.moment.withheld; })) {
        drawBlock(canvas, block);
    }
}

void drawArrows(const Canvas& canvas) {
    for (const auto& [panels, passages] : byPanels(canvas, [](const Passage& passage) {
             return passage.isOwn && passage.from.view->hasCells() && passage.to.view->hasCells();
         })) {
        drawArrowsBetween(canvas, passages);
    }
}

} // namespace lanescope::diagram::grid
