#include "ui/panels/diagram/cell_marker.h"

#include <QRect>

namespace lanescope::diagram {
namespace {

QRect placesOf(const Figure& figure) {
    return {0, 0, figure.columns, static_cast<int>(figure.rows.size())};
}

std::optional<QPoint> nearestInRow(const PassLayout& pass, Position position, QPoint place) {
    for (int distance = 0; distance < pass.figure->columns; ++distance) {
        for (const QPoint near : {place - QPoint(distance, 0), place + QPoint(distance, 0)}) {
            if (hitAt(pass, position, near)) {
                return near;
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Hit> hitAt(const PassLayout& pass, Position position, QPoint place) {
    const Figure& figure = *pass.figure;
    const StepIndex toCome = firstStepToCome(figure.pass, position);
    const RowIndex row(place.y());
    if (!placesOf(figure).contains(place) || pass.rows.places[row].hidden || !figure.isReached(row, toCome)) {
        return std::nullopt;
    }
    const std::optional<CellIndex> cell = figure.cellAt(row, place.x(), toCome);
    return cell ? std::optional(Hit{&figure, {*cell, row}, pass.rectOf(row, place.x())}) : std::nullopt;
}

std::optional<QPoint> firstPlace(const PassLayout& pass, Position position) {
    const Figure& figure = *pass.figure;
    for (const CellIndex index : position.step ? figure.actions[*position.step].writes : std::vector<CellIndex>()) {
        const Cell& cell = figure.cells[index];
        if (const QPoint place(cell.column, static_cast<int>(cell.row.value)); hitAt(pass, position, place)) {
            return place;
        }
    }
    const QPoint above(0, -1);
    const QPoint first = nextPlace(pass, position, above, {0, 1});
    return first != above ? std::optional(first) : std::nullopt;
}

QPoint nextPlace(const PassLayout& pass, Position position, QPoint from, QPoint direction) {
    for (QPoint place = from + direction; placesOf(*pass.figure).contains(place); place += direction) {
        if (hitAt(pass, position, place)) {
            return place;
        }
        if (const auto near = direction.y() != 0 ? nearestInRow(pass, position, place) : std::nullopt) {
            return *near;
        }
    }
    return from;
}

} // namespace lanescope::diagram
