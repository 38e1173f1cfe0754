#pragma once

#include "core/device/supervision.h"
#include "ui/figure/navigator.h"
#include "ui/kit/theme/theme.h"

#include <filesystem>

namespace lanescope {

enum class PictureFormat : std::uint8_t { Png, Svg, Gif };

/// By the file's extension. Throws InputError.
PictureFormat pictureFormatOf(const std::filesystem::path& path);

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

/// Works on any thread, given a QGuiApplication. The file is replaced whole or not at all.
/// Throws InputError or Cancelled.
void exportPicture(const std::filesystem::path& path, const PictureExport& request, const Supervision& supervision);

} // namespace lanescope
