#include "core/data/data_file.h"

#include "core/base/files.h"
#include "core/data/npy.h"

namespace lanescope {

void requireArrayFormat(const std::filesystem::path& path) {
    const auto extension = extensionOf(path);
    if (extension != ".csv" && extension != ".txt" && extension != ".npy") {
        throw InputError("Cannot tell which format " + path.string() + " should have. End its name in .csv or .npy.");
    }
}

void saveArray(const std::filesystem::path& path, const Array& array, const ArrayShape& /*shape*/) {
    requireArrayFormat(path);
    writeFile(path, [&](const ByteSink& write) {
        if (extensionOf(path) == ".npy") {
            writeNpy(array, write);
            return;
        }
        constexpr std::size_t pieceLength = std::size_t{1} << 16;
        for (std::size_t first = 0; first < array.size(); first += pieceLength) {
            write(toText(array.slice(first, std::min(pieceLength, array.size() - first))));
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
