#include "ui/figure/rows/rows_layout.h"

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

/// Where a pass started in an earlier picture, if it was in sight or just beyond.
std::optional<double> formerTop(const PictureLayout& before, const PassLayout& pass) {
    const std::int64_t number =
        std::int64_t{pass.figure->flow.pass.value} - before.passes.front().figure->flow.pass.value;
    if (number == -1) {
        return before.passes.front().top - pass.rows.height;
    }
    if (number == std::ssize(before.passes)) {
        return before.passes.back().top + before.passes.back().rows.height;
    }
    return number >= 0 && number < std::ssize(before.passes) ? std::optional(before.passes[number].top) : std::nullopt;
}

} // namespace

RowsLayout::RowsLayout(const Scene& scene, const Moment& moment, const QRectF& area)
    : ValueLayout(scene, moment, area), m_picture(layOutPicture(scene, moment, area)) {
    showStep();
}

void RowsLayout::setMoment(const Moment& moment) {
    const Moment former = std::exchange(m_moment, moment);
    if (former.position == moment.position) {
        if (former.finding != moment.finding || former.cost != moment.cost) {
            setCamera(camera());
        }
        return;
    }
    const PictureLayout before = m_picture;
    setCamera(former.position.pass == moment.position.pass ? Camera{camera().zoom, camera().pan} : Camera{});
    showStep();
    if (const std::optional<double> top = formerTop(before, m_picture.current)) {
        setCamera({camera().zoom, camera().pan, m_picture.current.top - *top});
    }
}

void RowsLayout::showStep() {
    if (!m_moment.position.step) {
        return;
    }
    std::vector<double> distances;
    const auto add = [&](Spot spot) {
        distances.push_back(m_picture.current.rectOf(spot).center().x() - plot().center().x());
    };
    const RowAction& action = figure().actions[*m_moment.position.step];
    for (const CellIndex cell : action.writes) {
        add({cell, figure().cells[cell].row});
    }
    if (distances.empty()) {
        std::ranges::for_each(action.readings, add, &SpotReading::spot);
    }
    const auto nearest = std::ranges::min_element(distances, {}, [](double distance) { return std::abs(distance); });
    if (nearest != distances.end() && 2 * std::abs(*nearest) > plot().width()) {
        drag({-*nearest, 0});
    }
}

std::optional<GroupPlace> RowsLayout::groupAt(QPointF point) const {
    const DataFlow& flow = figure().flow;
    const std::size_t frame = m_picture.current.columns.columnAt(point.x()) / figure().frameColumns;
    return flow.groups.empty()
               ? std::nullopt
               : std::optional(GroupPlace(flow.pass, flow.groups[std::min(frame, flow.groups.size() - 1)]));
}

double RowsLayout::lowestPitch() const {
    return std::min(fittingPitch(figure(), plot().width()), legiblePitch(figure()));
}

bool RowsLayout::canZoom(double factor) const {
    const double pitch = m_picture.current.columns.pitch;
    return factor < 1 ? pitch > lowestPitch() * 1.001
                      : pitch < std::max(highestColumnPitch, 1.5 * legiblePitch(figure()));
}

void RowsLayout::zoom(double factor, QPointF around) {
    const Columns& columns = m_picture.current.columns;
    const double pitch = std::max(columns.pitch * factor, lowestPitch());
    const double share = (around.x() - columns.left) / columns.width();
    setCamera({pitch, share - (around.x() - plot().left()) / Columns(figure(), pitch, 0).width(), camera().scroll});
}

/// The work-items that stay active tend to be on the left.
QPointF RowsLayout::zoomCentre() const {
    return camera().pan == 0 ? plot().topLeft() : plot().center();
}

void RowsLayout::drag(QPointF distance) {
    const Camera now = camera();
    setCamera({now.zoom, now.pan - distance.x() / m_picture.current.columns.width(), now.scroll - distance.y()});
}

std::pair<QSizeF, double> RowsLayout::wholeSize(double tallest) const {
    const Recording& recording = m_scene.recording();
    QSizeF size = naturalSize(m_scene, m_moment, PassIndex(), PassIndex(recording.passes.size() - 1));
    if (size.height() > tallest) {
        size = naturalSize(m_scene, m_moment, m_moment.position.pass, m_moment.position.pass);
    }
    size.setHeight(std::min(size.height(), tallest));
    const PictureLayout whole = layOutPicture(m_scene, m_moment, {QPointF(), size});
    const bool isComplete = whole.end && !whole.strip && recording.passes.size() == recording.plan.passes.size();
    return {size, isComplete ? std::min(size.height(), *whole.end + 5) : size.height()};
}

void RowsLayout::showColumn(int column) {
    if (!m_picture.current.columns.legible) {
        setCamera({1.5 * legiblePitch(figure()), 0, camera().scroll});
    }
    const double x = m_picture.current.columns.centreOf(column);
    const double margin = m_picture.current.columns.pitch / 2;
    if (x < plot().left() + margin || x > plot().right() - margin) {
        drag({plot().center().x() - x, 0});
    }
}

void RowsLayout::showPlace(QPoint place) {
    showColumn(place.x());
    const QRectF cell = m_picture.current.rectOf(RowIndex(place.y()), 0);
    if (cell.top() < plot().top() || cell.bottom() > plot().bottom()) {
        drag({0, plot().center().y() - cell.center().y()});
    }
}

void RowsLayout::showGroup(GroupIndex group) {
    setCamera({});
    const Columns& columns = m_picture.current.columns;
    const auto frame = std::ranges::lower_bound(figure().flow.groups, group) - figure().flow.groups.begin();
    drag({-static_cast<double>(frame) * (columns.perFrame * columns.pitch + columns.frameGap), 0});
}

void RowsLayout::showEvent(EventIndex index, const Event& event) {
    if (const std::optional<Spot> spot = figure().spotOf(index, event.step)) {
        showColumn(figure().cells[spot->cell].column);
    } else {
        showGroup(event.group);
    }
}

void RowsLayout::showValue(ValueIndex value) {
    const int column = figure().cells[figure().cellOf[value].value()].column;
    if (const double x = m_picture.current.columns.centreOf(column); x < plot().left() || x > plot().right()) {
        showColumn(column);
    }
}

} // namespace lanescope::diagram
