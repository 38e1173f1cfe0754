#include "core/data/npy.h"

#include "core/data/input_rules.h"
#include "core/data/number_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace lanescope {
namespace {

constexpr std::string_view npyMagic = "\x93NUMPY";
constexpr std::size_t maxNpyHeaderBytes = 65535;

std::string npyCodeOf(ScalarType type) {
    return fmt::format("{}{}", isFloating(type) ? 'f' : isSigned(type) ? 'i' : 'u', sizeOf(type));
}

struct NpyHeader {
    ScalarType type = ScalarType::Int;
    /// Two for complex numbers.
    std::size_t parts = 1;
    bool bigEndian = false;
    bool fortranOrder = false;
    std::vector<std::size_t> shape;
};

class NpyReader {
public:
    explicit NpyReader(const std::filesystem::path& path)
        : m_name(path.string()), m_file(path, std::numeric_limits<std::uint64_t>::max()) {}

    NpyHeader readHeader() {
        const auto start = m_file.read(npyMagic.size() + 2);
        if (start.size() < npyMagic.size() + 2 || !start.starts_with(npyMagic)) {
            fail("is not a NumPy .npy file");
        }
        const char version = start[npyMagic.size()];
        if (version < 1 || version > 3) {
            fail("has a version of the .npy format that Lanescope does not know");
        }
        std::uint32_t length = 0;
        m_file.read(std::as_writable_bytes(std::span(&length, 1)).first(version == 1 ? 2 : 4));
        m_dictionary = m_file.read(std::min<std::size_t>(length, maxNpyHeaderBytes));
        if (m_dictionary.size() != length) {
            failDamaged();
        }
        NpyHeader header;
        parseType(header);
        header.fortranOrder = valueOf("fortran_order").starts_with("True");
        header.shape = parseShape();
        return header;
    }

    Array readValues(const NpyHeader& header, std::size_t length) {
        const auto cutShort = fmt::format("is cut short: it should hold {} numbers", length);
        if (m_file.size() > 0 && m_file.size() < length * sizeOf(header.type)) {
            fail(cutShort);
        }
        return Array::build(header.type, length, [&](std::span<std::byte> bytes) {
            if (m_file.read(bytes) != bytes.size()) {
                fail(cutShort);
            }
            if (!m_file.read(1).empty()) {
                fail("holds more than its header describes");
            }
            for (std::size_t first = 0; header.bigEndian && first < bytes.size(); first += sizeOf(header.type)) {
                std::ranges::reverse(bytes.subspan(first, sizeOf(header.type)));
            }
        });
    }

    [[noreturn]] void fail(std::string_view problem) const { throw InputError(fmt::format("{} {}.", m_name, problem)); }

private:
    [[noreturn]] void failDamaged() const { fail("has a damaged header"); }

    /// The rest of the header from a key's value on.
    [[nodiscard]] std::string_view valueOf(std::string_view key) const {
        const auto colon = m_dictionary.find(':', m_dictionary.find(key));
        if (colon == std::string::npos) {
            failDamaged();
        }
        return trimBlanks(std::string_view(m_dictionary).substr(colon + 1));
    }

    void parseType(NpyHeader& header) const {
        const auto value = valueOf("descr");
        if (value.size() < 2 || value.starts_with('[')) {
            fail("holds records. Save one of their fields alone");
        }
        const auto written = value.substr(1, value.find(value.front(), 1) - 1);
        header.bigEndian = written.starts_with('>');
        auto code = written.substr(written.find_first_of("<>|=") == 0 ? 1 : 0);
        header.parts = code.starts_with('c') ? 2 : 1;
        code = code == "b1" ? "u1" : code == "c8" ? "f4" : code == "c16" ? "f8" : code;
        const auto* const type = std::ranges::find(scalarTypes, code, npyCodeOf);
        if (type == scalarTypes.end()) {
            fail(fmt::format("holds values of NumPy's type {}, which OpenCL does not have", quoteText(written)));
        }
        header.type = *type;
    }

