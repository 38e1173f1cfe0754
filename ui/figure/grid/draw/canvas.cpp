#include "ui/figure/grid/draw/canvas.h"

#include "core/analysis/inquiry/inquiry.h"
#include "ui/figure/flow/value_text.h"
#include "ui/figure/grid/grid_layout.h"

#include <cmath>

namespace lanescope::diagram {
namespace grid {
namespace {

/// More copies than this, in a loop that is taken whole, do not travel.
constexpr std::size_t mostPassages = 4096;

} // namespace

Canvas::Canvas(const Brush& brush, const Tableau& shown, const QRectF& area)
    : Brush(brush), tableau(shown), flow(shown.flow), board(shown.board), moment(shown.moment), plot(area),
      lighting(shown.scene.lighting(moment, flow.pass)) {
    if (moment.position.step == tableau.firstOnShow) {
        turns = shown.scene.costMarks(moment.position, moment.cost).turns;
    }
    for (const View& view : tableau.views) {
        readCells(view);
        m_labels.push_back(makeLabel(*this, view));
        m_deeds.emplace_back(view.hasCells() ? countOf(view.window.size) : 0);
        Shading shading = view.sheet->shading;
        if (!view.panel->isLegible && shading.low == shading.high) {
            shading = {.low = HUGE_VAL, .high = -HUGE_VAL};
            forEachCell(view, [&](const Spot&, const Value&, const Content& content) {
                if (const double number = magnitudeOf(view.sheet->type, content.bytes);
                    std::isfinite(number) && !content.bytes.empty()) {
                    shading = {.low = std::min(shading.low, number), .high = std::max(shading.high, number)};
                }
            });
        }
        m_shadings.push_back(shading);
    }
    for (const Action& action : tableau.actions()) {
        markDeeds(action);
        findPassages(action);
    }
    const bool follows = lighting != nullptr && moment.inquiry->workItem() != nullptr && tableau.endOnShow.value > 0;
    const DependencyIndex end = follows ? tableau.actions().back().endDependency : DependencyIndex();
    for (DependencyIndex index; index < end; ++index) {
        if (lighting->dependencies[index] != Relation::None) {
            m_fetched.push_back(flow.dependencies[index].from);
        }
    }
    std::ranges::sort(m_fetched);
}

void Canvas::readCells(const View& view) {
    const std::size_t count = view.hasCells() ? countOf(view.window.size) : 0;
    const std::size_t size = view.sheet->type.bytes;
    std::vector<Cell>& cells = m_cells.emplace_back();
    const std::span<std::byte> bytes = m_bytes.emplace_back(count * size);
    cells.reserve(count);
    for (std::size_t number = 0; number < count; ++number) {
        const Place place = view.window.at(static_cast<int>(number));
        if (const std::optional<Value> element = board.elementAt(flow, *view.sheet, place)) {
            Content content = tableau.contentOf(*view.sheet, *element, tableau.endOnShow);
            std::ranges::copy(content.bytes, bytes.subspan(number * size).begin());
            content.bytes = bytes.subspan(number * size, content.bytes.size());
            cells.push_back({{&view, place}, *element, content});
        }
    }
}

std::uint32_t Canvas::turnOf(EventIndex event) const {
    const Event& done = tableau.trace.events[event];
    return turns.count() == 1 ? 0 : turns.of(flow.slotOf(done) * flow.groupSize + done.item.value);
}

QRectF Canvas::cardRect() const {
    QRectF card = tableau.arrangement.card;
    if (!tableau.arrangement.hasStrips) {
        card.setSize(card.size().boundedTo({340, 126}));
        card.moveCenter(tableau.arrangement.card.center());
    }
    return card;
}

const Step* Canvas::barrier() const {
    const Step* step =
        moment.position.step == tableau.firstOnShow ? &tableau.trace.steps[tableau.firstOnShow] : nullptr;
    return step != nullptr && step->kind == Step::Kind::Barrier ? step : nullptr;
}

std::vector<Obstacle> Canvas::obstaclesBetween(const View& one, const View& other) const {
    // A line over words hides more than one over cells, and a label is so low that it is soon crossed.
    constexpr double weightOfWords = 10;
    constexpr double weightOfLabel = 20;
    std::vector<Obstacle> obstacles{{cardRect(), weightOfWords},
                                    {tableau.arrangement.counts, weightOfWords},
                                    {frameNameRect(*this), weightOfLabel}};
    for (const View& view : tableau.views) {
        obstacles.push_back({labelOf(view).rect.adjusted(-3, -1, 3, 1), weightOfLabel});
        if (&view != &one && &view != &other) {
            obstacles.push_back({view.panel->rect});
        }
    }
    return obstacles;
}

Relation Canvas::relationOf(std::optional<ValueIndex> value) const {
    if (!value || lighting == nullptr) {
        return Relation::None;
    }
    return std::max(lighting->values[*value],
                    std::ranges::binary_search(m_fetched, *value) ? Relation::Behind : Relation::None);
}

void Canvas::markDeeds(const Action& action) {
    std::optional<ValueIndex> latest;
    const auto mark = [&](const Access& access, bool Deeds::*deed, bool Deeds::*own) {
        // Many work-items in a row may read one value.
        const bool isOwn = tableau.isOfItem(access.event);
        if (!tableau.isOfGroup(access.event) || (std::exchange(latest, access.value) == access.value && !isOwn)) {
            return;
        }
        const auto spot = tableau.spotOf(flow.values[access.value]);
        if (spot && spot->view->hasCells()) {
            Deeds& deeds = m_deeds[numberOf(*spot->view)][spot->view->window.numberOf(spot->place)];
            deeds.*deed = true;
            deeds.*own |= isOwn;
            deeds.strays |= flow.values[access.value].strays();
        }
    };
    for (const Reading& read : action.readings) {
        mark(read, &Deeds::isRead, &Deeds::isOwnRead);
    }
    latest.reset();
    for (const Access& write : action.writes) {
        mark(write, &Deeds::isWritten, &Deeds::isOwnWritten);
    }
}

void Canvas::findPassages(const Action& action) {
    for (DependencyIndex index = action.firstDependency; index < action.endDependency; ++index) {
        const Dependency& dependency = flow.dependencies[index];
        const Value& made = flow.values[dependency.to];
        if (made.operation && made.event && !tableau.isOfItem(dependency.load.value_or(*made.event)) &&
            board.sheets[made.memory].space == Space::Private) {
            continue;
        }
        // Of a value that many write, only a load or a variable tells whose part this is.
        const Value& used = flow.values[dependency.from];
        const bool isVariable = board.sheets[used.memory].space == Space::Private && used.event;
        const EventIndex doer = dependency.load.value_or(isVariable ? *used.event : made.event.value());
        const bool copies = isCopy(flow, dependency);
        const bool isOwn = tableau.isOfItem(doer);
        if (!isOwn && (!copies || !tableau.isOfGroup(doer) || passages.size() >= mostPassages)) {
            continue;
        }
        const std::optional<Spot> from = tableau.spotOf(used);
        const std::optional<Spot> to = tableau.spotOf(made);
        if (from && to && from != to && (from->view->hasCells() || to->view->hasCells())) {
            passages.push_back({*from, *to, &dependency, copies, isOwn, turnOf(doer)});
        }
    }
}

} // namespace grid

void GridLayout::draw(const Brush& given) const {
    const Brush brush = given.speaking(m_scene.recording().program->language);
    const grid::Canvas canvas(brush, *m_tableau, plot());
    const QRectF clip = plot().adjusted(-4, 0, 4, 4);
    brush.beginLayer(clip);
    grid::drawFrame(canvas);
    grid::drawPanels(canvas);
    grid::drawTies(canvas);
    grid::drawLabels(canvas);
    grid::drawCounts(canvas);

    brush.beginLayer(clip, true);
    grid::drawCard(canvas);
    grid::drawBlocks(canvas);
    grid::drawArrivals(canvas);
    grid::drawOutlines(canvas);
    grid::drawLitCells(canvas);
    grid::drawArrows(canvas);
    grid::drawCosts(canvas);
    if (const std::optional<Hit> hit = marked()) {
        drawKeyMark(brush, hit->rect);
    }
    if (m_moment.finding) {
        grid::drawFinding(canvas, m_scene.recording().findings[*m_moment.finding]);
    }
    if (hasWarpStrip()) {
        const QRectF strip(plot().bottomLeft(), m_area.bottomRight());
        brush.beginLayer(strip.adjusted(0, 0, 2, 2), true);
        grid::drawWarpStrip(canvas, strip);
    }
}

} // namespace lanescope::diagram
