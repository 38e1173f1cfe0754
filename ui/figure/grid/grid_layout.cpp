#include "ui/figure/grid/grid_layout.h"

#include "ui/figure/grid/crew.h"
#include "ui/figure/marks/lanes.h"

#include <QLineF>

namespace lanescope::diagram {
namespace {

/// Zooming in stops once the smallest cells are this tall.
constexpr double tallestCell = 56;
/// A figure that is exported grows by up to this much, if its numbers can then be read.
constexpr double mostFigureGrowth = 1.5;

/// The one zoom that there is below 1.
constexpr double groupZoom = 0.5;

bool leavesNothingOut(const grid::Arrangement& closeUp, const grid::Board& board) {
    return std::ranges::all_of(closeUp.panels,
                               [&](const grid::Panel& panel) {
                                   const grid::Place& used = board.sheets[panel.memories.front()].footprint.size;
                                   return panel.kind != grid::Panel::Kind::Lens ||
                                          grid::boundedTo(used, panel.size) == used;
                               }) &&
           closeUp.crew == board.items.extent();
}

} // namespace

GridLayout::GridLayout(const Scene& scene, const Moment& moment, const QRectF& area)
    : ValueLayout(scene, moment, area) {
    setCamera({});
}

void GridLayout::setMoment(const Moment& moment) {
    m_moment = moment;
    setCamera(m_camera);
}

bool GridLayout::hasWarpStrip() const {
    return hasRoomForWarps(m_moment.cost, m_area);
}

QRectF GridLayout::plot() const {
    return m_area.adjusted(0, 0, 0, hasWarpStrip() ? -warpStripHeight : 0);
}

void GridLayout::setCamera(Camera camera) {
    const grid::Board& board = m_scene.board(m_moment);
    if (const std::pair wanted(&board, plot().size()); std::exchange(m_arranged, wanted) != wanted) {
        const DataFlow& flow = m_scene.flow(m_moment.position.pass);
        m_group = grid::arrange(board, flow, plot().size());
        m_closeUp = m_group(1).isLegible() ? nullptr : grid::arrangeCloseUp(board, flow, plot().size());
        if (m_closeUp && leavesNothingOut(m_closeUp(1), board)) {
            m_group = std::exchange(m_closeUp, nullptr);
        }
    }
    const bool showsGroup = m_closeUp && camera.zoom.value_or(1) < 1;
    const double zoom = std::max(camera.zoom.value_or(1), 1.0);
    m_arrangement = (m_closeUp && !showsGroup ? m_closeUp : m_group)(zoom);
    const QSizeF spare = plot().size() - m_arrangement.size;
    m_camera = {showsGroup     ? groupZoom
                : zoom > 1.001 ? std::optional(zoom)
                               : std::nullopt,
                std::clamp(camera.pan, 0.0, std::max(0.0, -spare.width())),
                std::clamp(camera.scroll, 0.0, std::max(0.0, -spare.height()))};
    m_origin = plot().topLeft() + QPointF(std::max(0.0, spare.width() / 2) - m_camera.pan,
                                          std::max(0.0, spare.height() / 2) - m_camera.scroll);
    m_arrangement.translate(m_origin);
    m_tableau.emplace(m_scene, m_moment, m_arrangement);
}

std::optional<GroupPlace> GridLayout::groupAt(QPointF /*point*/) const {
    return GroupPlace(m_moment.position.pass, m_tableau->board.group);
}

bool GridLayout::canZoom(double factor) const {
    const auto isSmall = [](const grid::Panel& panel) {
        return panel.kind != grid::Panel::Kind::Image && panel.pitch.height() < tallestCell;
    };
    if (factor < 1) {
        return !isZoomedOut() && (m_camera.zoom || m_closeUp);
    }
    return isZoomedOut() || std::ranges::any_of(m_arrangement.panels, isSmall);
}

/// Only cells grow, so the point is held by its place in the nearest panel.
void GridLayout::zoom(double factor, QPointF around) {
    // The picture stops at rest on the way, and the panels on either side of that are not the same.
    if (isZoomedOut() || m_camera.zoom.value_or(1) * factor < 1) {
        setCamera({m_camera.zoom ? std::nullopt : std::optional(groupZoom)});
        return;
    }
    const std::vector<grid::Panel>& panels = m_arrangement.panels;
    const auto nearest = std::ranges::min_element(panels, {},
                                                  [&](const grid::Panel& panel) {
                                                      return std::pair(!panel.rect.contains(around),
                                                                       QLineF(panel.rect.center(), around).length());
                                                  }) -
                         panels.begin();
    if (panels.empty()) {
        return;
    }
    const QRectF before = panels[nearest].rect;
    setCamera({m_camera.zoom.value_or(1) * factor, m_camera.pan, m_camera.scroll});
    const QRectF after = panels[nearest].rect;
    const QPointF within = around - before.topLeft();
    drag(around - after.topLeft() -
         QPointF(within.x() * after.width() / before.width(), within.y() * after.height() / before.height()));
}

QPointF GridLayout::zoomCentre() const {
    const std::optional<QPoint> place = m_camera.zoom ? std::nullopt : nextMark({});
    return place ? spotAt(*place).value().rect().center() : plot().center();
}

void GridLayout::drag(QPointF distance) {
    setCamera({m_camera.zoom, m_camera.pan - distance.x(), m_camera.scroll - distance.y()});
}

bool GridLayout::fits() const {
    return !m_camera.zoom && !m_closeUp && m_arrangement.isLegible();
}

std::pair<QSizeF, double> GridLayout::wholeSize(double tallest) const {
    const DataFlow& flow = m_tableau->flow;
    const bool isWhole = std::ranges::all_of(
        m_group(1).panels, [](const grid::Panel& panel) { return panel.kind == grid::Panel::Kind::Whole; });
    const QSizeF strip(0, m_area.height() - plot().height());
    for (int eighths = 8; isWhole && eighths <= 8 * mostFigureGrowth && m_area.height() * eighths / 8 <= tallest;
         ++eighths) {
        const QSizeF room = m_area.size() * eighths / 8;
        if (grid::arrange(m_tableau->board, flow, room - strip)(1).isLegible()) {
            return {room, room.height()};
        }
    }
    return {m_area.size(), m_area.height()};
}

void GridLayout::show(const std::optional<grid::Spot>& spot) {
    if (spot && !plot().contains(spot->rect())) {
        drag(plot().center() - spot->rect().center());
    }
}

void GridLayout::showPlace(QPoint place) {
    constexpr double zoomStep = 1.15;
    for (auto spot = spotAt(place); spot && !spot->view->panel->isLegible && !m_closeUp && canZoom(zoomStep);
         spot = spotAt(place)) {
        zoom(zoomStep, spot->rect().center());
    }
    show(spotAt(place));
}

/// It does not enlarge the cells, which would push the words out of sight.
std::optional<ItemIndex> GridLayout::closeInOn(QPoint place) {
    const std::optional<grid::Spot> spot = spotAt(place);
    if (!spot || !isZoomedOut()) {
        return std::nullopt;
    }
    const grid::Sheet& sheet = *spot->view->sheet;
    const ItemIndex item = grid::itemAtWork(m_tableau->board, sheet, sheet.wrapped(spot->place));
    setCamera({});
    return item;
}

/// The moment says which group is in focus.
void GridLayout::showGroup(GroupIndex /*group*/) {
    setCamera({});
}

void GridLayout::showEvent(EventIndex index, const Event& event) {
    if (const std::optional<ValueIndex> value = m_tableau->flow.valueOf(index, event.step)) {
        showValue(*value);
    }
}

void GridLayout::showValue(ValueIndex value) {
    show(m_tableau->spotOf(m_tableau->flow.values[value]));
}

} // namespace lanescope::diagram
