#include "core/data/input.h"

#include "core/base/files.h"
#include "core/data/data_file.h"
#include "core/data/image.h"
#include "core/data/input_rules.h"
#include "core/data/npy.h"
#include "core/data/number_text.h"
#include "core/data/patterns.h"
#include "core/data/text/readers.h"
#include "core/data/text/text_file.h"

#include <fmt/core.h>

namespace lanescope {
namespace {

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
    return readTextFile(file, rules);
}

} // namespace

Array loadInput(const Input& input, const InputRules& rules) {
    if (const auto* file = std::get_if<FileInput>(&input)) {
        return loadFile(*file, rules);
    }
    if (const auto* typed = std::get_if<TypedInput>(&input)) {
        return readNumbers({"The input", decodeText(typed->text)}, TextOrigin::Typed, "", rules);
    }
    const auto& generated = std::get<GeneratedInput>(input);
    if (generated.size > lengthLimit(rules)) {
        refuseLength("The input", rules);
    }
    return generate(generated, rules);
}

ShapedArray loadShapedInput(const Input& input, const InputRules& rules) {
    return {loadInput(input, rules)};
}

std::vector<std::string> columnsOf(const std::filesystem::path& path) {
    return isNpyFile(path) || isImageFile(path) ? std::vector<std::string>() : columnsOfTextFile(path);
}

} // namespace lanescope
