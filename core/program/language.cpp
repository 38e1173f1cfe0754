#include "core/program/language.h"

#include "core/base/files.h"

#include <algorithm>

namespace lanescope {
namespace {

/// With each comment and string, and each run of white space, as one blank.
std::string codeOf(std::string_view text) {
    std::string code;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        const std::size_t start = at;
        if (rest.starts_with("//")) {
            at = std::min(text.find('\n', at), text.size());
        } else if (rest.starts_with("/*")) {
            at = std::min(text.find("*/", at + 2), text.size()) + 1;
        } else if (rest.starts_with('"')) {
            at = std::min(text.find_first_of("\"\n", at + 1), text.size());
        }
        if (at == start && static_cast<unsigned char>(text[at]) > ' ') {
            code += text[at];
        } else if (!code.ends_with(' ')) {
            code += ' ';
        }
    }
    return code;
}

bool mentionsOpenCl(std::string_view code) {
    return std::ranges::any_of(std::array{"kernel void ", "get_global_id(", "get_local_id("},
                               [&](std::string_view words) { return code.find(words) != std::string_view::npos; });
}

} // namespace

Language languageOf(const SourceFile& file) {
    const std::string extension = extensionOf(file.name);
    const bool isNamedCuda = extension == ".cu" || extension == ".cuh";
    const std::string code = codeOf(file.text);
    const bool hasCuda = code.find("__global__") != std::string::npos;
    // A file that is written for both, with macros, has the keywords of both.
    return (hasCuda == mentionsOpenCl(code) ? isNamedCuda : hasCuda) ? Language::Cuda : Language::OpenClC;
}

Language languageOf(const ProgramSource& source) {
    const auto isCuda = [](const SourceFile& file) { return languageOf(file) == Language::Cuda; };
    return std::ranges::any_of(source.files, isCuda) ? Language::Cuda : Language::OpenClC;
}

bool holdsOpenClKernels(const SourceFile& file) {
    return languageOf(file) == Language::OpenClC && mentionsOpenCl(codeOf(file.text));
}

} // namespace lanescope
