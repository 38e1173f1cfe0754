#include "core/engine/survey/survey_file.h"
#include "tests/support/running.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

using testing::HasSubstr;

Measurement counted(const std::string& lesson, std::size_t size) {
    RunRequest request = requestFor(lesson, {.input = GeneratedInput{.size = size}});
    request.countsEffort = true;
    return sharedEngine().measure(request);
}

TEST(Surveys, CountTheOperationsAndBytesOfEveryGroup) {
    constexpr double side = 64;
    const Effort effort = counted("matrix/naive", 4096).effort.value();
    EXPECT_NEAR(effort.operations, 2 * side * side * side, side * side);
    EXPECT_EQ(effort.bytes, (2 * side + 1) * side * side * sizeof(int));
}

TEST(Surveys, ReadBackWhatWasWrittenAndRefuseWhatIsNoTime) {
    Survey survey = startSurvey(testDevice());
    survey.results.push_back({"/home/someone/mine.cl", {{"type", "int"}}, counted("matrix/naive", 4096)});
    const std::string text = textOf(survey);
    const Survey read = readSurvey(text, "a.json");
    EXPECT_EQ(read.date, survey.date);
    EXPECT_TRUE(read.results.at(0).isOf("mine.cl"));
    EXPECT_EQ(read.results[0].settings, survey.results[0].settings);
    EXPECT_EQ(read.results[0].measurement.gbPerSecond(), survey.results[0].measurement.gbPerSecond());
    EXPECT_EQ(read.results[0].measurement.effort.value().bytes, survey.results[0].measurement.effort.value().bytes);

    const auto refusalOf = [](const std::string& damaged) {
        try {
            readSurvey(damaged, "a.json");
        } catch (const InputError& error) {
            return std::string(error.what());
        }
        return std::string();
    };
    EXPECT_THAT(refusalOf(text.substr(0, text.size() / 2)), HasSubstr("a.json is not a file of measurements: parse"));
    EXPECT_THAT(refusalOf("{}"), HasSubstr("'device' not found"));
    survey.results[0].measurement.timings.value().wall.median = -1;
    EXPECT_THAT(refusalOf(textOf(survey)), HasSubstr("-1 is no time"));
}

TEST(Surveys, ThoseShippedHaveEveryLessonWithoutEmulation) {
    const Survey shipped = loadSurvey(shippedSurveys().at(0));
    for (const Experiment& lesson : catalogue()) {
        const auto isTimed = [&](const SurveyResult& result) {
            return result.isOf(lesson.id) && (!result.measurement.timings.value().emulated);
        };
        EXPECT_TRUE(lesson.isPitfall || std::ranges::any_of(shipped.results, isTimed)) << lesson.id;
    }
}

} // namespace
} // namespace lanescope
