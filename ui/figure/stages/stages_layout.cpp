#include "ui/figure/stages/stages_layout.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

constexpr double stageLabelWidth = 104;
constexpr double stageCellHeight = 38;
constexpr double indexLine = 18;
constexpr double widestStageColumn = 84;
constexpr double lowestStagePitch = 84;
constexpr double highestStagePitch = 130;

} // namespace

StagesLayout::StagesLayout(const Scene& scene, const Moment& moment, const QRectF& area)
    : ValueLayout(scene, moment, area), m_stages(scene.stages()), m_current(scene.stageOf(moment).value()) {
    for (const Stage& stage : m_stages) {
        m_columns = std::max(m_columns, stage.elements.size());
    }
}

void StagesLayout::setMoment(const Moment& moment) {
    const double before = restingScroll() + m_scroll;
    m_moment = moment;
    m_current = m_scene.stageOf(moment).value();
    setCamera({.scroll = before - restingScroll()});
}

void StagesLayout::setCamera(Camera camera) {
    const double beyond =
        rowPitch() * static_cast<double>(m_stages.size() - 1) + stageCellHeight + indexLine + 4 - m_area.height();
    m_scroll = std::clamp(restingScroll() + camera.scroll, 0.0, std::max(beyond, 0.0)) - restingScroll();
}

QRectF StagesLayout::plot() const {
    return m_area.adjusted(stageLabelWidth, 0, 0, 0);
}

double StagesLayout::columnPitch() const {
    return std::min(widestStageColumn, plot().width() / static_cast<double>(m_columns));
}

double StagesLayout::rowPitch() const {
    const double room = m_area.height() - stageCellHeight - indexLine - 4;
    return std::clamp(room / static_cast<double>(m_stages.size() - 1), lowestStagePitch, highestStagePitch);
}

double StagesLayout::restingScroll() const {
    return std::max(0.0,
                    rowPitch() * static_cast<double>(m_current) + stageCellHeight + indexLine + 4 - m_area.height());
}

QRectF StagesLayout::rectOf(std::size_t stage, std::int64_t index) const {
    const double pitch = columnPitch();
    const double space = std::clamp(0.15 * pitch - 1, 0.0, 8.0);
    const double left = plot().center().x() + pitch * (static_cast<double>(index) - static_cast<double>(m_columns) / 2);
    const double top = m_area.top() + indexLine + rowPitch() * static_cast<double>(stage) - restingScroll() - m_scroll;
    return {left + space / 2, top, pitch - space, stageCellHeight};
}

QPolygonF StagesLayout::routeOf(std::size_t stage, std::int64_t from, std::int64_t to) const {
    constexpr double stub = 8;
    const QPointF start(rectOf(stage - 1, from).center().x(), rectOf(stage - 1, from).bottom());
    const QPointF end(rectOf(stage, to).center().x(), rectOf(stage, to).top());
    return QPolygonF({start, start + QPointF(0, stub / 2), end - QPointF(0, stub), end});
}

std::pair<QSizeF, double> StagesLayout::wholeSize(double tallest) const {
    const double height =
        highestStagePitch * static_cast<double>(m_stages.size() - 1) + stageCellHeight + indexLine + 4;
    const QSizeF size(stageLabelWidth + std::clamp(60.0 * static_cast<double>(m_columns), 660.0, 2200.0),
                      std::min(height, tallest));
    return {size, size.height()};
}

std::optional<Hit> StagesLayout::hitIn(QPoint place) const {
    const auto stage = static_cast<std::size_t>(place.y());
    const auto index = static_cast<std::size_t>(place.x());
    if (stage > m_current || index >= m_stages[stage].elements.size()) {
        return std::nullopt;
    }
    const std::optional<ValueIndex> value = m_stages[stage].elements[index].value;
    return value ? std::optional(Hit{&m_scene.flow(m_stages[stage].pass), *value, rectOf(stage, place.x()), place,
                                     columnPitch() >= 21, stage == 0})
                 : std::nullopt;
}

std::vector<Hit> StagesLayout::hits() const {
    std::vector<Hit> found;
    for (int stage = 0; stage <= static_cast<int>(m_current); ++stage) {
        for (int index = 0; index < static_cast<int>(m_columns); ++index) {
            if (const std::optional<Hit> hit = hitIn({index, stage}); hit && plot().intersects(hit->rect)) {
                found.push_back(*hit);
            }
        }
    }
    return found;
}

std::optional<Hit> StagesLayout::hitAt(QPointF point) const {
    const std::vector<Hit> all = hits();
    const auto hit = std::ranges::find_if(all, [&](const Hit& each) { return each.rect.contains(point); });
    return hit == all.end() ? std::nullopt : std::optional(*hit);
}

std::vector<Hit> StagesLayout::hitsOf(const ValueChoice& chosen) const {
    std::vector<Hit> found = hits();
    std::erase_if(found,
                  [&](const Hit& hit) { return !std::ranges::binary_search(chosen(hit.flow->pass), hit.index); });
    return found;
}

std::optional<Hit> StagesLayout::marked() const {
    return m_moment.mark ? hitIn(*m_moment.mark) : std::nullopt;
}

std::optional<QPoint> StagesLayout::nextMark(std::optional<QPoint> direction) const {
    const std::optional<QPoint> from = direction ? m_moment.mark : std::nullopt;
    const QPoint place = from ? *from + *direction : QPoint(0, static_cast<int>(m_current));
    return hitIn(place) ? place : from;
}

void StagesLayout::showPlace(QPoint place) {
    if (const QRectF cell = rectOf(static_cast<std::size_t>(place.y()), 0);
        cell.top() < m_area.top() || cell.bottom() > m_area.bottom()) {
        drag({0, m_area.center().y() - cell.center().y()});
    }
}

} // namespace lanescope::diagram
