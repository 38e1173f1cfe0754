#include "ui/figure/export/gif_writer.h"

#include "core/base/error.h"

#include <QIODevice>

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

namespace lanescope {
namespace {

/// The last of 256 entries marks the pixels that did not change.
constexpr std::size_t mostColours = 255;

int distanceBetween(QRgb one, QRgb other) {
    const int red = qRed(one) - qRed(other);
    const int green = qGreen(one) - qGreen(other);
    const int blue = qBlue(one) - qBlue(other);
    return red * red + green * green + blue * blue;
}

/// 6 fills and 13 ramps of 8.
std::vector<QRgb> paletteOf(const Theme& theme) {
    constexpr int rampSteps = 8;
    std::vector<QRgb> palette;
    for (const QColor& fill :
         {theme.card, theme.inset, theme.idleFill, theme.border, theme.writtenFill, theme.problemFill}) {
        palette.push_back(fill.rgb());
    }
    const auto addRamp = [&palette](const QColor& from, const QColor& to) {
        for (int step = 1; step <= rampSteps; ++step) {
            palette.push_back(blend(from, to, static_cast<double>(step) / rampSteps).rgb());
        }
    };
    for (const QColor& ink : {theme.text, theme.mutedText, theme.faint, theme.outline, theme.barrier, theme.read,
                              theme.written, theme.problem, theme.verified}) {
        addRamp(theme.card, ink);
    }
    addRamp(theme.text, theme.readFill);
    addRamp(theme.readFill, theme.read);
    addRamp(theme.writtenFill, theme.written);
    addRamp(theme.read, theme.written);
    return palette;
}

/// For photographs: again and again, the colour of a patch in the samples that the palette serves worst.
std::vector<QRgb> widened(std::vector<QRgb> palette, std::span<const QImage> samples) {
    constexpr int stride = 5;
    constexpr int nearEnough = 100;
    std::set<QRgb> colours;
    for (const QImage& sample : samples) {
        for (int y = 0; y + 1 < sample.height(); y += stride) {
            for (int x = 0; x + 1 < sample.width(); x += stride) {
                // The smoothed edges of shapes need no colours of their own.
                if (distanceBetween(sample.pixel(x, y), sample.pixel(x + 1, y + 1)) < 10 * nearEnough) {
                    colours.insert(sample.pixel(x, y));
                }
            }
        }
    }
    std::vector<std::pair<int, QRgb>> misses;
    misses.reserve(colours.size());
    for (const QRgb colour : colours) {
        misses.emplace_back(std::numeric_limits<int>::max(), colour);
    }
    for (std::size_t entry = 0; entry < palette.size() && !misses.empty(); ++entry) {
        for (auto& [miss, colour] : misses) {
            miss = std::min(miss, distanceBetween(colour, palette[entry]));
        }
        if (entry + 1 == palette.size() && palette.size() < mostColours &&
            std::ranges::max(misses).first > nearEnough) {
            palette.push_back(std::ranges::max(misses).second);
        }
    }
    return palette;
}

int writeGifBytes(GifFileType* gif, const GifByteType* bytes, int count) {
    return static_cast<int>(static_cast<QIODevice*>(gif->UserData)->write(reinterpret_cast<const char*>(bytes), count));
}

int closeGif(GifFileType* gif) {
    return EGifCloseFile(gif, nullptr);
}

void requireEncoded(int status) {
    if (status != GIF_OK) {
        throw Error("The GIF could not be encoded.");
    }
}

/// Netscape's extension, with no limit on the repeats.
void loopForEver(GifFileType* gif) {
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> repeats{1, 0, 0};
    requireEncoded(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
    requireEncoded(EGifPutExtensionBlock(gif, application.size(), application.data()));
    requireEncoded(EGifPutExtensionBlock(gif, repeats.size(), repeats.data()));
    requireEncoded(EGifPutExtensionTrailer(gif));
}

std::span<const QRgb> rowOf(const QImage& image, int y) {
    return {reinterpret_cast<const QRgb*>(image.constScanLine(y)), static_cast<std::size_t>(image.width())};
}

/// At least one pixel, since a frame cannot be empty.
QRect changedArea(const QImage& before, const QImage& after) {
    QRect area;
    for (int y = 0; y < after.height(); ++y) {
        const auto old = rowOf(before, y);
        const auto row = rowOf(after, y);
        if (std::memcmp(row.data(), old.data(), row.size_bytes()) != 0) {
            const auto left = std::mismatch(row.begin(), row.end(), old.begin()).first;
            const auto right = std::mismatch(row.rbegin(), row.rend(), old.rbegin()).first.base();
            area |= QRect(static_cast<int>(left - row.begin()), y, static_cast<int>(right - left), 1);
        }
    }
    return area.isEmpty() ? QRect(0, 0, 1, 1) : area;
}

} // namespace

GifWriter::GifWriter(QIODevice& file, QSize size, const Theme& theme, std::span<const QImage> samples)
    : m_palette(widened(paletteOf(theme), samples)), m_nearest(RGB_MASK + 1),
      m_previous(size, QImage::Format_ARGB32_Premultiplied), m_gif(EGifOpen(&file, writeGifBytes, nullptr), closeGif) {
    requireEncoded(m_gif ? GIF_OK : GIF_ERROR);
    m_previous.fill(Qt::transparent);
    std::array<GifColorType, mostColours + 1> colours{};
    std::ranges::transform(m_palette, colours.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });
    const ColorMapObject map{unchangedEntry() + 1, m_palette.size() < 128 ? 7 : 8, false, colours.data()};
    EGifSetGifVersion(m_gif.get(), true);
    requireEncoded(EGifPutScreenDesc(m_gif.get(), size.width(), size.height(), 8, 0, &map));
    loopForEver(m_gif.get());
}

std::uint8_t GifWriter::nearestTo(QRgb colour) {
    std::uint8_t& known = m_nearest[colour & RGB_MASK];
    if (known == 0) {
        const auto distance = [colour](QRgb other) { return distanceBetween(colour, other); };
        known = static_cast<std::uint8_t>(std::ranges::min_element(m_palette, {}, distance) - m_palette.begin() + 1);
    }
    return known - 1;
}

void GifWriter::add(const QImage& frame, int hundredths) {
    const GraphicsControlBlock control{
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = hundredths, .TransparentColor = unchangedEntry()};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    requireEncoded(EGifPutExtension(m_gif.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

    const QRect area = changedArea(m_previous, frame);
    requireEncoded(EGifPutImageDesc(m_gif.get(), area.x(), area.y(), area.width(), area.height(), false, nullptr));
    std::vector<GifPixelType> entries(area.width());
    for (int y = area.top(); y <= area.bottom(); ++y) {
        std::ranges::transform(rowOf(frame, y).subspan(area.x(), area.width()), rowOf(m_previous, y).subspan(area.x()),
                               entries.begin(), [this](QRgb now, QRgb before) -> GifPixelType {
                                   return now == before ? unchangedEntry() : nearestTo(now);
                               });
        requireEncoded(EGifPutLine(m_gif.get(), entries.data(), area.width()));
    }
    m_previous = frame;
}

void GifWriter::finish() {
    requireEncoded(closeGif(m_gif.release()));
}

} // namespace lanescope
