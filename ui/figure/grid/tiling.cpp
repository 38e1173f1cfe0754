#include "ui/figure/grid/tiling.h"

#include <QMarginsF>

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

namespace lanescope::diagram::grid {
namespace {

constexpr QMarginsF framePadding(18, 16, 18, 14);

/// The columns or the rows of a table.
struct Lines {
    double gap = 0;
    std::vector<double> lengths;

    void hold(std::size_t line, double length) {
        lengths.resize(std::max(lengths.size(), line + 1));
        lengths[line] = std::max(lengths[line], length);
    }
    [[nodiscard]] double startOf(std::size_t line) const {
        return std::accumulate(lengths.begin(), lengths.begin() + static_cast<std::ptrdiff_t>(line),
                               static_cast<double>(line) * gap);
    }
    [[nodiscard]] double whole() const { return std::max(0.0, startOf(lengths.size()) - gap); }
};

QSizeF tileZone(std::span<Tile> tiles, Zone zone, bool isTable, QSizeF gaps) {
    Lines columns{gaps.width()};
    std::vector<Lines> stacks;
    const auto rowsOf = [&](const Tile& each) -> Lines& {
        const std::size_t stack = isTable ? 0 : each.seat.column;
        stacks.resize(std::max(stacks.size(), stack + 1), {gaps.height()});
        return stacks[stack];
    };
    double height = 0;
    for (const Tile& each : tiles) {
        if (each.seat.zone == zone) {
            columns.hold(each.seat.column, each.rect.width());
            rowsOf(each).hold(each.seat.row, each.rect.height());
            height = std::max(height, rowsOf(each).whole());
        }
    }
    for (Tile& each : tiles) {
        if (each.seat.zone != zone) {
            continue;
        }
        const auto [own, column, row] = each.seat;
        const Lines& rows = rowsOf(each);
        each.room = {columns.startOf(column), (height - rows.whole()) / 2 + rows.startOf(row), columns.lengths[column],
                     rows.lengths[row]};
        const QSizeF spare = each.room.size() - each.rect.size();
        const bool facesRight = column == 0 && columns.lengths.size() > 1;
        each.rect.moveTopLeft(each.room.topLeft() +
                              (isTable ? QPointF(facesRight ? spare.width() : 0, row == 0 ? spare.height() : 0)
                                       : QPointF(spare.width() / 2, 0)));
    }
    return {columns.whole(), height};
}

void moveZone(std::span<Tile> tiles, std::optional<Zone> zone, QPointF distance) {
    for (Tile& each : tiles) {
        if (!zone || each.seat.zone == zone) {
            each.rect.translate(distance);
            each.room.translate(distance);
        }
    }
}

} // namespace

Tiling tile(std::span<Tile> tiles, bool isTable, QSizeF strip, double gap) {
    Tiling tiling;
    double left = 0;
    for (const Zone zone : {Zone::Before, Zone::Frame, Zone::After}) {
        const bool isFrame = zone == Zone::Frame;
        const QSizeF size =
            tileZone(tiles, zone, isTable, isFrame ? QSizeF(gap + 6, gap / 2) : QSizeF(0.7 * gap, gap / 4));
        const QSizeF whole =
            isFrame
                ? QSizeF(std::max(size.width(), strip.width()), size.height() + strip.height()).grownBy(framePadding)
                : size;
        if (whole.isEmpty()) {
            continue;
        }
        const QRectF outer({left, -whole.height() / 2}, whole);
        moveZone(tiles, zone,
                 {outer.center().x() - size.width() / 2, outer.top() + (isFrame ? framePadding.top() : 0)});
        tiling.frame = isFrame ? outer : tiling.frame;
        tiling.bounds |= outer;
        left = outer.right() + gap;
    }
    const QPointF down(0, -tiling.bounds.top());
    moveZone(tiles, {}, down);
    tiling.bounds.translate(down);
    tiling.frame.translate(down);
    tiling.strip = tiling.frame.marginsRemoved(framePadding);
    tiling.strip.setTop(tiling.strip.bottom() - strip.height());
    return tiling;
}

} // namespace lanescope::diagram::grid
