// Costs, lineage and findings on the cells of the grid.
#include "ui/figure/grid/draw/canvas.h"
#include "ui/figure/marks/cost_tags.h"
#include "ui/figure/marks/lanes.h"
#include "ui/figure/marks/witnesses.h"

namespace lanescope::diagram::grid {
namespace {

constexpr double sameRunGap = 4;

void drawTints(const Canvas& canvas) {
    for (const View& view : canvas.tableau.views) {
        canvas.forEachCell(view, [&](const Spot& spot, const Value& element, const Content&) {
            if (const Colour tint = tintOf(canvas.flow, element, canvas.moment.cost)) {
                canvas.add(Box{
                    spot.rect(), view.panel->isLegible ? cornerOf(spot.rect()) : 0, tint, {}, !view.panel->isLegible});
            }
        });
    }
}

/// One for each cell that the last step touches. A costly one wins.
std::map<Spot, CostMark> costMarksOf(const Canvas& canvas) {
    const Tableau& tableau = canvas.tableau;
    const Action& action = tableau.actions().back();
    const CostMarks& marks = tableau.scene.costMarks(canvas.moment.position, canvas.moment.cost);
    std::map<Spot, CostMark> placed;
    const auto place = [&](const Access& access) {
        const auto mark =
            tableau.isOfGroup(access.event) ? marks.accesses.find({access.event, access.value}) : marks.accesses.end();
        const auto spot =
            mark != marks.accesses.end() ? tableau.spotOf(canvas.flow.values[access.value]) : std::nullopt;
        if (spot && spot->view->hasCells() && !placed[*spot].isCostly) {
            placed[*spot] = mark->second;
        }
    };
    std::ranges::for_each(action.writes, place);
    // Warps and atomics are about who does the work, which the written cells tell.
    if (dividesMemory(canvas.moment.cost) || placed.empty()) {
        std::ranges::for_each(action.readings, place);
    }
    return placed;
}

/// Neighbours in a row that are marked alike, as a sector's cells are, share one tag.
std::vector<CostTag> joinedTags(std::vector<CostTag> tags) {
    std::ranges::sort(tags, {}, [](const CostTag& tag) { return std::pair(tag.height, tag.cell.left()); });
    std::vector<CostTag> joined;
    for (const CostTag& tag : tags) {
        if (CostTag* last = joined.empty() ? nullptr : &joined.back();
            last != nullptr && last->height == tag.height && last->mark.number == tag.mark.number &&
            last->mark.isCostly == tag.mark.isCostly && tag.cell.left() - last->cell.right() < sameRunGap) {
            last->cell |= tag.cell;
        } else {
            joined.push_back(tag);
        }
    }
    return joined;
}

/// For an event with no cell: one of its work-item's variables, or else the card.
QRectF itemRect(const Canvas& canvas, const Event& event) {
    for (const View& view : canvas.tableau.views) {
        if (view.sheet->space == Space::Private) {
            const StorageIndex memory = view.sheet->memory;
            if (const auto spot = canvas.tableau.spotOf({memory, canvas.flow.ownerOf(memory, event)})) {
                return spot->rect();
            }
        }
    }
    return frameNameRect(canvas);
}

} // namespace

void drawCosts(const Canvas& canvas) {
    const CostView& cost = canvas.moment.cost;
    if (dividesMemory(cost)) {
        drawTints(canvas);
    }
    if (cost.overlay == CostView::Overlay::None || !canvas.moment.position.step || canvas.moment.withheld) {
        return;
    }
    std::map<const View*, std::vector<CostTag>> tags;
    for (const auto& [spot, mark] : costMarksOf(canvas)) {
        tags[spot.view].push_back({mark, spot.rect(), spot.rect().bottom() - 2});
    }
    for (const auto& [view, own] : tags) {
        // A tag across several cells cannot sit in the corner that a number leaves free.
        const bool joins = cost.overlay == CostView::Overlay::Sectors;
        const double leastHeightForTags = joins ? 38 : 30;
        const std::vector<CostTag> joined = joins ? joinedTags(own) : own;
        const QRectF narrowest = std::ranges::min(joined, {}, [](const CostTag& tag) { return tag.cell.width(); }).cell;
        const bool hasRoom = view->panel->pitch.height() >= leastHeightForTags;
        if (hasRoom && drawCostTags(canvas, joined, cost.overlay, narrowest.width() + 3)) {
            continue;
        }
        // What is costly is thicker, so that it does not rest on colour.
        for (const auto& [mark, cell, height] : own) {
            const double thickness =
                std::min(4.0, cell.height() * (view->panel->isLegible ? 0.14 : 0.45)) / (mark.isCostly ? 1 : 2);
            canvas.box({cell.left(), cell.bottom() - thickness, cell.width(), thickness}, 0, colourOf(mark));
        }
    }
}

void drawWarpStrip(const Canvas& canvas, const QRectF& strip) {
    constexpr double labelWidth = 92;
    constexpr double widestLane = 34;
    const Moment& moment = canvas.moment;
    // A small group's warps stay together, under the middle of the picture.
    const double width = std::min(strip.width(), labelWidth + widestLane * static_cast<double>(canvas.flow.groupSize));
    const QRectF used(strip.center().x() - width / 2, strip.top(), width, strip.height());
    drawWarpsLabel(canvas, {used.topLeft(), QSizeF(labelWidth, used.height())}, moment.cost);
    // What the step costs would give away what the class is to guess.
    const CostMarks none;
    drawWarps(canvas, used.adjusted(labelWidth, 0, 0, 0), canvas.flow, canvas.board.slot,
              moment.withheld ? none : canvas.tableau.scene.costMarks(moment.position, moment.cost), moment.cost);
}

void drawLitCells(const Canvas& canvas) {
    std::vector<std::pair<Relation, Spot>> lit;
    for (const View& view : canvas.lighting != nullptr ? std::span(canvas.tableau.views) : std::span<const View>()) {
        canvas.forEachCell(view, [&](const Spot& spot, const Value& element, const Content& content) {
            if (const Relation relation = canvas.relationOf(canvas.tableau.valueOf(element, content));
                relation != Relation::None) {
                lit.emplace_back(relation, spot);
            }
        });
    }
    // A buffer's pixels are lit as its cells would be.
    for (const View& view : canvas.tableau.views) {
        const StorageIndex memory = view.sheet->memory;
        if (canvas.lighting == nullptr || view.hasCells() || memory >= canvas.flow.olderValues.endKey()) {
            continue;
        }
        for (const auto& [key, value] : canvas.flow.olderValues[memory]) {
            const Relation relation = canvas.relationOf(value);
            const Place place = view.sheet->plain(canvas.board.placeOf(canvas.flow, canvas.flow.values[value]));
            if (relation != Relation::None && view.window.contains(place)) {
                lit.emplace_back(relation, Spot{&view, place});
            }
        }
    }
    // The subject goes last, so that no neighbour covers it.
    std::ranges::sort(lit);
    for (const auto& [relation, spot] : lit) {
        const QRectF rect = spot.rect();
        drawLitCell(canvas, {rect.topLeft(), rect.size().expandedTo({1.5, 1.5})}, relation,
                    spot.view->panel->isLegible);
    }
}

void drawFinding(const Canvas& canvas, const Finding& finding) {
    const Tableau& tableau = canvas.tableau;
    const DataFlow& flow = canvas.flow;
    std::vector<WitnessMark> marks;
    for (const EventIndex index : tableau.scene.witnesses(canvas.moment, flow.pass)) {
        const Event& event = tableau.trace.events[index];
        const std::optional<ValueIndex> value = flow.valueOf(index, event.step);
        const std::optional<Spot> spot = value ? tableau.spotOf(flow.values[*value]) : std::nullopt;
        const QRectF rect = spot ? spot->rect() : itemRect(canvas, event);
        marks.push_back({{rect.topLeft(), rect.size().expandedTo({2, 2})},
                         witnessText(tableau.recording, finding, event),
                         tableau.program.sites[event.site].kind == SiteKind::Load});
    }
    for (const Value& value :
         finding.kind == FindingKind::DroppedInput ? std::span(flow.values) : std::span<const Value>()) {
        if (const auto spot =
                isDroppedBy(tableau.recording.plan, finding, flow, value) ? tableau.spotOf(value) : std::nullopt) {
            marks.push_back({spot->rect(), {}});
        }
    }
    std::vector<QRectF> words{frameNameRect(canvas), tableau.arrangement.card};
    std::vector<QRectF> numbers;
    for (const View& view : tableau.views) {
        words.push_back(canvas.labelOf(view).rect);
        canvas.forEachCell(view, [&](const Spot& spot, const Value&, const Content& content) {
            if (view.panel->isLegible && !content.bytes.empty()) {
                numbers.push_back(spot.rect().adjusted(3, 3, -3, -3));
            }
        });
    }
    drawWitnesses(canvas, finding, std::move(marks), canvas.plot, std::move(words), numbers);
}

} // namespace lanescope::diagram::grid
