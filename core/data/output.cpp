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

void saveArray(const std::filesystem::path& path, const Array& array) {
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

std::string toText(const Array& array) {
    std::string text;
    for (std::size_t index = 0; index < array.size(); ++index) {
        text += array[index].toString();
        text += '\n';
    }
    return text;
}

} // namespace lanescope
