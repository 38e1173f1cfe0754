#include "ui/export/gif_writer.h"

#include "core/base/error.h"

#include <QIODevice>

#include <cgif.h>

#include <algorithm>

namespace lanescope {
namespace {

/// At most 13 ramps of 8 and 6 fills: one entry must stay free, to mark the pixels that did not change.
std::vector<QRgb> paletteOf(const Theme& theme) {
    constexpr int rampSteps = 8;
    std::vector<QRgb> palette;
    for (const QColor& fill :
         {theme.card, theme.inset, theme.idleFill, theme.border, theme.writtenFill, theme.problemFill})
        palette.push_back(fill.rgb());
    const auto addRamp = [&palette](const QColor& from, const QColor& to) {
        for (int step = 1; step <= rampSteps; ++step)
            palette.push_back(blend(from, to, static_cast<double>(step) / rampSteps).rgb());
    };
    for (const QColor& ink : {theme.text, theme.mutedText, theme.faint, theme.outline, theme.barrier, theme.read,
                              theme.written, theme.problem, theme.verified})
        addRamp(theme.card, ink);
    addRamp(theme.text, theme.readFill);
    addRamp(theme.readFill, theme.read);
    addRamp(theme.writtenFill, theme.written);
    addRamp(theme.read, theme.written);
    return palette;
}

int writeGifBytes(void* file, const std::uint8_t* bytes, std::size_t count) {
    return static_cast<QIODevice*>(file)->write(reinterpret_cast<const char*>(bytes), static_cast<qint64>(count)) < 0
               ? -1
               : 0;
}

void requireEncoded(bool encoded) {
    if (!encoded)
        throw Error("The GIF could not be encoded.");
}

} // namespace

GifWriter::GifWriter(QIODevice& file, QSize size, const Theme& theme) : m_palette(paletteOf(theme)) {
    std::vector<std::uint8_t> channels;
    for (const QRgb colour : m_palette) {
        for (const int channel : {qRed(colour), qGreen(colour), qBlue(colour)})
            channels.push_back(static_cast<std::uint8_t>(channel));
    }
    CGIF_Config config{.pGlobalPalette = channels.data(),
                       .attrFlags = CGIF_ATTR_IS_ANIMATED,
                       .width = static_cast<std::uint16_t>(size.width()),
                       .height = static_cast<std::uint16_t>(size.height()),
                       .numGlobalPaletteEntries = static_cast<std::uint16_t>(m_palette.size()),
                       .pWriteFn = writeGifBytes,
                       .pContext = &file};
    m_gif = cgif_newgif(&config);
    requireEncoded(m_gif != nullptr);
}

GifWriter::~GifWriter() {
    if (m_gif != nullptr)
        cgif_close(m_gif);
}

std::uint8_t GifWriter::nearestTo(QRgb colour) {
    const auto [known, isNew] = m_nearest.try_emplace(colour);
    if (isNew) {
        const auto distance = [colour](QRgb other) {
            const int red = qRed(colour) - qRed(other);
            const int green = qGreen(colour) - qGreen(other);
            const int blue = qBlue(colour) - qBlue(other);
            return red * red + green * green + blue * blue;
        };
        known->second =
            static_cast<std::uint8_t>(std::ranges::min_element(m_palette, {}, distance) - m_palette.begin());
    }
    return known->second;
}

void GifWriter::add(const QImage& frame, int hundredths) {
    const auto* pixels = reinterpret_cast<const QRgb*>(frame.constBits());
    std::vector<std::uint8_t> indices(frame.sizeInBytes() / sizeof(QRgb));
    for (std::size_t pixel = 0; pixel < indices.size(); ++pixel)
        indices[pixel] =
            pixel > 0 && pixels[pixel] == pixels[pixel - 1] ? indices[pixel - 1] : nearestTo(pixels[pixel]);
    CGIF_FrameConfig config{.pImageData = indices.data(),
                            .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                            .delay = static_cast<std::uint16_t>(hundredths)};
    requireEncoded(cgif_addframe(m_gif, &config) == CGIF_OK);
}

void GifWriter::finish() {
    requireEncoded(cgif_close(std::exchange(m_gif, nullptr)) == CGIF_OK);
}

} // namespace lanescope
