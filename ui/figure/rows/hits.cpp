// How the pointer and the keys find the cells of a RowsLayout.
#include "ui/figure/rows/route.h"
#include "ui/figure/rows/rows_layout.h"

#include <QRect>

#include <algorithm>

namespace lanescope::diagram {
namespace {

QRect placesOf(const Figure& figure) {
    return {0, 0, figure.columns, static_cast<int>(figure.rows.size())};
}

QPoint placeOf(const Cell& cell) {
    return {cell.column, static_cast<int>(cell.row.value)};
}

/// With the edges that come into it from above.
bool isRowIn(const QRectF& plot, const PassLayout& pass, RowIndex row) {
    const QRectF cell = pass.rectOf(row, 0);
    return !pass.rows.places[row].hidden && cell.bottom() > plot.top() && cell.top() < plot.bottom() + highestRowPitch;
}

std::optional<Hit> endOf(const PassLayout& pass, Spot spot) {
    const Cell& cell = pass.figure->cells[spot.cell];
    if (cell.parked || pass.rows.places[spot.row].hidden) {
        return std::nullopt;
    }
    return Hit{&pass.figure->flow, cell.value, pass.rectOf(spot), {cell.column, static_cast<int>(spot.row.value)}};
}

} // namespace

std::optional<Hit> RowsLayout::hitIn(const PassLayout& pass, QPoint place) const {
    const Figure& shown = *pass.figure;
    const StepIndex toCome = firstStepToCome(shown.flow.pass, m_moment.position);
    const RowIndex row(place.y());
    if (shown.flow.pass > m_moment.position.pass || !placesOf(shown).contains(place) || pass.rows.places[row].hidden ||
        !shown.isReached(row, toCome)) {
        return std::nullopt;
    }
    const std::optional<CellIndex> cell = shown.cellAt(row, place.x(), toCome);
    if (!cell) {
        return std::nullopt;
    }
    return Hit{&shown.flow, shown.cells[*cell].value, pass.rectOf(row, place.x()),
               place,       pass.showsValues(row),    shown.rows[row].source};
}

std::optional<Hit> RowsLayout::hitAt(QPointF point) const {
    for (const PassLayout& pass : m_picture.passes) {
        for (RowIndex row; row < pass.figure->rows.endKey() && plot().contains(point); ++row) {
            const int column = pass.columns.columnAt(point.x(), pass.figure->bandOf(row).seamless);
            if (pass.rectOf(row, column).contains(point)) {
                return hitIn(pass, {column, static_cast<int>(row.value)});
            }
        }
    }
    return std::nullopt;
}

std::vector<Hit> RowsLayout::hitsOf(const ValueChoice& chosen) const {
    std::vector<Hit> hits;
    for (const PassLayout& pass : m_picture.passes) {
        const std::span<const ValueIndex> values = chosen(pass.figure->flow.pass);
        for (CellIndex index; index < pass.figure->cells.endKey() && !values.empty(); ++index) {
            const Cell& cell = pass.figure->cells[index];
            const auto hit = std::ranges::binary_search(values, cell.value) ? hitIn(pass, placeOf(cell)) : std::nullopt;
            if (hit && hit->index == cell.value && plot().intersects(hit->rect)) {
                hits.push_back(*hit);
            }
        }
    }
    return hits;
}

std::vector<Hit> RowsLayout::hits() const {
    std::vector<Hit> all;
    for (const PassLayout& pass : m_picture.passes) {
        for (RowIndex row; row < pass.figure->rows.endKey(); ++row) {
            for (int column = 0; column < pass.figure->columns && isRowIn(plot(), pass, row); ++column) {
                if (const auto hit = plot().intersects(pass.rectOf(row, column))
                                         ? hitIn(pass, {column, static_cast<int>(row.value)})
                                         : std::nullopt) {
                    all.push_back(*hit);
                }
            }
        }
    }
    return all;
}

std::vector<Trail> RowsLayout::trails() const {
    std::vector<Trail> all;
    for (const PassLayout& pass : m_picture.passes) {
        const Figure& shown = *pass.figure;
        for (RowIndex row; row < shown.rows.endKey() && pass.columns.legible; ++row) {
            for (const Edge& edge :
                 isRowIn(plot(), pass, row) ? std::span(shown.rows[row].edges) : std::span<const Edge>()) {
                const bool isCurrent = Position{shown.flow.pass, shown.valueOf(edge.to).step} == m_moment.position;
                Trail trail{shown.flow.pass,        edge.dependency,
                            edge.address,           routeOf(pass, edge, isCurrent),
                            endOf(pass, edge.from), endOf(pass, {edge.to, row})};
                if (trail.to) {
                    trail.route << QPointF(trail.route.back().x(), trail.to->rect.top() - 0.5);
                }
                if (plot().intersects(trail.route.boundingRect().adjusted(-1, -1, 1, 1))) {
                    all.push_back(std::move(trail));
                }
            }
        }
    }
    return all;
}

std::optional<Hit> RowsLayout::marked() const {
    return m_moment.mark ? hitIn(m_picture.current, *m_moment.mark) : std::nullopt;
}

/// It starts on the first cell that the step writes, or else on the first of all. It goes to the next cell along the
/// row, or to the nearest one in the next row that has any.
std::optional<QPoint> RowsLayout::nextMark(std::optional<QPoint> direction) const {
    if (!direction && m_moment.position.step) {
        for (const CellIndex cell : figure().actions[*m_moment.position.step].writes) {
            if (const QPoint place = placeOf(figure().cells[cell]); hitIn(m_picture.current, place)) {
                return place;
            }
        }
    }
    const std::optional<QPoint> from = direction ? m_moment.mark : std::nullopt;
    const QPoint stride = direction.value_or(QPoint(0, 1));
    const int reach = stride.y() != 0 ? figure().columns : 1;
    for (QPoint place = from ? *from + stride : QPoint(); placesOf(figure()).contains(place); place += stride) {
        for (int distance = 0; distance < reach; ++distance) {
            for (const QPoint near : {place - QPoint(distance, 0), place + QPoint(distance, 0)}) {
                if (hitIn(m_picture.current, near)) {
                    return near;
                }
            }
        }
    }
    return from;
}

} // namespace lanescope::diagram
