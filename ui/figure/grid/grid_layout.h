#pragma once

#include "ui/figure/grid/tableau.h"
#include "ui/figure/layout.h"

namespace lanescope::diagram {

/// Memory as it is at the current step, around one work-group. Where its numbers do not fit, it rests on a
/// close-up, and a zoom below 1 shows the group. A zoom above 1 enlarges the cells, and the camera's pan and scroll are
/// the pixels beyond the left and the top. A place is a panel's number, and that of a cell in it.
class GridLayout final : public ValueLayout {
public:
    /// The moment's pass must be traced.
    GridLayout(const Scene& scene, const Moment& moment, const QRectF& area);

    [[nodiscard]] const grid::Tableau& tableau() const { return *m_tableau; }

    void setMoment(const Moment& moment) override;
    [[nodiscard]] Camera camera() const override { return m_camera; }
    void setCamera(Camera camera) override;
    void draw(const Brush& brush) const override;
    [[nodiscard]] std::optional<GroupPlace> groupAt(QPointF point) const override;
    [[nodiscard]] bool canZoom(double factor) const override;
    void zoom(double factor, QPointF around) override;
    [[nodiscard]] QPointF zoomCentre() const override;
    void drag(QPointF distance) override;

    [[nodiscard]] Picture kind() const override { return Picture::Grid; }
    [[nodiscard]] QRectF plot() const override;
    [[nodiscard]] bool fits() const override;
    [[nodiscard]] std::pair<QSizeF, double> wholeSize(double tallest) const override;
    [[nodiscard]] std::optional<Hit> hitAt(QPointF point) const override;
    [[nodiscard]] std::optional<GroupPlace> groupToPickAt(QPointF point) const override;
    [[nodiscard]] std::vector<Hit> hitsOf(const ValueChoice& chosen) const override;
    [[nodiscard]] std::vector<Hit> hits() const override;
    [[nodiscard]] std::optional<Hit> marked() const override;
    [[nodiscard]] std::optional<QPoint> nextMark(std::optional<QPoint> direction) const override;
    void showPlace(QPoint place) override;
    std::optional<ItemIndex> closeInOn(QPoint place) override;
    void showGroup(GroupIndex group) override;

private:
    void showEvent(EventIndex index, const Event& event) override;
    void showValue(ValueIndex value) override;

    [[nodiscard]] std::optional<grid::Spot> spotAt(QPoint place) const;
    [[nodiscard]] QPoint placeOf(const grid::Spot& spot) const;
    [[nodiscard]] std::optional<Hit> hitIn(const grid::Spot& spot) const;
    [[nodiscard]] bool isZoomedOut() const { return m_camera.zoom.value_or(1) < 1; }
    [[nodiscard]] bool hasWarpStrip() const;
    /// Moves it to the middle if it is out of sight.
    void show(const std::optional<grid::Spot>& spot);

    Camera m_camera;
    /// What the arrangement was made for.
    std::pair<const grid::Board*, QSizeF> m_arranged;
    grid::Zoomable m_group;
    /// Empty if there is no need or no room for one.
    grid::Zoomable m_closeUp;
    grid::Arrangement m_arrangement;
    QPointF m_origin;
    std::optional<grid::Tableau> m_tableau;
};

} // namespace lanescope::diagram
