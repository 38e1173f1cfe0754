#include "core/experiment/lessons.h"

#include "core/base/paths.h"
#include "core/experiment/file/toml_table.h"

namespace lanescope::spec {

std::filesystem::path lessonFolder() {
    return dataDirectory() / "kernels";
}

bool isLesson(const std::string& id) {
    std::error_code ignored;
    return id.find('.') == std::string::npos && is_regular_file(lessonFolder() / (id + ".toml"), ignored);
}

std::vector<Family> families() {
    const auto document = parseTomlFile(lessonFolder() / "catalogue.toml", "catalogue.toml");
    TomlTable table(document, "the catalogue");
    std::vector<Family> found;
    for (const auto* node : table.nodes("family")) {
        TomlTable entry(*node, "a family");
        auto& family = found.emplace_back(Family{entry.required("title").text, {}});
        const auto folder = entry.required("folder").text;
        for (const auto& name : entry.texts("lessons")) {
            family.lessons.push_back(folder + "/" + name.text);
        }
        for (const auto& name : entry.texts("only_opencl")) {
            family.onlyOpenCl.push_back(folder + "/" + name.text);
        }
        family.holdsExercises = entry.flag("exercises");
        entry.finish();
    }
    table.finish();
    return found;
}

} // namespace lanescope::spec
