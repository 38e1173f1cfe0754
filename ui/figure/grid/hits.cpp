// How the pointer and the keys find the cells of a GridLayout.
#include "ui/figure/grid/grid_layout.h"

namespace lanescope::diagram {

std::optional<grid::Spot> GridLayout::spotAt(QPoint place) const {
    const std::vector<grid::View>& views = m_tableau->views;
    const grid::View* view = place.x() >= 0 && place.x() < std::ssize(views) ? &views[place.x()] : nullptr;
    return view != nullptr && view->hasCells() && place.y() >= 0 && place.y() < grid::countOf(view->window.size)
               ? std::optional(grid::Spot{view, view->window.at(place.y())})
               : std::nullopt;
}

QPoint GridLayout::placeOf(const grid::Spot& spot) const {
    return {static_cast<int>(spot.view - m_tableau->views.data()), spot.view->window.numberOf(spot.place)};
}

std::optional<Hit> GridLayout::hitIn(const grid::Spot& spot) const {
    const grid::Tableau& tableau = *m_tableau;
    const grid::Sheet& sheet = *spot.view->sheet;
    std::optional<Value> element = tableau.board.elementAt(tableau.flow, sheet, spot.place);
    const grid::Content content = element ? tableau.contentOf(sheet, *element, tableau.endOnShow) : grid::Content();
    if (!element || (content.bytes.empty() && sheet.isShared() && sheet.firstWrite)) {
        return std::nullopt;
    }
    Hit hit{&tableau.flow, {}, spot.rect(), placeOf(spot), spot.view->panel->isLegible, !content.isFinal};
    if (const std::optional<ValueIndex> value = tableau.valueOf(*element, content)) {
        hit.index = *value;
        return hit;
    }
    DataFlow& spare = m_scene.spareFlow(tableau.flow.pass);
    const PassRecord& record = tableau.recording.passes[spare.pass];
    hit.flow = &spare;
    if (!content.writer) {
        element->memory = StorageIndex(element->memory.value + (content.isFinal ? tableau.flow.memories.size() : 0));
        hit.index = spare.older(record, *element);
        return hit;
    }
    // It holds an index or a constant, which the flow leaves out.
    element->origin = Value::Origin::Written;
    element->content = Value::Content::Known;
    element->event = content.writer;
    element->step = tableau.trace.events[*content.writer].step;
    hit.index = spare.add(record, *element);
    std::ranges::copy(content.bytes.first(hit.memory().element.bytes), &spare.bytes[hit.value().firstByte]);
    return hit;
}

std::optional<Hit> GridLayout::hitAt(QPointF point) const {
    for (const grid::View& view : m_tableau->views) {
        if (const auto place = view.hasCells() && plot().contains(point) ? view.placeAt(point) : std::nullopt) {
            return hitIn({&view, *place});
        }
    }
    return std::nullopt;
}

std::optional<GroupPlace> GridLayout::groupToPickAt(QPointF point) const {
    for (const grid::View& view : m_tableau->views) {
        const bool showsBuffer = view.sheet->space == Space::Global && view.panel->kind != grid::Panel::Kind::Lens;
        const auto place = showsBuffer && plot().contains(point) ? view.placeAt(point) : std::nullopt;
        if (place && grid::Region{{}, view.sheet->extent}.contains(*place)) {
            return GroupPlace(m_moment.position.pass, m_tableau->board.groupAt(m_tableau->range, *view.sheet, *place));
        }
    }
    return std::nullopt;
}

std::vector<Hit> GridLayout::hitsOf(const ValueChoice& chosen) const {
    const grid::Tableau& tableau = *m_tableau;
    std::vector<Hit> hits;
    for (const ValueIndex value : chosen(tableau.flow.pass)) {
        const std::optional<grid::Spot> spot = tableau.spotOf(tableau.flow.values[value]);
        const auto hit = spot && spot->view->hasCells() ? hitIn(*spot) : std::nullopt;
        if (hit && hit->flow == &tableau.flow && hit->index == value && plot().intersects(hit->rect)) {
            hits.push_back(*hit);
        }
    }
    return hits;
}

std::vector<Hit> GridLayout::hits() const {
    std::vector<Hit> all;
    for (const grid::View& view : m_tableau->views) {
        for (int number = 0; view.hasCells() && number < grid::countOf(view.window.size); ++number) {
            if (const auto hit = hitIn({&view, view.window.at(number)}); hit && plot().intersects(hit->rect)) {
                all.push_back(*hit);
            }
        }
    }
    return all;
}

std::optional<Hit> GridLayout::marked() const {
    const std::optional<grid::Spot> spot = m_moment.mark ? spotAt(*m_moment.mark) : std::nullopt;
    return spot ? hitIn(*spot) : std::nullopt;
}

/// It starts on what the work-item in focus writes, or else at the top left. It goes to the nearest cell that way.
std::optional<QPoint> GridLayout::nextMark(std::optional<QPoint> direction) const {
    const grid::Tableau& tableau = *m_tableau;
    for (const Action& action : direction ? std::span<const Action>() : tableau.actions()) {
        for (const Access& write : action.writes) {
            const auto spot =
                tableau.isOfItem(write.event) ? tableau.spotOf(tableau.flow.values[write.value]) : std::nullopt;
            if (spot && spot->view->hasCells() && hitIn(*spot)) {
                return placeOf(*spot);
            }
        }
    }
    const std::optional<grid::Spot> from = direction && m_moment.mark ? spotAt(*m_moment.mark) : std::nullopt;
    const QPointF start = from ? from->rect().center() : m_origin;
    const QPointF way = from ? QPointF(*direction) : QPointF(1, 0);
    std::vector<std::pair<double, grid::Spot>> ahead;
    for (const grid::View& view : tableau.views) {
        for (int number = 0; view.hasCells() && number < grid::countOf(view.window.size); ++number) {
            const grid::Spot spot{&view, view.window.at(number)};
            const QPointF distance = spot.rect().center() - start;
            if (const double along = QPointF::dotProduct(distance, way); along > 0.5) {
                ahead.emplace_back(along + 3 * (distance - along * way).manhattanLength(), spot);
            }
        }
    }
    std::ranges::sort(ahead);
    const auto found = std::ranges::find_if(ahead, [&](const auto& each) { return hitIn(each.second).has_value(); });
    return found != ahead.end() ? placeOf(found->second) : from ? m_moment.mark : std::nullopt;
}

} // namespace lanescope::diagram
