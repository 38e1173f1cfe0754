// Damaged lectures and measurements.
#include "core/engine/survey/survey_file.h"
#include "core/lecture/lecture.h"
#include "tests/support/fuzzing.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"
#include "ui/kit/theme/theme.h"
#include "ui/plot/chart_view.h"
#include "ui/plot/study/study.h"

#include <QPainter>

#include <fstream>

namespace lanescope {
namespace {

constexpr auto lectureWithEveryKey = R"(format = 1
title = "Week 2"
[[stop]]
title = "Sums"
note = """One
- `two`"""
[[stop]]
run = "own.cl"
values = [1, 2, 3, 4]
shape = [2, 2]
channels = 1
set = { group_size = 4, op = "max" }
buffers.B = { file = "b.csv", column = 2 }
expect = [{ buffer = "C", file = "b.csv", part = 1 }]
schedule = "lockstep"
from = 1
to = { pass = 2, statement = "a[i] =", turn = 3 }
predict = 2
warp = 4
banks = 8
overlay = "banks"
picture = "grid"
unfold = true
compare = { run = "reduce/strided", size = 16, pattern = "ramp", seed = 7, device = "gpu" }
[[stop]]
run = "scan/blelloch"
chart = "ladder"
)";

TEST(DamagedLecture, IsRefusedOrCanBeSavedAgain) {
    const ScratchFolder folder;
    std::ignore = folder.write("own.cl", "");
    std::ignore = folder.write("b.csv", "");
    const std::filesystem::path file = folder.path() / "talk.toml";
    const auto use = [&](const std::string& text, int) {
        std::filesystem::remove(file);
        std::ofstream(file) << text;
        const Lecture lecture = openLecture(file);
        EXPECT_NO_THROW(EXPECT_TRUE(saveLecture(lecture) == lecture) << text) << text;
    };
    expectUsedOrRefused(300, {lectureWithEveryKey}, miswritten, use, "talk.toml");
}

/// Two sizes of a lesson, of which one has its operations counted.
std::string someMeasurements(const std::string& lesson) {
    Survey survey = loadSurvey(shippedSurveys().at(0));
    std::erase_if(survey.results, [&](const SurveyResult& result) {
        return !result.isOf(lesson) || !(result.measurement.effort || result.measurement.size == smallestStudySize);
    });
    return textOf(survey);
}

TEST(DamagedMeasurements, AreRefusedOrCanBeCharted) {
    const RunRequest subject = requestFor("reduce/sequential");
    QImage image(400, 300, QImage::Format_RGB32);
    const auto use = [&](const std::string& text, int round) {
        Gauges gauges;
        gauges.push_back(storedGauge({"theirs", std::make_shared<const Survey>(readSurvey(text, "a.json"))}));
        const Study study{static_cast<ChartKind>(round % chartKindNames.size()),
                          subject,
                          usualSizeOf(subject, *gauges.front()).value(),
                          {subject.experiment},
                          sweepable(subject.experiment.parameters).at(0)};
        QPainter painter(&image);
        paintChart(painter, image.size(), reportOn(study, gauges).chart, Theme::light());
    };
    expectUsedOrRefused(200, {someMeasurements(subject.experiment.id)}, miswritten, use,
                        "a.json is not a file of measurements");
}

} // namespace
} // namespace lanescope
