#include "core/data/image.h"

#include "core/base/files.h"
#include "core/data/input_rules.h"

#include <QBuffer>
#include <QImageReader>
#include <QtEndian>
#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::uint64_t maxImageBytes = std::uint64_t{1} << 30;

/// Qt's own conversion to grey goes through the colour profile, which would change levels that are grey already.
template <class Level>
void copyGreyLevels(const QImage& image, std::span<Level> levels) {
    auto level = levels.begin();
    for (int row = 0; row < image.height(); ++row) {
        const auto line = image.copy(0, row, image.width(), 1).convertToFormat(QImage::Format_RGBA64);
        const std::span pixels(reinterpret_cast<const QRgba64*>(line.constBits()), image.width());
        level = std::transform(pixels.begin(), pixels.end(), level, [](QRgba64 pixel) {
            return static_cast<Level>(qGray(pixel.red(), pixel.green(), pixel.blue()) >> (sizeof(Level) == 1 ? 8 : 0));
        });
    }
}

/// Segments are passed over by their lengths, since a thumbnail inside one has an end marker of its own.
bool reachesJpegEnd(std::string_view bytes) {
    const auto byteAt = [&](std::size_t index) -> std::size_t { return static_cast<unsigned char>(bytes[index]); };
    constexpr std::size_t startOfScan = 0xDA;
    for (auto marker = bytes.find('\xFF', 2); marker < bytes.size() && marker + 3 < bytes.size();) {
        if (byteAt(marker + 1) == startOfScan) {
            return bytes.find("\xFF\xD9", marker) != std::string_view::npos;
        }
        const auto length = byteAt(marker + 1) == 0xFF ? 1 : 2 + 256 * byteAt(marker + 2) + byteAt(marker + 3);
        marker = bytes.find('\xFF', marker + length);
    }
    return false;
}

/// For these formats, Qt makes up the pixels that are missing.
bool isCutShort(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xD8")) {
        return !reachesJpegEnd(bytes);
    }
    if (bytes.starts_with("BM") && bytes.size() >= 6) {
        return qFromLittleEndian<quint32>(bytes.data() + 2) > bytes.size();
    }
    return bytes.starts_with("GIF8") && !bytes.ends_with(std::string_view("\0;", 2));
}

} // namespace

bool isImageFile(const std::filesystem::path& path) {
    constexpr std::array extensions{".png", ".jpg", ".jpeg", ".bmp", ".gif", ".pgm", ".ppm"};
    return std::ranges::count(extensions, extensionOf(path)) > 0;
}

Array readImage(const std::filesystem::path& path, const InputRules& rules) {
    const auto bytes = readFile(path, maxImageBytes);
    if (isCutShort(bytes)) {
        throw InputError(fmt::format("{} is cut short, so a part of the image is missing.", path.string()));
    }
    QBuffer buffer;
    buffer.setData(QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size())));
    QImageReader reader(&buffer);
    const auto pixelCount = [](QSize size) {
        return size.isValid() ? std::size_t{1} * size.width() * size.height() : 0;
    };
    if (pixelCount(reader.size()) > lengthLimit(rules)) {
        refuseLength(path.native(), rules);
    }
    // Qt's default would refuse images that the limit on elements allows.
    QImageReader::setAllocationLimit(static_cast<int>(maxElements * sizeof(QRgba64) >> 20U));
    const auto image = reader.read();
    if (image.isNull()) {
        throw InputError(fmt::format("Cannot read {} as an image: it is damaged or of another kind.", path.string()));
    }
    const bool isDeep = image.format() == QImage::Format_Grayscale16 || image.depth() == 64;
    const auto levels = Array::build(isDeep ? ScalarType::UShort : ScalarType::UChar, pixelCount(image.size()),
                                     [&](std::span<std::byte> target) {
                                         if (isDeep) {
                                             copyGreyLevels(image, elementsIn<std::uint16_t>(target));
                                         } else {
                                             copyGreyLevels(image, elementsIn<std::uint8_t>(target));
                                         }
                                     });
    return admit(levels, rules, [&](std::size_t index) {
        return fmt::format("{}, row {}, column {}", path.string(), index / image.width() + 1,
                           index % image.width() + 1);
    });
}

} // namespace lanescope
