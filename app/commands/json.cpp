#include "app/commands/json.h"

#include "app/commands/terminal.h"
#include "core/program/schedule_words.h"
#include "core/recording/completeness.h"

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

Json scalarJson(Scalar value) {
    if (isFloating(value.type)) {
        return std::isfinite(value.toDouble()) ? Json(value.toDouble()) : Json(value.toString());
    }
    return isSigned(value.type) ? Json(value.toInteger()) : Json(value.bits);
}

Json withLocations(Json object, const std::vector<SourceLocation>& places, const ProgramMap& program) {
    auto lines = Json::array();
    auto locations = Json::array();
    for (const auto& location : places) {
        if (std::find(lines.begin(), lines.end(), location.line) == lines.end()) {
            lines.push_back(location.line);
        }
        locations.push_back(
            {{"file", program.files.at(location.file).name}, {"line", location.line}, {"column", location.column}});
    }
    object["lines"] = lines;
    object["locations"] = locations;
    return object;
}

Json findingJson(const Finding& finding, const ProgramMap& program) {
    return withLocations({{"kind", nameOf(finding.kind)},
                          {"buffer", finding.buffer},
                          {"message", finding.message},
                          {"count", finding.count},
                          {"remedy", finding.remedy},
                          {"pass", finding.pass.value}},
                         finding.locations, program);
}

} // namespace

Json arrayJson(const Array& array) {
    if (array.size() > maxJsonElements) {
        return {{"omitted", true}, {"length", array.size()}};
    }
    auto values = Json::array();
    for (std::size_t index = 0; index < array.size(); ++index) {
        values.push_back(scalarJson(array[index]));
    }
    return values;
}

Json diagnosisJson(const Recording& recording) {
    Json report{{"device", recording.device.name},   {"verified", nullptr},
                {"findings", Json::array()},         {"clues", Json::array()},
                {"complete", isComplete(recording)}, {"notes", Json::array()}};
    report["schedule"] = wordsOf(recording.plan.source.schedule).name;
    addVerdict(report, recording.verdict);
    for (const auto& finding : recording.findings) {
        report["findings"].push_back(findingJson(finding, *recording.program));
    }
    for (const auto& clue : recording.clues) {
        report["clues"].push_back(
            withLocations({{"kind", nameOf(clue.kind)}, {"message", clue.text}}, clue.locations, *recording.program));
    }
    for (const auto& note : recording.notes) {
        report["notes"].push_back(note.text);
    }
    return report;
}

void printJson(const Json& object) {
    print(jsonText(object) + '\n');
}

void printJson(const Json& object, const std::string& listName, std::size_t length,
               const std::function<Json(std::size_t)>& itemAt) {
    auto opening = jsonText(object);
    opening.back() = ',';
    print(opening + jsonText(listName) + ":[");
    for (std::size_t index = 0; index < length; ++index) {
        print((index == 0 ? "" : ",") + jsonText(itemAt(index)));
    }
    print("]}\n");
}

} // namespace lanescope
