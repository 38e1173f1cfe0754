#pragma once

#include "ui/figure/overview/overview_layout.h"

namespace lanescope::diagram {

/// Which layout is on show, and which part of it.
struct Viewpoint {
    bool inOverview = false;
    Camera camera;
};

/// One continuous zoom: from cells with values, through the access pattern of the traced groups, to the overview.
class Navigator {
public:
    /// The scene must have the moment's pass, and outlive the navigator.
    Navigator(const Scene& scene, const Moment& moment, const QRectF& area);

    [[nodiscard]] bool inOverview() const { return m_inOverview; }
    [[nodiscard]] const Layout& shown() const {
        return m_inOverview ? m_overview : static_cast<const Layout&>(*m_values);
    }
    [[nodiscard]] Layout& shown() { return m_inOverview ? m_overview : static_cast<Layout&>(*m_values); }
    /// What is on show outside the overview.
    [[nodiscard]] const ValueLayout& values() const { return *m_values; }
    [[nodiscard]] ValueLayout& values() { return *m_values; }
    /// Whether the current pass has more to it than fits across the view with its values.
    [[nodiscard]] bool isLarge() const;
    /// Nothing if the user has neither zoomed nor panned.
    [[nodiscard]] std::optional<Viewpoint> viewpoint() const;

    void setViewpoint(const Viewpoint& viewpoint);
    void setArea(const QRectF& area);
    /// Changes the picture if the moment takes another. A new finding or inquiry is brought into sight.
    void setMoment(const Moment& moment);
    /// Gives the group that zooming in has reached, for the caller to show or to trace.
    std::optional<GroupPlace> zoom(double factor, QPointF around);

private:
    const Scene& m_scene;
    Moment m_moment;
    QRectF m_area;
    std::unique_ptr<ValueLayout> m_values;
    OverviewLayout m_overview;
    bool m_inOverview = false;
};

} // namespace lanescope::diagram
