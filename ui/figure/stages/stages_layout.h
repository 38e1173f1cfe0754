#pragma once

#include "ui/figure/layout.h"
#include "ui/figure/marks/cell_look.h"

namespace lanescope::diagram {

/// One buffer after each call of a routine, a row for each, with no work-groups and no passes between. It always fits
/// across its area, and keeps the current row in sight. A place is an index and a stage.
class StagesLayout final : public ValueLayout {
public:
    StagesLayout(const Scene& scene, const Moment& moment, const QRectF& area);

    void setMoment(const Moment& moment) override;
    [[nodiscard]] Camera camera() const override { return {.scroll = m_scroll}; }
    void setCamera(Camera camera) override;
    void draw(const Brush& brush) const override;
    [[nodiscard]] std::optional<GroupPlace> groupAt(QPointF /*point*/) const override { return std::nullopt; }
    [[nodiscard]] bool canZoom(double /*factor*/) const override { return false; }
    void zoom(double /*factor*/, QPointF /*around*/) override {}
    [[nodiscard]] QPointF zoomCentre() const override { return plot().center(); }
    void drag(QPointF distance) override { setCamera({.scroll = m_scroll - distance.y()}); }

    [[nodiscard]] Picture kind() const override { return Picture::Stages; }
    [[nodiscard]] QRectF plot() const override;
    [[nodiscard]] bool fits() const override { return true; }
    [[nodiscard]] std::pair<QSizeF, double> wholeSize(double tallest) const override;
    [[nodiscard]] std::optional<Hit> hitAt(QPointF point) const override;
    [[nodiscard]] std::vector<Hit> hitsOf(const ValueChoice& chosen) const override;
    [[nodiscard]] std::vector<Hit> hits() const override;
    [[nodiscard]] std::optional<Hit> marked() const override;
    [[nodiscard]] std::optional<QPoint> nextMark(std::optional<QPoint> direction) const override;
    void showPlace(QPoint place) override;
    void showGroup(GroupIndex /*group*/) override {}

private:
    void showEvent(EventIndex /*index*/, const Event& /*event*/) override {}
    void showValue(ValueIndex /*value*/) override {}

    [[nodiscard]] double columnPitch() const;
    [[nodiscard]] double rowPitch() const;
    /// How far the picture has to move up to have the current row in sight.
    [[nodiscard]] double restingScroll() const;
    [[nodiscard]] QRectF rectOf(std::size_t stage, std::int64_t index) const;
    [[nodiscard]] QPolygonF routeOf(std::size_t stage, std::int64_t from, std::int64_t to) const;
    [[nodiscard]] std::optional<Hit> hitIn(QPoint place) const;

    // stages_drawing.cpp
    void drawLabel(const Brush& brush, std::size_t stage) const;
    void drawEdges(const Brush& brush, std::size_t stage) const;
    void drawValue(const Brush& brush, const QRectF& rect, const Hit& hit, Look look, std::size_t markedBy) const;
    void drawRow(const Brush& brush, std::size_t stage) const;
    void drawArrivals(const Brush& brush) const;

    std::span<const Stage> m_stages;
    std::size_t m_current = 0;
    std::size_t m_columns = 1;
    double m_scroll = 0;
};

} // namespace lanescope::diagram
