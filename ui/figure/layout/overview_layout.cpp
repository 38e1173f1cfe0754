#include "ui/figure/layout/overview_layout.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

constexpr std::size_t mostMaps = 4;
constexpr double largestRestingTile = 44;
constexpr double mapSpacing = 10;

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

std::optional<GroupIndex> GroupMap::groupAt(QPointF point) const {
    if (!rect.contains(point)) {
        return std::nullopt;
    }
    const QPointF tile = (point - rect.topLeft()) / tileSize();
    return grid.groupAt(static_cast<std::size_t>(tile.x()), static_cast<std::size_t>(tile.y()));
}

const GroupMap* OverviewLayout::mapAt(QPointF point) const {
    const auto found = std::ranges::find_if(maps, [&](const GroupMap& map) { return map.rect.contains(point); });
    return found == maps.end() || !area.contains(point) ? nullptr : &*found;
}

OverviewLayout layOutOverview(const Recording& recording, PassIndex current, const QRectF& area, Lens lens) {
    lens.zoom = std::max(lens.zoom, 1.0);
    lens.shift = {std::clamp(lens.shift.x(), area.width() * (1 - lens.zoom), 0.0),
                  std::clamp(lens.shift.y(), area.height() * (1 - lens.zoom), 0.0)};
    OverviewLayout layout{area, stackMaps(recording, current, area.size()), lens};
    for (GroupMap& map : layout.maps) {
        map.rect = {area.topLeft() + lens.shift + map.rect.topLeft() * lens.zoom, map.rect.size() * lens.zoom};
    }
    return layout;
}

} // namespace lanescope::diagram
