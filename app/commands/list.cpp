#include "app/commands/commands.h"
#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "core/experiment/exercise.h"
#include "core/lecture/lecture.h"

namespace lanescope {
namespace {

Json lessonsJson(const std::vector<Experiment>& lessons) {
    auto list = Json::array();
    for (const auto& lesson : lessons) {
        auto parameters = Json::array();
        for (const auto& parameter : lesson.parameters) {
            parameters.push_back(
                {{"name", parameter.name}, {"default", parameter.defaultValue}, {"choices", parameter.choices}});
        }
        list.push_back(
            {{"id", lesson.id}, {"title", lesson.title}, {"family", lesson.family}, {"parameters", parameters}});
    }
    return list;
}

Json lecturesJson() {
    auto list = Json::array();
    for (const Lecture& lecture : shippedLectures()) {
        list.push_back({{"id", lecture.id}, {"title", lecture.title}, {"stops", lecture.stops.size()}});
    }
    return list;
}

void printLessonsTable(const std::vector<Experiment>& lessons) {
    std::vector<TableRow> rows;
    std::string_view family;
    for (const auto& lesson : lessons) {
        if (lesson.family != family) {
            family = lesson.family;
            rows.push_back({(rows.empty() ? "" : "\n") + lesson.family});
        }
        rows.push_back({"  " + lesson.id, lesson.title});
    }
    rows.push_back({"\nLectures"});
    for (const Lecture& lecture : shippedLectures()) {
        rows.push_back({"  " + lecture.id, lecture.title});
    }
    printTable(rows);
}

} // namespace

ExitStatus listCommand(Format format) {
    if (format == Format::Json) {
        printJson({{"lessons", lessonsJson(catalogue())},
                   {"exercises", lessonsJson(builtInExercises())},
                   {"lectures", lecturesJson()}});
    } else {
        printLessonsTable(lessonsAndExercises());
    }
    return ExitStatus::Fine;
}

} // namespace lanescope
