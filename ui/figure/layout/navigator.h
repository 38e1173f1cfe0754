#pragma once

#include "ui/figure/layout/overview_layout.h"
#include "ui/figure/layout/picture_layout.h"

namespace lanescope::diagram {

using GroupPlace = std::pair<PassIndex, GroupIndex>;

/// One continuous zoom: from cells with values, through the access pattern of the traced groups, to the overview.
class Navigator {
public:
    /// The scene must have a pass at `position`, and outlive the navigator.
    Navigator(const Scene& scene, Position position, const QRectF& area);

    [[nodiscard]] bool inOverview() const { return m_inOverview; }
    [[nodiscard]] const PictureLayout& picture() const { return m_picture; }
    [[nodiscard]] const OverviewLayout& overview() const { return m_overview; }
    /// Whether the current pass has more to it than fits across the view with its values.
    [[nodiscard]] bool isLarge() const { return m_isLarge; }
    [[nodiscard]] bool canZoomIn() const;

    void setArea(const QRectF& area);
    /// Scrolls back so that the picture has not moved, if it can. A view then glides the scroll to zero.
    void setPosition(Position position);
    void setScroll(double scroll);

    /// Gives the group that zooming in has reached, for the caller to show or to trace.
    std::optional<GroupPlace> zoom(double factor, QPointF around);
    void drag(QPointF distance);
    void reset();
    void showOverview();
    /// A traced group of the current pass.
    void showGroup(GroupIndex group);
    /// Brings a column into sight, with its value.
    void showColumn(int column);
    void showRow(RowIndex row);

private:
    void layOut(Camera camera, Lens lens);
    void zoomPicture(double pitch, QPointF around);
    void leavePicture(QPointF around);

    const Scene& m_scene;
    Position m_position;
    QRectF m_area;
    PictureLayout m_picture;
    OverviewLayout m_overview;
    bool m_inOverview = false;
    bool m_isLarge = false;
};

} // namespace lanescope::diagram
