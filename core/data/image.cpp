#include "core/data/image.h"

#include "core/base/ascii.h"
#include "core/base/files.h"
#include "core/data/input_rules.h"
#include "core/data/netpbm.h"
#include "core/data/pixel.h"

#include <QBuffer>
#include <QImageReader>
#include <QtEndian>
#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::uint64_t maxImageBytes = std::uint64_t{1} << 30;
/// A blank PNG of one bit a pixel, which is as tight as these formats pack, has 8256.
constexpr std::size_t mostPixelsPerByte = 10'000;

constexpr std::array<std::pair<std::string_view, std::size_t>, 3> colourModels{{{"grey", 1}, {"rgb", 3}, {"rgba", 4}}};

/// Qt's own conversion to grey goes through the colour profile, which would change levels that are grey already.
template <class Level>
void copyLevels(const QImage& image, std::size_t channels, std::span<Level> levels) {
    for (int row = 0; row < image.height(); ++row) {
        const auto line = image.copy(0, row, image.width(), 1).convertToFormat(QImage::Format_RGBA64);
        for (const QRgba64 pixel : std::span(reinterpret_cast<const QRgba64*>(line.constBits()), image.width())) {
            storePixel({pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()}, levels.first(channels),
                       sizeof(Level) == 1 ? 8 : 0);
            levels = levels.subspan(channels);
        }
    }
}

std::size_t channelsAskedOf(const FileInput& file, const InputRules& rules) {
    for (const auto& [name, channels] : colourModels) {
        if (file.column.empty() ? channels == rules.channels : equalIgnoringCase(file.column, name)) {
            return channels;
        }
    }
    if (file.column.empty()) {
        throw InputError(fmt::format("{} is an image, so it gives 1, 3 or 4 channels, and not {}.", file.path.string(),
                                     rules.channels));
    }
    throw InputError(fmt::format("{} is an image, so it has no column {}. It can be read as: {}.", file.path.string(),
                                 quoteText(file.column), fmt::join(imageColumns(), ", ")));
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

std::size_t pixelCount(QSize size) {
    return size.isValid() ? std::size_t{1} * size.width() * size.height() : 0;
}

/// Calls `use` with a reader of the bytes.
auto withImageReader(std::string_view bytes, const auto& use) {
    QBuffer buffer;
    buffer.setData(QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size())));
    QImageReader reader(&buffer);
    return use(reader);
}

/// Refuses more pixels than the rules allow. Invalid if the bytes do not say.
QSize declaredSize(std::string_view bytes, const std::filesystem::path& path, const InputRules& rules) {
    QSize size = withImageReader(bytes, [](QImageReader& reader) { return reader.size(); });
    if (bytes.starts_with("GIF8") && bytes.size() >= 10) {
        // Where the screen is far larger than the first frame, Qt reports the frame and then fills the screen.
        size = size.expandedTo({qFromLittleEndian<quint16>(&bytes[6]), qFromLittleEndian<quint16>(&bytes[8])});
    }
    if (pixelCount(size) > lengthLimit(rules) / rules.channels) {
        refuseLength(path.native(), rules);
    }
    return size;
}

/// Qt blanks the pixels that a PNG's tRNS chunk makes transparent, and their levels are data too.
void dropTransparency(std::string& bytes) {
    constexpr std::size_t signatureBytes = 8;
    constexpr std::size_t bytesAroundChunk = 12;
    for (std::size_t chunk = signatureBytes;
         bytes.starts_with("\x89PNG") && chunk + bytesAroundChunk <= bytes.size();) {
        const std::size_t length = bytesAroundChunk + qFromBigEndian<quint32>(&bytes[chunk]);
        if (bytes.compare(chunk + 4, 4, "tRNS") == 0) {
            bytes.erase(chunk, length);
            return;
        }
        chunk += length;
    }
}

std::string readImageBytes(const std::filesystem::path& path, const InputRules& rules) {
    constexpr std::size_t headerBytes = std::size_t{1} << 20;
    FileReader file(path, maxImageBytes);
    auto bytes = file.read(headerBytes);
    declaredSize(bytes, path, rules);
    file.appendRest(bytes);
    if (isCutShort(bytes)) {
        throw InputError(fmt::format("{} is cut short, so a part of the image is missing.", path.string()));
    }
    if (const QSize size = declaredSize(bytes, path, rules); pixelCount(size) > mostPixelsPerByte * bytes.size()) {
        throw InputError(fmt::format("{} claims {} × {} pixels in {}, and an image holds at most {} for each byte.",
                                     path.string(), size.width(), size.height(), formatBytes(bytes.size()),
                                     mostPixelsPerByte));
    }
    return bytes;
}

ShapedArray decodeImage(std::string bytes, const std::filesystem::path& path, std::size_t channels) {
    dropTransparency(bytes);
    // Qt's default would refuse images that the limit on elements allows.
    QImageReader::setAllocationLimit(static_cast<int>(maxElements * sizeof(QRgba64) >> 20U));
    const auto image = withImageReader(bytes, [](QImageReader& reader) { return reader.read(); });
    if (image.isNull()) {
        throw InputError(fmt::format("Cannot read {} as an image: it is damaged or of another kind.", path.string()));
    }
    const bool isDeep = image.format() == QImage::Format_Grayscale16 || image.depth() == 64;
    const auto levels = Array::build(isDeep ? ScalarType::UShort : ScalarType::UChar,
                                     pixelCount(image.size()) * channels, [&](std::span<std::byte> target) {
                                         if (isDeep) {
                                             copyLevels(image, channels, elementsIn<std::uint16_t>(target));
                                         } else {
                                             copyLevels(image, channels, elementsIn<std::uint8_t>(target));
                                         }
                                     });
    return {levels, {{static_cast<std::size_t>(image.height()), static_cast<std::size_t>(image.width())}, channels}};
}

} // namespace

bool isImageFile(const std::filesystem::path& path) {
    constexpr std::array extensions{".png", ".jpg", ".jpeg", ".bmp", ".gif", ".pgm", ".ppm"};
    return std::ranges::count(extensions, extensionOf(path)) > 0;
}

std::vector<std::string> imageColumns() {
    std::vector<std::string> names;
    names.reserve(colourModels.size());
    for (const auto& [name, channels] : colourModels) {
        names.emplace_back(name);
    }
    return names;
}

ShapedArray readImage(const FileInput& file, const InputRules& rules) {
    InputRules asked = rules;
    asked.channels = channelsAskedOf(file, rules);
    auto bytes = readImageBytes(file.path, asked);
    const ShapedArray image = isNetpbm(bytes) ? readNetpbm(bytes, file.path, asked.channels)
                                              : decodeImage(std::move(bytes), file.path, asked.channels);
    const auto placeOf = [&](std::size_t index) {
        const auto place = image.shape.placeOf(index / asked.channels);
        return fmt::format("{}, row {}, column {}", file.path.string(), place.row + 1, place.column + 1);
    };
    return {admit(image.values, rules, placeOf), image.shape};
}

} // namespace lanescope
