#pragma once

#include "ui/figure/layout/scene.h"

#include <QRectF>

namespace lanescope::diagram {

/// The overview enlarged by `zoom`, then moved by `shift`.
struct Lens {
    double zoom = 1;
    QPointF shift;

    bool operator==(const Lens&) const = default;
};

/// One pass as a grid of square tiles, a tile for each group.
struct GroupMap {
    PassIndex pass;
    GroupGrid grid;
    QRectF rect;

    [[nodiscard]] double tileSize() const { return rect.width() / static_cast<double>(grid.columns); }
    [[nodiscard]] QRectF tileOf(GroupIndex group) const;
    [[nodiscard]] std::optional<GroupIndex> groupAt(QPointF point) const;
};

struct OverviewLayout {
    QRectF area;
    std::vector<GroupMap> maps;
    /// The lens, once held within the overview.
    Lens lens;

    [[nodiscard]] const GroupMap* mapAt(QPointF point) const;
};

inline constexpr double mapTitleHeight = 26;

/// The current pass and a few around it.
OverviewLayout layOutOverview(const Recording& recording, PassIndex current, const QRectF& area, Lens lens = {});

} // namespace lanescope::diagram
