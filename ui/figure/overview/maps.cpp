// How an OverviewLayout is drawn.
#include "ui/figure/overview/overview_layout.h"
#include "ui/figure/wording.h"

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

constexpr int heatShades = 64;
constexpr double smallestRuledTile = 7;

Colour shadeOf(double amount) {
    return {Role::Card, Role::Read, 0.08 + 0.52 * amount};
}

Mosaic mosaicOf(const QRectF& rect, const GroupHeat& heat) {
    Mosaic mosaic{rect, static_cast<int>(heat.columns), {Role::Card, Role::Problem}};
    for (int shade = 0; shade < heatShades; ++shade) {
        mosaic.palette.push_back(shadeOf(shade / (heatShades - 1.0)));
    }
    mosaic.tiles.resize(heat.amounts.size());
    std::ranges::transform(heat.amounts, mosaic.tiles.begin(), [](float amount) {
        return static_cast<std::uint8_t>(amount < 0           ? 0
                                         : std::isnan(amount) ? 1
                                                              : 2 + static_cast<int>(amount * (heatShades - 1)));
    });
    return mosaic;
}

/// Lines between the tiles, and names on them, once they are large enough.
void drawTiles(const Brush& brush, const NdRange& range, const GroupMap& map, const QRectF& area) {
    const double size = map.tileSize();
    const QRectF seen = map.rect.intersected(area);
    if (size < smallestRuledTile || seen.isEmpty()) {
        return;
    }
    const QPoint first(static_cast<int>((seen.left() - map.rect.left()) / size),
                       static_cast<int>((seen.top() - map.rect.top()) / size));
    const QPoint end =
        first + QPoint(static_cast<int>(seen.width() / size) + 2, static_cast<int>(seen.height() / size) + 2);
    const double rule = size < 20 ? 1 : 2;
    for (int column = first.x(); column < end.x(); ++column) {
        brush.box({map.rect.left() + column * size - rule / 2, seen.top(), rule, seen.height()}, 0, Role::Card);
    }
    for (int row = first.y(); row < end.y(); ++row) {
        brush.box({seen.left(), map.rect.top() + row * size - rule / 2, seen.width(), rule}, 0, Role::Card);
    }

    const Font font{size < 70 ? 11 : 14};
    if (std::max(34.0, brush.widthOf(font, idText(range.groupCount() - 1, map.grid.counts, range.dimensions)) + 4) >
        size) {
        return;
    }
    for (int row = first.y(); row < end.y(); ++row) {
        for (int column = first.x(); column < end.x(); ++column) {
            if (const auto group = map.grid.groupAt(column, row)) {
                brush.text(map.tileOf(*group).adjusted(-4, 0, 4, 0),
                           idText(group->value, map.grid.counts, range.dimensions), font, Role::Text);
            }
        }
    }
}

/// Grown where the tiles are too small to find.
void ring(const Brush& brush, const QRectF& tiles, const Stroke& stroke) {
    const double growX = std::max(0.0, 4 - tiles.width() / 2);
    const double growY = std::max(0.0, 4 - tiles.height() / 2);
    brush.box(tiles.adjusted(-growX, -growY, growX, growY), 2, {}, stroke);
}

void drawTracedGroups(const Brush& brush, const GroupMap& map, const std::vector<GroupIndex>& groups) {
    if (groups.size() == map.grid.counts[0] * map.grid.counts[1] * map.grid.counts[2]) {
        ring(brush, map.rect, {Role::Written, 2});
        return;
    }
    std::map<std::size_t, QRectF> lines;
    for (const GroupIndex group : groups) {
        lines[group.value / std::min(map.grid.columns, map.grid.counts[0])] |= map.tileOf(group);
    }
    for (const auto& [row, tiles] : lines) {
        ring(brush, tiles, {Role::Written, 2});
    }
}

QString legendText(double value) {
    const bool whole = std::abs(value) >= 1e3 && std::abs(value) < 1e10;
    return QString::number(value, whole ? 'f' : 'g', whole ? 0 : 3);
}

void drawMapTitle(const Brush& brush, const Scene& scene, const GroupMap& map, const QRectF& area, bool isCurrent) {
    const NdRange& range = scene.recording().plan.passes[map.pass].range;
    const GroupHeat& heat = scene.heat(map.pass);
    const double top =
        std::max(map.rect.top() - mapTitleHeight, std::min(area.top(), map.rect.bottom() - mapTitleHeight));
    const QRectF line(area.left(), top, area.width(), mapTitleHeight - 3);
    if (top + mapTitleHeight > map.rect.top() + 0.5) {
        brush.box(line.adjusted(-4, -4, 4, 0), 0, Role::Card);
    }
    const Font font{13, Weight::DemiBold};
    const QString title = passTitle(scene.recording().plan, map.pass) + " · " + countText(range.groupCount()) +
                          (range.groupCount() == 1 ? " work-group" : " work-groups");
    brush.text(line, title, font, isCurrent ? Role::Written : Role::Text, Qt::AlignLeft);
    if (heat.subject.empty() || heat.low >= heat.high) {
        return;
    }

    const Font small{12};
    const QString high = legendText(heat.high);
    const QString low = "sample of " + QString::fromStdString(heat.subject) + ":  " + legendText(heat.low);
    const QRectF ramp(line.right() - brush.widthOf(small, high) - 66, line.center().y() - 4, 60, 8);
    if (ramp.left() - brush.widthOf(small, low) - 20 < line.left() + brush.widthOf(font, title)) {
        return;
    }
    brush.add(Gradient{ramp, 3, {ramp.topLeft(), ramp.topRight()}, {shadeOf(0), shadeOf(1)}});
    brush.text(line, high, small, Role::MutedText, Qt::AlignRight);
    brush.text(line.adjusted(0, 0, ramp.left() - line.right() - 6, 0), low, small, Role::MutedText, Qt::AlignRight);
}

} // namespace

void OverviewLayout::draw(const Brush& given) const {
    const Brush brush = given.speaking(m_scene.recording().program->language);
    const Recording& recording = m_scene.recording();
    brush.beginLayer(m_area.adjusted(-4, 0, 4, 0));
    for (const GroupMap& map : m_maps) {
        if (map.rect.bottom() < m_area.top() || map.rect.top() - mapTitleHeight > m_area.bottom()) {
            continue;
        }
        brush.add(mosaicOf(map.rect, m_scene.heat(map.pass)));
        drawTiles(brush, recording.plan.passes[map.pass].range, map, m_area);
        drawTracedGroups(brush, map, recording.passes[map.pass].trace->groups);
        for (const Finding& finding : recording.findings) {
            if (finding.pass == map.pass && !finding.witnesses.empty()) {
                ring(brush, map.tileOf(finding.witnesses.front().group), {Role::Problem, 3});
            }
        }
        if (const auto& wanted = m_moment.requested; wanted && wanted->first == map.pass) {
            ring(brush, map.tileOf(wanted->second), dashed(Role::Written, 2));
        }
        drawMapTitle(brush, m_scene, map, m_area, map.pass == m_moment.position.pass);
    }
}

} // namespace lanescope::diagram
