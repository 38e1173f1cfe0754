#pragma once

#include "ui/figure/layout.h"

namespace lanescope::diagram {

/// One pass as a grid of square tiles, a tile for each group.
struct GroupMap {
    PassIndex pass;
    GroupGrid grid;
    QRectF rect;

    [[nodiscard]] double tileSize() const { return rect.width() / static_cast<double>(grid.columns); }
    [[nodiscard]] QRectF tileOf(GroupIndex group) const;
};

inline constexpr double mapTitleHeight = 26;

/// A map of the current pass, and of a few around it. The camera enlarges them, then moves them by pixels.
class OverviewLayout final : public Layout {
public:
    OverviewLayout(const Scene& scene, const Moment& moment, const QRectF& area);

    [[nodiscard]] const GroupMap& currentMap() const;
    /// The group that zooming in at a point leads to, once the tiles are large.
    [[nodiscard]] std::optional<GroupPlace> groupToOpen(QPointF point) const;
    /// Puts a large tile of the current pass at a point.
    void closeInOn(GroupIndex group, QPointF point);

    void setMoment(const Moment& moment) override;
    [[nodiscard]] Camera camera() const override { return m_camera; }
    void setCamera(Camera camera) override;
    void draw(const Brush& brush) const override;
    [[nodiscard]] std::optional<GroupPlace> groupAt(QPointF point) const override;
    [[nodiscard]] bool canZoom(double factor) const override { return factor > 1 || m_camera.zoom > 1; }
    void zoom(double factor, QPointF around) override;
    [[nodiscard]] QPointF zoomCentre() const override;
    void drag(QPointF distance) override;

private:
    [[nodiscard]] GroupIndex firstTracedGroup() const;

    std::vector<GroupMap> m_maps;
    Camera m_camera;
};

} // namespace lanescope::diagram
