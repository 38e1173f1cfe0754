#include "ui/figure/overview/overview_layout.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

constexpr std::size_t mostMaps = 4;
constexpr double largestRestingTile = 44;
constexpr double mapSpacing = 10;
/// Zooming in on a tile of this size opens its group.
constexpr double largestTile = 130;

/// Stacks the maps at zoom 1, from the origin.
std::vector<GroupMap> stackMaps(const Recording& recording, PassIndex current, QSizeF room) {
    const std::size_t count = std::min(mostMaps, recording.passes.size());
    const std::size_t first = std::min(std::max<std::size_t>(current.value, 1) - 1, recording.passes.size() - count);
    std::vector<GroupMap> maps;
    double wanted = 0;
    for (PassIndex pass(first); pass.value < first + count; ++pass) {
        const GroupGrid grid(recording.plan.passes[pass].range);
        const QSizeF tiles(static_cast<double>(grid.columns), static_cast<double>(grid.rows));
        const double share = pass == current ? 1 : 0.3;
        const QSizeF limit = (tiles * largestRestingTile).boundedTo({room.width(), share * room.height()});
        maps.push_back({pass, grid, {QPointF(), tiles.scaled(limit, Qt::KeepAspectRatio)}});
        wanted += maps.back().rect.height();
    }
    const double available = room.height() - static_cast<double>(count) * (mapTitleHeight + mapSpacing);
    const double shrink = std::clamp(available / wanted, 0.05, 1.0);
    double y = 0;
    for (GroupMap& map : maps) {
        map.rect = {QPointF(0, y + mapTitleHeight), map.rect.size() * shrink};
        y = map.rect.bottom() + mapSpacing;
    }
    return maps;
}

} // namespace

QRectF GroupMap::tileOf(GroupIndex group) const {
    const auto [column, row] = grid.placeOf(group);
    const double size = tileSize();
    return {rect.left() + static_cast<double>(column) * size, rect.top() + static_cast<double>(row) * size, size, size};
}

OverviewLayout::OverviewLayout(const Scene& scene, const Moment& moment, const QRectF& area)
    : Layout(scene, moment, area) {
    setCamera({});
}

const GroupMap& OverviewLayout::currentMap() const {
    return *std::ranges::find(m_maps, m_moment.position.pass, &GroupMap::pass);
}

GroupIndex OverviewLayout::firstTracedGroup() const {
    const std::vector<GroupIndex>& traced = m_scene.flow(m_moment.position.pass).groups;
    return traced.empty() ? GroupIndex() : traced.front();
}

void OverviewLayout::setMoment(const Moment& moment) {
    if (std::exchange(m_moment, moment).position.pass != moment.position.pass) {
        setCamera({});
    }
}

void OverviewLayout::setCamera(Camera camera) {
    const double factor = std::max(camera.zoom.value_or(1), 1.0);
    m_camera = {factor, std::clamp(camera.pan, 0.0, m_area.width() * (factor - 1)),
                std::clamp(camera.scroll, 0.0, m_area.height() * (factor - 1))};
    m_maps = stackMaps(m_scene.recording(), m_moment.position.pass, m_area.size());
    const QPointF origin = m_area.topLeft() - QPointF(m_camera.pan, m_camera.scroll);
    for (GroupMap& map : m_maps) {
        map.rect = {origin + map.rect.topLeft() * factor, map.rect.size() * factor};
    }
}

std::optional<GroupPlace> OverviewLayout::groupAt(QPointF point) const {
    for (const GroupMap& map : m_maps) {
        if (m_area.contains(point) && map.rect.contains(point)) {
            const QPointF tile = (point - map.rect.topLeft()) / map.tileSize();
            const auto group = map.grid.groupAt(static_cast<std::size_t>(tile.x()), static_cast<std::size_t>(tile.y()));
            return group ? std::optional(GroupPlace(map.pass, *group)) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<GroupPlace> OverviewLayout::groupToOpen(QPointF point) const {
    const auto isLarge = [](const GroupMap& map) { return map.tileSize() >= largestTile; };
    if (const auto place = groupAt(point);
        place && isLarge(*std::ranges::find(m_maps, place->first, &GroupMap::pass))) {
        return place;
    }
    return std::ranges::all_of(m_maps, isLarge) ? std::optional(GroupPlace(m_moment.position.pass, firstTracedGroup()))
                                                : std::nullopt;
}

void OverviewLayout::closeInOn(GroupIndex group, QPointF point) {
    setCamera({});
    const double factor = 0.8 * largestTile / currentMap().tileSize();
    const QPointF shift =
        (currentMap().tileOf(group).center() - m_area.topLeft()) * factor - (point - m_area.topLeft());
    setCamera({factor, shift.x(), shift.y()});
}

void OverviewLayout::zoom(double factor, QPointF around) {
    const QPointF fixed = around - m_area.topLeft();
    const QPointF shift = (QPointF(m_camera.pan, m_camera.scroll) + fixed) * factor - fixed;
    setCamera({m_camera.zoom.value_or(1) * factor, shift.x(), shift.y()});
}

QPointF OverviewLayout::zoomCentre() const {
    const QPointF tile = currentMap().tileOf(firstTracedGroup()).center();
    return m_area.contains(tile) ? tile : m_area.center();
}

void OverviewLayout::drag(QPointF distance) {
    setCamera({m_camera.zoom, m_camera.pan - distance.x(), m_camera.scroll - distance.y()});
}

} // namespace lanescope::diagram
