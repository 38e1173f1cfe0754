#pragma once

#include "ui/kit/theme/theme.h"

#include <QImage>

#include <memory>
#include <span>
#include <vector>

struct GifFileType;

namespace lanescope {

/// Encodes frames that were painted with a theme. One palette of the theme's colours and their blends, with no
/// dithering, keeps flat areas exact and lets each frame store only what moved.
class GifWriter {
public:
    GifWriter(QIODevice& file, QSize size, const Theme& theme, std::span<const QImage> samples = {});

    /// The frame has the writer's size and 32 bits a pixel.
    void add(const QImage& frame, int hundredths);
    void finish();

private:
    [[nodiscard]] std::uint8_t unchangedEntry() const { return m_palette.size() < 128 ? 127 : 255; }
    std::uint8_t nearestTo(QRgb colour);

    std::vector<QRgb> m_palette;
    /// The entry for each 24-bit colour, plus one. Zero until it has been looked for.
    std::vector<std::uint8_t> m_nearest;
    QImage m_previous;
    std::unique_ptr<GifFileType, int (*)(GifFileType*)> m_gif;
};

} // namespace lanescope
