#pragma once

#include "ui/figure/export/reel.h"
#include "ui/figure/navigator.h"

namespace lanescope {

/// The part of a large picture that the user has moved to.
struct ExportView {
    /// At scale 1.
    QSizeF size;
    diagram::Viewpoint viewpoint;
};

struct PictureExport {
    std::shared_ptr<const Recording> recording;
    Timeline timeline;
    Theme theme = Theme::light();
    /// Without one, a PNG or SVG shows the last step, and a GIF shows every step.
    std::optional<diagram::Moment> moment;
    /// For a PNG or SVG. Without one, it is as large as the figure needs.
    std::optional<ExportView> view;
    /// For the steps that no `moment` is given for.
    std::optional<Picture> picture;
    std::optional<diagram::Focus> focus;
    std::optional<CostView> cost;
    /// The steps of a GIF. Both are stops.
    Position first;
    std::optional<Position> last;
};

/// For Shot::Part::slowness.
double slownessOf(const diagram::Scene& scene, const diagram::Moment& moment);

/// Works on any thread, given a QGuiApplication. The file is replaced whole or not at all.
/// Throws InputError or Cancelled.
void exportPicture(const std::filesystem::path& path, const PictureExport& request, const Supervision& supervision);

} // namespace lanescope