    [[nodiscard]] std::vector<std::size_t> parseShape() const {
        constexpr std::size_t mostDimensions = 64;
        auto tuple = valueOf("shape");
        if (!tuple.starts_with('(') || tuple.find(')') == std::string_view::npos) {
            failDamaged();
        }
        tuple = tuple.substr(1, tuple.find(')') - 1);
        std::vector<std::size_t> shape;
        while (!trimBlanks(tuple).empty()) {
            const auto item = tuple.substr(0, tuple.find(','));
            const auto [extent, misfit] = parseNumber(ScalarType::ULong, trimBlanks(item));
            if (misfit != Misfit::None || shape.size() == mostDimensions) {
                failDamaged();
            }
            shape.push_back(extent.bits);
            tuple.remove_prefix(std::min(item.size() + 1, tuple.size()));
        }
        return shape;
    }

    std::string m_name;
    FileReader m_file;
    std::string m_dictionary;
};

/// Stops growing just past the most there may be, so that it cannot overflow.
std::size_t scalarCount(const NpyHeader& header) {
    auto count = header.parts;
    for (const auto extent : header.shape) {
        count = std::min(count * std::min(extent, maxElements + 1), maxElements + 1);
    }
    return count;
}

/// Copies `count` items of `parts` scalars each, taking the item at `sourceOf(index)`.
Array gatherItems(const Array& values, std::size_t count, std::size_t parts, auto sourceOf) {
    const auto itemBytes = parts * sizeOf(values.type());
    return Array::build(values.type(), count * parts, [&](std::span<std::byte> bytes) {
        for (std::size_t index = 0; index < count; ++index) {
            std::memcpy(&bytes[index * itemBytes], &values.bytes()[sourceOf(index) * itemBytes], itemBytes);
        }
    });
}

Array inRowOrder(const Array& values, const NpyHeader& header) {
    return gatherItems(values, values.size() / header.parts, header.parts, [&](std::size_t index) {
        std::size_t source = 0;
        for (auto axis = header.shape.size(); axis-- > 0; index /= header.shape[axis]) {
            source = source * header.shape[axis] + index % header.shape[axis];
        }
        return source;
    });
}

} // namespace

ShapedArray readNpy(const FileInput& file, const InputRules& rules) {
    NpyReader reader(file.path);
    const auto header = reader.readHeader();
    const bool takesAll = file.column.empty() || file.column == "all";
    const auto width = !takesAll && header.shape.size() == 2 ? header.shape[1] : 1;
    const auto position = parseNumber(ScalarType::ULong, takesAll ? "1" : file.column);
    const auto column = position.value.bits - 1;
    if (position.misfit != Misfit::None || column >= width || (!takesAll && header.shape.size() > 2)) {
        reader.fail("has no column " + quoteText(file.column));
    }
    const auto count = scalarCount(header);
    if (count > maxElements || count / width > lengthLimit(rules)) {
        refuseLength(file.path.native(), rules);
    }
    auto values = reader.readValues(header, count);
    if (header.fortranOrder) {
        values = inRowOrder(values, header);
    }
    if (width > 1) {
        values =
            gatherItems(values, header.shape[0], header.parts, [&](std::size_t row) { return row * width + column; });
    }
    const auto placeOf = [&](std::size_t index) {
        return fmt::format("{}, index {}", file.path.string(), index / header.parts);
    };
    ArrayShape shape;
    if (takesAll && header.shape.size() > 1 && count > 0) {
        shape = shapeOfAxes(header.shape);
        shape.channels *= header.parts;
    }
    return {admit(values, rules, placeOf), shape};
}

void writeNpy(const Array& array, const ArrayShape& shape, const ByteSink& write) {
    auto axes = shape.isGrid() ? shape.extents : std::vector{array.size()};
    if (shape.isGrid() && shape.channels > 1) {
        axes.push_back(shape.channels);
    }
    // Magic, version, length and dictionary are padded to a multiple of 64 bytes.
    constexpr char dictionaryBytes = 128 - 10;
    const auto dictionary = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                        sizeOf(array.type()) == 1 ? '|' : '<', npyCodeOf(array.type()),
                                        fmt::join(axes, ", "), axes.size() == 1 ? "," : "");
    write(std::string(npyMagic) + std::string{1, 0, dictionaryBytes, 0});
    write(fmt::format("{:<{}}\n", dictionary, dictionaryBytes - 1));
    write({reinterpret_cast<const char*>(array.bytes().data()), array.bytes().size()});
}

} // namespace lanescope
