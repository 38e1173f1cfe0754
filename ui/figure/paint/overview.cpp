#include "ui/figure/paint/pass_canvas.h"
#include "ui/figure/paint/picture.h"

#include <QImage>

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

constexpr int heatShades = 64;
constexpr double smallestRuledTile = 7;

QColor shadeOf(const Theme& theme, double amount) {
    return blend(theme.card, theme.read, 0.08 + 0.52 * amount);
}

QImage imageOf(const Theme& theme, const GroupHeat& heat) {
    std::array<QRgb, heatShades> shades{};
    for (int shade = 0; shade < heatShades; ++shade) {
        shades.at(shade) = shadeOf(theme, shade / (heatShades - 1.0)).rgb();
    }
    QImage image(static_cast<int>(heat.columns), static_cast<int>(heat.rows), QImage::Format_RGB32);
    std::ranges::transform(heat.amounts, reinterpret_cast<QRgb*>(image.bits()), [&](float amount) {
        if (std::isnan(amount)) {
            return theme.problem.rgb();
        }
        return amount < 0 ? theme.card.rgb() : shades.at(static_cast<std::size_t>(amount * (heatShades - 1)));
    });
    return image;
}

/// Lines between the tiles, and names on them, once they are large enough.
void paintTiles(const Brush& brush, const NdRange& range, const GroupMap& map, const QRectF& area) {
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
        brush.painter.fillRect(QRectF(map.rect.left() + column * size - rule / 2, seen.top(), rule, seen.height()),
                               brush.theme.card);
    }
    for (int row = first.y(); row < end.y(); ++row) {
        brush.painter.fillRect(QRectF(seen.left(), map.rect.top() + row * size - rule / 2, seen.width(), rule),
                               brush.theme.card);
    }

    const QFont font = brush.theme.font(size < 70 ? 11 : 14);
    if (std::max(34.0, textWidth(font, idText(range.groupCount() - 1, map.grid.counts, range.dimensions)) + 4) > size) {
        return;
    }
    for (int row = first.y(); row < end.y(); ++row) {
        for (int column = first.x(); column < end.x(); ++column) {
            if (const auto group = map.grid.groupAt(column, row)) {
                brush.text(map.tileOf(*group).adjusted(-4, 0, 4, 0),
                           idText(group->value, map.grid.counts, range.dimensions), font, brush.theme.text);
            }
        }
    }
}

/// Grown where the tiles are too small to find.
void ring(const Brush& brush, const QRectF& tiles, const QPen& pen) {
    const double growX = std::max(0.0, 4 - tiles.width() / 2);
    const double growY = std::max(0.0, 4 - tiles.height() / 2);
    brush.box(tiles.adjusted(-growX, -growY, growX, growY), 2, Qt::NoBrush, pen);
}

void paintTracedGroups(const Brush& brush, const GroupMap& map, const std::vector<GroupIndex>& groups,
                       const QColor& colour) {
    if (groups.size() == map.grid.counts[0] * map.grid.counts[1] * map.grid.counts[2]) {
        ring(brush, map.rect, QPen(colour, 2));
        return;
    }
    std::map<std::size_t, QRectF> lines;
    for (const GroupIndex group : groups) {
        lines[group.value / std::min(map.grid.columns, map.grid.counts[0])] |= map.tileOf(group);
    }
    for (const auto& [row, tiles] : lines) {
        ring(brush, tiles, QPen(colour, 2));
    }
}

QString legendText(double value) {
    const bool whole = std::abs(value) >= 1e3 && std::abs(value) < 1e10;
    return QString::number(value, whole ? 'f' : 'g', whole ? 0 : 3);
}

void paintMapTitle(const Brush& brush, const Scene& scene, const GroupMap& map, const QRectF& area, bool isCurrent) {
    const Theme& theme = brush.theme;
    const NdRange& range = scene.recording().plan.passes[map.pass].range;
    const GroupHeat& heat = scene.heat(map.pass);
    const double top =
        std::max(map.rect.top() - mapTitleHeight, std::min(area.top(), map.rect.bottom() - mapTitleHeight));
    const QRectF line(area.left(), top, area.width(), mapTitleHeight - 3);
    if (top + mapTitleHeight > map.rect.top() + 0.5) {
        brush.painter.fillRect(line.adjusted(-4, -4, 4, 0), theme.card);
    }
    const QFont font = theme.font(13, QFont::DemiBold);
    const QString title = passTitle(scene.recording().plan, map.pass) + " · " + countText(range.groupCount()) +
                          (range.groupCount() == 1 ? " work-group" : " work-groups");
    brush.text(line, title, font, isCurrent ? theme.written : theme.text, Qt::AlignLeft);
    if (heat.subject.empty() || heat.low >= heat.high) {
        return;
    }

    const QFont small = theme.font(12);
    const QString high = legendText(heat.high);
    const QString low = "sample of " + QString::fromStdString(heat.subject) + ":  " + legendText(heat.low);
    const QRectF ramp(line.right() - textWidth(small, high) - 66, line.center().y() - 4, 60, 8);
    if (ramp.left() - textWidth(small, low) - 20 < line.left() + textWidth(font, title)) {
        return;
    }
    QLinearGradient gradient(ramp.topLeft(), ramp.topRight());
    gradient.setStops({{0, shadeOf(theme, 0)}, {1, shadeOf(theme, 1)}});
    brush.box(ramp, 3, gradient, Qt::NoPen);
    brush.text(line, high, small, theme.mutedText, Qt::AlignRight);
    brush.text(line.adjusted(0, 0, ramp.left() - line.right() - 6, 0), low, small, theme.mutedText, Qt::AlignRight);
}

} // namespace

void paintOverview(const Brush& brush, const Scene& scene, const OverviewLayout& layout, PassIndex current,
                   std::optional<std::pair<PassIndex, GroupIndex>> wanted) {
    const Recording& recording = scene.recording();
    brush.painter.save();
    brush.painter.setClipRect(layout.area.adjusted(-4, 0, 4, 0), Qt::IntersectClip);
    for (const GroupMap& map : layout.maps) {
        if (map.rect.bottom() < layout.area.top() || map.rect.top() - mapTitleHeight > layout.area.bottom()) {
            continue;
        }
        brush.painter.drawImage(map.rect, imageOf(brush.theme, scene.heat(map.pass)));
        paintTiles(brush, recording.plan.passes[map.pass].range, map, layout.area);
        paintTracedGroups(brush, map, recording.passes[map.pass].trace->groups, brush.theme.written);
        for (const Finding& finding : recording.findings) {
            if (finding.pass == map.pass && !finding.witnesses.empty()) {
                ring(brush, map.tileOf(finding.witnesses.front().group), QPen(brush.theme.problem, 3));
            }
        }
        if (wanted && wanted->first == map.pass) {
            ring(brush, map.tileOf(wanted->second), dashedPen(brush.theme.written, 2));
        }
        paintMapTitle(brush, scene, map, layout.area, map.pass == current);
    }
    brush.painter.restore();
}

} // namespace lanescope::diagram
