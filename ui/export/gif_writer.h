#pragma once

#include "ui/theme/theme.h"

#include <QImage>

#include <unordered_map>

struct st_gif;

namespace lanescope {

/// Encodes frames that were painted with a theme. One palette of the theme's colours and their blends, with no
/// dithering, keeps flat areas exact and lets each frame store only what moved.
class GifWriter {
public:
    GifWriter(QIODevice& file, QSize size, const Theme& theme);
    ~GifWriter();
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;

    /// The frame has the writer's size and 32 bits a pixel.
    void add(const QImage& frame, int hundredths);
    void finish();

private:
    std::uint8_t nearestTo(QRgb colour);

    std::vector<QRgb> m_palette;
    std::unordered_map<QRgb, std::uint8_t> m_nearest;
    st_gif* m_gif = nullptr;
};

} // namespace lanescope
