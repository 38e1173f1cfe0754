#include "core/experiment/file/source_file.h"

#include "core/base/files.h"
#include "core/data/text/text_file.h"
#include "core/experiment/cuda/lesson_in_cuda.h"
#include "core/program/language.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace lanescope::spec {
namespace {

/// Where the next raw string opens, and where its contents begin. Only a line's first quotation mark can open one.
std::optional<std::pair<std::size_t, std::size_t>> findRawString(std::string_view text, std::size_t from) {
    constexpr std::size_t longestDelimiter = 16;
    constexpr auto none = std::string_view::npos;
    for (auto quote = text.find('"', from); quote != none; quote = text.find('"', text.find('\n', quote))) {
        const auto lineStart = text.rfind('\n', quote) + 1;
        const auto before = text.substr(lineStart, quote - lineStart);
        const auto delimiter = text.substr(quote + 1, longestDelimiter + 1);
        const auto end = delimiter.find_first_of("() \\\t\r\n\"");
        if (before.ends_with('R') && before.find("//") == none && end != none && delimiter[end] == '(') {
            return std::pair(quote - 1, quote + 1 + end + 1);
        }
    }
    return std::nullopt;
}

/// Leaves line ends, and lines that are only a comment.
void blankOut(std::string& text, std::size_t from, std::size_t to) {
    for (auto at = from; at < to; ++at) {
        if ((at == 0 || text[at - 1] == '\n') && text.compare(at, 2, "//") == 0) {
            at = std::min(text.find('\n', at), to);
        } else if (text[at] != '\n' && text[at] != '\r') {
            text[at] = ' ';
        }
    }
}

} // namespace

SourceFile readSource(const std::filesystem::path& path) {
    std::optional<std::string> derived = derivedLessonFile(path);
    std::string bytes = derived ? std::move(*derived) : readFile(path, maxSourceBytes);
    // Compilers take any 8-bit text as it is, and so it stays when it is saved again.
    const bool isWide = bytes.find('\0') != std::string::npos;
    return {.name = path.filename().string(),
            .path = path.lexically_normal(),
            .text = isWide ? decodeText(std::move(bytes)) : std::move(bytes)};
}

SourceFile unwrapped(SourceFile file) {
    if (languageOf(file) == Language::Cuda) {
        return file;
    }
    std::size_t outside = 0;
    while (const auto opening = findRawString(file.text, outside)) {
        const auto [start, contents] = *opening;
        const auto closer = ")" + file.text.substr(start + 2, contents - start - 3) + "\"";
        const auto close = file.text.find(closer, contents);
        if (close == std::string::npos) {
            throw InputError(fmt::format("{} opens a C++ raw string and never closes it with {}.", file.name, closer));
        }
        blankOut(file.text, outside, contents);
        outside = close;
    }
    if (outside > 0) {
        blankOut(file.text, outside, file.text.size());
    }
    return file;
}

} // namespace lanescope::spec
