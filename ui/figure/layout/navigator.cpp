#include "ui/figure/layout/navigator.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// Zooming in on a tile of this size opens its group.
constexpr double largestTile = 130;

} // namespace

Navigator::Navigator(const Scene& scene, Position position, const QRectF& area)
    : m_scene(scene), m_position(position), m_area(area) {
    layOut({}, {});
    layOut(cameraOnStep(m_picture, position), {});
}

void Navigator::layOut(Camera camera, Lens lens) {
    m_picture = layOutPicture(m_scene, m_position, m_area, camera);
    m_overview = layOutOverview(m_scene.recording(), m_position.pass, m_area, lens);
    const Figure& figure = *m_picture.current.figure;
    const NdRange& range = m_scene.recording().plan.passes[m_position.pass].range;
    m_isLarge = fittingPitch(figure, m_picture.plot.width()) < legiblePitch(figure) || range.dimensions > 1 ||
                figure.groups.size() < range.groupCount();
}

bool Navigator::canZoomIn() const {
    const PassLayout& pass = m_picture.current;
    return m_inOverview || pass.columns.pitch < std::max(highestColumnPitch, 1.5 * legiblePitch(*pass.figure));
}

void Navigator::setArea(const QRectF& area) {
    m_area = area;
    layOut(m_picture.camera, m_overview.lens);
}

void Navigator::setPosition(Position position) {
    const PictureLayout before = m_picture;
    const bool samePass = std::exchange(m_position, position).pass == position.pass;
    layOut(samePass ? Camera{before.camera.pitch, before.camera.pan} : Camera{}, samePass ? m_overview.lens : Lens{});
    if (const Camera onStep = cameraOnStep(m_picture, position); onStep != m_picture.camera) {
        layOut(onStep, m_overview.lens);
    }

    const PassLayout& first = before.passes.front();
    const PassLayout& last = before.passes.back();
    std::optional<double> top;
    if (position.pass.value + 1 == first.figure->pass.value) {
        top = first.top - m_picture.current.rows.height;
    } else if (position.pass.value == last.figure->pass.value + 1) {
        top = last.top + last.rows.height;
    } else if (position.pass >= first.figure->pass && position.pass <= last.figure->pass) {
        top = before.passes[position.pass.value - first.figure->pass.value].top;
    }
    if (top) {
        setScroll(m_picture.current.top - *top);
    }
}

void Navigator::setScroll(double scroll) {
    layOut({m_picture.camera.pitch, m_picture.camera.pan, scroll}, m_overview.lens);
}

std::optional<GroupPlace> Navigator::zoom(double factor, QPointF around) {
    if (m_inOverview) {
        const GroupMap* map = m_overview.mapAt(around);
        const std::optional<GroupIndex> group = map != nullptr ? map->groupAt(around) : std::nullopt;
        if (factor > 1 && group && map->tileSize() >= largestTile) {
            return GroupPlace(map->pass, *group);
        }
        const auto smallest = std::ranges::min(m_overview.maps, {}, &GroupMap::tileSize).tileSize();
        const Lens& lens = m_overview.lens;
        if (factor > 1 && smallest >= largestTile) {
            return GroupPlace(m_position.pass, m_picture.current.figure->groups.empty()
                                                   ? GroupIndex()
                                                   : m_picture.current.figure->groups.front());
        }
        const QPointF fixed = around - m_area.topLeft();
        layOut(m_picture.camera, {lens.zoom * factor, fixed + (lens.shift - fixed) * factor});
        return std::nullopt;
    }

    const Figure& figure = *m_picture.current.figure;
    const double pitch = m_picture.current.columns.pitch;
    const double lowest = std::min(fittingPitch(figure, m_picture.plot.width()), legiblePitch(figure));
    if (factor < 1 && pitch <= lowest * 1.001) {
        leavePicture(around);
    } else if (factor < 1 || canZoomIn()) {
        zoomPicture(std::max(pitch * factor, lowest), around);
    }
    return std::nullopt;
}

void Navigator::zoomPicture(double pitch, QPointF around) {
    const Columns& columns = m_picture.current.columns;
    const double share = (around.x() - columns.left) / columns.width();
    const double width = Columns(*m_picture.current.figure, pitch, 0).width();
    layOut({pitch, share - (around.x() - m_picture.plot.left()) / width, m_picture.camera.scroll}, {});
}

/// The overview opens with the group that was under the pointer still under it.
void Navigator::leavePicture(QPointF around) {
    const Figure& figure = *m_picture.current.figure;
    if (!m_isLarge || figure.groups.empty()) {
        return;
    }
    const std::size_t frame = m_picture.current.columns.columnAt(around.x()) / figure.frameColumns;
    showOverview();
    const GroupMap& map = *std::ranges::find(m_overview.maps, m_position.pass, &GroupMap::pass);
    const double zoom = 0.8 * largestTile / map.tileSize();
    const QPointF tile = map.tileOf(figure.groups[std::min(frame, figure.groups.size() - 1)]).center();
    layOut(m_picture.camera, {zoom, around - m_area.topLeft() - (tile - m_area.topLeft()) * zoom});
}

void Navigator::drag(QPointF distance) {
    const Camera& camera = m_picture.camera;
    if (m_inOverview) {
        layOut(camera, {m_overview.lens.zoom, m_overview.lens.shift + distance});
    } else {
        layOut(
            {camera.pitch, camera.pan - distance.x() / m_picture.current.columns.width(), camera.scroll - distance.y()},
            {});
    }
}

void Navigator::reset() {
    m_inOverview = false;
    layOut({}, {});
}

void Navigator::showOverview() {
    m_inOverview = true;
    layOut(m_picture.camera, {});
}

void Navigator::showGroup(GroupIndex group) {
    reset();
    const PassLayout& pass = m_picture.current;
    const auto frame = std::ranges::lower_bound(pass.figure->groups, group) - pass.figure->groups.begin();
    const double span = pass.columns.perFrame * pass.columns.pitch + pass.columns.frameGap;
    layOut({std::nullopt, static_cast<double>(frame) * span / pass.columns.width()}, {});
}

void Navigator::showColumn(int column) {
    m_inOverview = false;
    if (!m_picture.current.columns.legible) {
        layOut({1.5 * legiblePitch(*m_picture.current.figure), 0, m_picture.camera.scroll}, {});
    }
    const double x = m_picture.current.columns.centreOf(column);
    const double margin = m_picture.current.columns.pitch / 2;
    if (x < m_picture.plot.left() + margin || x > m_picture.plot.right() - margin) {
        drag({m_picture.plot.center().x() - x, 0});
    }
}

void Navigator::showRow(RowIndex row) {
    const QRectF cell = m_picture.current.rectOf(row, 0);
    if (cell.top() < m_picture.plot.top() || cell.bottom() > m_picture.plot.bottom()) {
        drag({0, m_picture.plot.center().y() - cell.center().y()});
    }
}

} // namespace lanescope::diagram
