#pragma once

#include "ui/figure/layout.h"
#include "ui/figure/rows/pass_layout.h"

namespace lanescope::diagram {

/// The passes in sight, one below the other.
struct PictureLayout {
    QRectF area;
    /// The part of the area that is right of the rows' labels.
    QRectF plot;
    /// Under the area, where the overlay has a strip of warps.
    std::optional<QRectF> strip;
    std::vector<PassLayout> passes;
    /// The current pass, whether or not it is in sight.
    PassLayout current;
    /// The camera, once held within the picture.
    Camera camera;
    /// Where the last pass that ran ends, if that is in sight.
    std::optional<double> end;

    /// Whether all rows of the current pass fit, and whether all of its columns do with their values.
    [[nodiscard]] bool holdsHeight() const;
    [[nodiscard]] bool holdsWidth() const;
};

/// The recording must have the moment's pass.
PictureLayout layOutPicture(const Scene& scene, const Moment& moment, const QRectF& area, Camera camera = {});

/// An area that holds the passes from `first` to `last` whole, with their values if they have few enough columns.
QSizeF naturalSize(const Scene& scene, const Moment& moment, PassIndex first, PassIndex last);

inline constexpr double highestColumnPitch = 94;

/// The first step of a pass that has not yet run at a position.
StepIndex firstStepToCome(PassIndex pass, Position position);

} // namespace lanescope::diagram
