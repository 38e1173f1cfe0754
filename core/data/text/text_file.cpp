#include "core/data/text/text_file.h"

#include "core/base/ascii.h"
#include "core/base/files.h"
#include "core/data/data_file.h"
#include "core/data/input_rules.h"
#include "core/data/text/cells.h"
#include "core/data/text/readers.h"

#include <QStringDecoder>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace lanescope {
namespace {

constexpr std::uint64_t maxTextBytes = std::uint64_t{4} << 30;
/// More than the layout is ever judged from, even in UTF-32.
constexpr std::size_t startBytes = std::size_t{1} << 22;

std::string decodeTextFile(std::string bytes, const std::filesystem::path& path) {
    auto text = decodeText(std::move(bytes));
    // Workbooks, archives and programs have a zero within their first bytes, or many soon after. Text may have a stray.
    const auto zerosIn = [&](std::size_t count) {
        return std::ranges::count(std::string_view(text).substr(0, count), '\0');
    };
    if (zerosIn(16) > 0 || zerosIn(65536) > 128) {
        throw InputError(
            fmt::format("{} is not text, a .npy file or an image. Save a spreadsheet as CSV first.", path.string()));
    }
    return text;
}

/// Counts a text's numbers as it streams past, which is many times faster than parsing them and keeps nothing.
class LengthGuard {
public:
    LengthGuard(const NumberText& start, std::string_view column, const InputRules& rules)
        : m_name(start.name), m_rules(rules), m_limit(std::max(lengthLimit(rules), startBytes)) {
        const auto layout =
            opensCodeList(start.text) ? TextLayout() : findLayout(start, TextOrigin::File, column, rules.takesMatrix);
        m_countsLines = layout.column.has_value();
        if (m_countsLines && !std::ranges::all_of(layout.sampleCells, isNumberCell)) {
            // This names the cell, which lies far above where the start was cut off.
            readNumbers(start, TextOrigin::File, column, rules);
        }
        const std::string_view ends = m_countsLines ? "\r\n" : layout.commasSeparate ? "\r\n\t ;|," : "\r\n\t ;|";
        for (const unsigned char end : ends) {
            m_endsNumber[end] = true;
        }
    }

    [[nodiscard]] bool mayRefuse(std::uint64_t bytes) const { return bytes > 2 * m_limit; }

    void count(std::string_view piece) {
        for (const char character : piece) {
            const bool ends = m_endsNumber[static_cast<unsigned char>(character)];
            m_count += ends && m_inNumber ? 1 : 0;
            m_inNumber = isDigit(character) || (m_countsLines && m_inNumber && !ends);
        }
        if (m_count > m_limit) {
            refuseLength(m_name, m_rules);
        }
    }

private:
    std::string_view m_name;
    const InputRules& m_rules;
    /// Numbers in titles and comments count too, so a small limit is left to the parser.
    std::size_t m_limit;
    bool m_countsLines = false;
    std::array<bool, 256> m_endsNumber{};
    bool m_inNumber = false;
    std::size_t m_count = 0;
};

void appendGuarded(FileReader& reader, std::string& bytes, const FileInput& file, const InputRules& rules) {
    LengthGuard guard({file.path.native(), decodeTextFile(bytes, file.path)}, file.column, rules);
    if (reader.size() == 0) {
        // A pipe cannot be read twice.
        guard.count(bytes);
        reader.readPieces([&](std::string_view piece) {
            guard.count(piece);
            bytes += piece;
        });
        return;
    }
    if (guard.mayRefuse(reader.size())) {
        FileReader(file.path, maxTextBytes).readPieces([&](std::string_view piece) { guard.count(piece); });
    }
    reader.appendRest(bytes);
}

} // namespace

std::string decodeText(std::string bytes) {
    const auto encoding = QStringConverter::encodingForData(bytes);
    return encoding ? QString(QStringDecoder(*encoding)(bytes)).toStdString() : std::move(bytes);
}

std::string readableName(const std::string& bytes) {
    return QByteArrayView(bytes).isValidUtf8() ? bytes : QString::fromLatin1(QByteArrayView(bytes)).toStdString();
}

ShapedArray readTextFile(const FileInput& file, const InputRules& rules) {
    FileReader reader(file.path, maxTextBytes);
    auto bytes = reader.read(startBytes);
    if (bytes.size() == startBytes) {
        appendGuarded(reader, bytes, file, rules);
    }
    const auto text = decodeTextFile(std::move(bytes), file.path);
    try {
        return readNumbers({file.path.native(), text}, TextOrigin::File, file.column, rules);
    } catch (const ColumnChoiceError&) {
        throw;
    } catch (const InputError& error) {
        // Other bytes do no harm until they are quoted.
        if (QByteArrayView(error.what()).isValidUtf8() || QByteArrayView(text).isValidUtf8()) {
            throw;
        }
        throw InputError(fmt::format("{} The file is not UTF-8: save it as \"CSV UTF-8\".", error.what()));
    }
}

std::vector<std::string> columnsOfTextFile(const std::filesystem::path& path) {
    const auto start = decodeTextFile(FileReader(path, maxTextBytes).read(startBytes), path);
    try {
        if (!opensCodeList(start)) {
            findLayout({path.native(), start}, TextOrigin::File, "");
        }
        return {};
    } catch (const ColumnChoiceError& choice) {
        return choice.columns();
    }
}

} // namespace lanescope
