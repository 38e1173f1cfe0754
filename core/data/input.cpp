#include "core/data/input.h"

#include "core/base/files.h"
#include "core/data/data_file.h"
#include "core/data/image.h"
#include "core/data/input_rules.h"
#include "core/data/npy.h"
#include "core/data/number_text.h"
#include "core/data/patterns.h"
#include "core/data/text/text_reader.h"

#include <QStringDecoder>
#include <fmt/core.h>

namespace lanescope {
namespace {

/// Text is UTF-8 unless it starts with another encoding's byte order mark.
std::string decodeText(std::string bytes) {
    const auto encoding = QStringConverter::encodingForData(bytes);
    return encoding ? QString(QStringDecoder(*encoding)(bytes)).toStdString() : std::move(bytes);
}

std::string decodeTextFile(std::string bytes, const std::filesystem::path& path) {
    auto text = decodeText(std::move(bytes));
    // Workbooks, archives and programs all have a zero within their first bytes.
    if (std::string_view(text).substr(0, 16).find('\0') != std::string_view::npos) {
        throw InputError(
            fmt::format("{} is not text, a .npy file or an image. Save a spreadsheet as CSV first.", path.string()));
    }
    return text;
}

bool isNpyFile(const std::filesystem::path& path) {
    return extensionOf(path) == ".npy";
}

Array loadFile(const FileInput& file, const InputRules& rules) {
    if (isNpyFile(file.path)) {
        return readNpy(file, rules);
    }
    if (isImageFile(file.path)) {
        if (!file.column.empty()) {
            throw InputError(
                fmt::format("{} is an image, so it has no column {}.", file.path.string(), quoteText(file.column)));
        }
        return readImage(file.path, rules);
    }
    const auto text = decodeTextFile(readFile(file.path, maxTextBytes), file.path);
    return readNumbers({file.path.native(), text}, Origin::File, file.column, rules);
}

} // namespace

Array loadInput(const Input& input, const InputRules& rules) {
    if (const auto* file = std::get_if<FileInput>(&input)) {
        return loadFile(*file, rules);
    }
    if (const auto* typed = std::get_if<TypedInput>(&input)) {
        return readNumbers({"The input", decodeText(typed->text)}, Origin::Typed, "", rules);
    }
    const auto& generated = std::get<GeneratedInput>(input);
    if (generated.size > lengthLimit(rules)) {
        refuseLength("The input", rules);
    }
    return generate(generated, rules);
}

std::vector<std::string> columnsOf(const std::filesystem::path& path) {
    if (isNpyFile(path) || isImageFile(path)) {
        return {};
    }
    // More than the layout is ever judged from, even in UTF-32.
    constexpr std::size_t startBytes = std::size_t{1} << 22;
    const auto start = decodeTextFile(FileReader(path, maxTextBytes).read(startBytes), path);
    return opensCodeList(start) ? std::vector<std::string>()
                                : findLayout({path.native(), start}, Origin::File, "").choice.columns;
}

} // namespace lanescope
