#include "core/base/paths.h"
#include "core/data/number_text.h"
#include "core/experiment/file/toml_table.h"
#include "core/lecture/lecture.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::string_view shippedPrefix = "lecture/";

std::filesystem::path lectureFolder() {
    return dataDirectory() / "lectures";
}

std::vector<std::string> shippedIds() {
    const auto document = spec::parseTomlFile(lectureFolder() / "catalogue.toml", "catalogue.toml");
    std::vector<std::string> ids;
    for (const spec::Text& name : spec::TomlTable(document, "the catalogue").texts("lectures")) {
        ids.push_back(std::string(shippedPrefix) + name.text);
    }
    return ids;
}

} // namespace

CostOverlay overlayNamed(std::string_view word) {
    const auto* found = std::ranges::find(overlayWords, word);
    if (found == overlayWords.end()) {
        throw InputError(
            fmt::format("An overlay is one of {}, and not {}.", fmt::join(overlayWords, ", "), quoteText(word)));
    }
    return static_cast<CostOverlay>(found - overlayWords.begin());
}

std::string labelOf(const Stop& stop) {
    if (!stop.title.empty()) {
        return stop.title;
    }
    std::vector<std::string> names;
    for (const StopRun& run : stop.runs) {
        const bool isLesson = originOf(run.target) == Origin::Lesson;
        names.push_back(isLesson ? run.target : std::filesystem::path(run.target).filename().string());
    }
    return fmt::format("{}{}", fmt::join(names, " against "), stop.chart.empty() ? "" : ", chart");
}

bool isLecture(const std::string& target) {
    if (originOf(target) != Origin::Experiment) {
        return originOf(target) == Origin::Lesson && target.starts_with(shippedPrefix);
    }
    try {
        // A pipe would leave nothing for whoever reads it next.
        std::error_code absent;
        return std::filesystem::is_regular_file(target, absent) && spec::parseTomlFile(target, target).contains("stop");
    } catch (const InputError&) {
        // Opening it as an experiment says the same.
        return false;
    }
}

std::vector<Lecture> shippedLectures() {
    std::vector<Lecture> lectures;
    std::ranges::transform(shippedIds(), std::back_inserter(lectures), openLecture);
    return lectures;
}

Lecture openLecture(const std::string& target) {
    if (originOf(target) != Origin::Lesson) {
        return readLecture(target);
    }
    if (const std::vector<std::string> ids = shippedIds(); std::ranges::count(ids, target) == 0) {
        throw InputError(
            fmt::format("{} is not a lecture. The lectures are: {}.", quoteText(target), fmt::join(ids, ", ")));
    }
    Lecture lecture = readLecture(lectureFolder() / (target.substr(shippedPrefix.size()) + ".toml"));
    lecture.id = target;
    return lecture;
}

} // namespace lanescope
