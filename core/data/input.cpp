#include "core/data/input.h"

#include "core/base/files.h"
#include "core/data/data_file.h"
#include "core/data/image.h"
#include "core/data/input_rules.h"
#include "core/data/npy.h"
#include "core/data/patterns.h"
#include "core/data/text/readers.h"
#include "core/data/text/text_file.h"

namespace lanescope {
namespace {

bool isNpyFile(const std::filesystem::path& path) {
    return extensionOf(path) == ".npy";
}

ShapedArray loadFile(const FileInput& file, const InputRules& rules) {
    if (isNpyFile(file.path)) {
        return readNpy(file, rules);
    }
    return isImageFile(file.path) ? readImage(file, rules) : readTextFile(file, rules);
}

} // namespace

ShapedArray loadShapedInput(const Input& input, const InputRules& rules) {
    if (const auto* file = std::get_if<FileInput>(&input)) {
        return loadFile(*file, rules);
    }
    if (const auto* typed = std::get_if<TypedInput>(&input)) {
        auto read = readNumbers({"The input", decodeText(typed->text)}, TextOrigin::Typed, "", rules);
        if (typed->shape.isKnown() && typed->shape.size() == read.values.size()) {
            read.shape = typed->shape;
        }
        return read;
    }
    const auto& generated = std::get<GeneratedInput>(input);
    if (generated.size > lengthLimit(rules)) {
        refuseLength("The input", rules);
    }
    return {generate(generated, rules)};
}

Array loadInput(const Input& input, const InputRules& rules) {
    return loadShapedInput(input, rules).values;
}

std::vector<std::string> columnsOf(const std::filesystem::path& path) {
    if (isImageFile(path)) {
        return imageColumns();
    }
    return isNpyFile(path) ? std::vector<std::string>() : columnsOfTextFile(path);
}

} // namespace lanescope
