#include "core/capture/stored_data.h"

#include "core/data/data_file.h"

#include <algorithm>
#include <cmath>

namespace lanescope::capture {
namespace {

/// Longer data goes into a file of its own.
constexpr std::size_t mostListedValues = 64;

/// Nothing if they are too many, or if text would lose the bits of a NaN.
std::optional<std::string> listOf(const Array& values) {
    std::string list;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values.size() > mostListedValues || !std::isfinite(values[index].toDouble())) {
            return std::nullopt;
        }
        list += (index == 0 ? "" : " ") + values[index].toString();
    }
    return list;
}

} // namespace

Array arrayOfBytes(ScalarType type, std::string bytes) {
    while (bytes.size() < sizeOf(type)) {
        bytes += bytes;
    }
    return Array::build(type, bytes.size() / sizeOf(type), [&](std::span<std::byte> elements) {
        std::ranges::copy(std::as_bytes(std::span(bytes)), elements.begin());
    });
}

spec::Data storeValues(const Array& values, const std::string& stem, NewFiles& files) {
    if (const std::optional<std::string> list = listOf(values)) {
        return {.values = *list};
    }
    spec::Data data{.file = files.nameFor(stem + ".npy")};
    saveArray(files.folder() / data.file, values);
    return data;
}

} // namespace lanescope::capture
