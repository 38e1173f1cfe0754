#pragma once

#include "ui/figure/layout/pass_layout.h"
#include "ui/figure/layout/scene.h"

namespace lanescope::diagram {

/// How the user has moved the picture from where it comes to rest by itself. It applies to the current pass.
struct Camera {
    std::optional<double> pitch;
    /// How much of the pass's width lies beyond the left edge, from 0 to 1.
    double pan = 0;
    /// Pixels downwards.
    double scroll = 0;

    bool operator==(const Camera&) const = default;
};

/// The passes in sight, one below the other.
struct PictureLayout {
    QRectF area;
    /// The part of the area that is right of the rows' labels.
    QRectF plot;
    std::vector<PassLayout> passes;
    /// The current pass, whether or not it is in sight.
    PassLayout current;
    /// The camera, once held within the picture.
    Camera camera;
    /// Where the last pass that ran ends, if that is in sight.
    std::optional<double> end;
};

/// The recording must have a pass at `position`.
PictureLayout layOutPicture(const Scene& scene, Position position, const QRectF& area, Camera camera = {});

/// The layout's camera, panned to the nearest cell that the step works on if none of those is in sight.
Camera cameraOnStep(const PictureLayout& layout, Position position);

/// An area that holds the passes from `first` to `last` whole, with their values if they have few enough columns.
QSizeF naturalSize(const Scene& scene, Position position, PassIndex first, PassIndex last);

inline constexpr double highestColumnPitch = 94;

/// A cell that the picture shows.
struct Hit {
    const Figure* figure = nullptr;
    Spot spot;
    QRectF rect;

    /// Its `event` is the write that made it, and its `index` the element of `memory()`.
    [[nodiscard]] const Cell& cell() const { return figure->cells[spot.cell]; }
    [[nodiscard]] const Storage& memory() const { return figure->memories[cell().memory]; }
};

/// Cells that are still to come at `position` are not hit.
std::optional<Hit> hitTest(const PictureLayout& layout, Position position, QPointF point);

/// The first step of a pass that has not yet run at a position.
StepIndex firstStepToCome(PassIndex pass, Position position);

} // namespace lanescope::diagram
