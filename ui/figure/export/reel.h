#pragma once

#include "core/device/supervision.h"
#include "ui/figure/display/display_list.h"
#include "ui/kit/theme/theme.h"

#include <filesystem>
#include <functional>

class QPainter;

namespace lanescope {

enum class PictureFormat : std::uint8_t { Png, Svg, Gif };

/// By the file's extension. Throws InputError.
PictureFormat pictureFormatOf(const std::filesystem::path& path);

/// An image, or one step of an animation.
struct Shot {
    struct Part {
        diagram::DisplayList list;
        /// It stays at this phase while the others play.
        std::optional<double> phase;
        /// How many times as long as a plain step it plays. Zero if nothing moves.
        double slowness = 0;
    };

    QSize size;
    /// From the back to the front.
    std::vector<Part> parts;
    /// It has words that take a while to read.
    bool lingers = false;

    /// As it is once it has played.
    void paintOn(QPainter& painter, const Theme& theme) const;
};

/// Shots of one size, each drawn when it is needed.
struct Reel {
    QString title;
    std::size_t count = 1;
    std::function<Shot(std::size_t)> shotAt;
};

/// A GIF plays all the shots, and a PNG or an SVG shows the last. The file is replaced whole or not at all.
/// Throws InputError or Cancelled.
void saveReel(const std::filesystem::path& path, const Reel& reel, const Theme& theme, const Supervision& supervision);

} // namespace lanescope
