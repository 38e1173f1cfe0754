#include "core/data/data_file.h"

#include "core/base/files.h"
#include "core/data/image_writer.h"
#include "core/data/npy.h"

namespace lanescope {
namespace {

void writeLines(const Array& array, std::size_t columns, char separator, const ByteSink& write) {
    const std::size_t pieceLength = std::max<std::size_t>((std::size_t{1} << 16) / columns, 1) * columns;
    for (std::size_t first = 0; first < array.size(); first += pieceLength) {
        write(toText(array.slice(first, std::min(pieceLength, array.size() - first)), columns, separator));
    }
}

} // namespace

void requireArrayFormat(const std::filesystem::path& path) {
    const auto extension = extensionOf(path);
    if (extension != ".csv" && extension != ".txt" && extension != ".npy" && extension != ".png") {
        throw InputError("Cannot tell which format " + path.string() +
                         " should have. End its name in .csv, .npy or .png.");
    }
}

void saveArray(const std::filesystem::path& path, const Array& array, const ArrayShape& shape) {
    requireArrayFormat(path);
    const auto extension = extensionOf(path);
    const ArrayShape covering = shape.covering(array.size());
    // Only a picture can have a short last row.
    const ArrayShape exact = covering.size() == array.size() ? covering : ArrayShape();
    writeFile(path, [&](const ByteSink& write) {
        if (extension == ".png") {
            writePng(array, covering, write);
        } else if (extension == ".npy") {
            writeNpy(array, exact, write);
        } else {
            writeLines(array, exact.isGrid() ? exact.columns() * exact.channels : 1, extension == ".csv" ? ',' : ' ',
                       write);
        }
    });
}

std::string toText(const Array& array, std::size_t columns, char separator) {
    std::string text;
    for (std::size_t index = 0; index < array.size(); ++index) {
        text += array[index].toString();
        text += (index + 1) % columns == 0 || index + 1 == array.size() ? '\n' : separator;
    }
    return text;
}

} // namespace lanescope
