#include "tests/device/commands/program.h"

namespace lanescope {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

using ExportCommand = Program;

TEST_F(ExportCommand, WritesEveryFormatFromARecordingWithNoDriver) {
    ASSERT_EQ(run({"run", "reduce/sequential", "--save", "run.lanescope"}).status, 0);
    hideDrivers();
    const std::map<std::string, std::string> starts{{"a.png", "\x89PNG"},
                                                    {"a.svg", "<?xml"},
                                                    {"a.pdf", "%PDF"},
                                                    {"a.gif", "GIF89a"},
                                                    {"a.csv", "label,median_us,"}};
    for (const auto& [name, start] : starts) {
        EXPECT_EQ(report({"export", "run.lanescope", "-o", name})["file"], name);
        EXPECT_THAT(readFile(path() / name, 1 << 24), StartsWith(start));
    }
    report({"export", "run.lanescope", "-o", "chart.pdf", "--chart"});
    EXPECT_THAT(readFile(path() / "chart.pdf", 1 << 24), HasSubstr("/Count 1\n"));
}

TEST_F(ExportCommand, DrawsTheStepAskedFor) {
    report({"export", "reduce/sequential", "-o", "two.svg", "--step", "2"});
    EXPECT_THAT(readFile(path() / "two.svg", 1 << 24), HasSubstr("step 2 of"));
}

TEST_F(ExportCommand, DrawsBothSidesOfAComparison) {
    report({"export", "reduce/strided", "--compare", "reduce/sequential", "-o", "both.svg", "--step", "2"});
    const std::string svg = readFile(path() / "both.svg", 1 << 24);
    EXPECT_THAT(svg, testing::AllOf(HasSubstr("2-way bank conflict"), HasSubstr("no bank conflicts")));
    EXPECT_THAT(svg, HasSubstr("clip-path"));
    report({"export", "reduce/strided", "--compare", "reduce/sequential", "-o", "both.gif", "--steps", "2-2"});
    EXPECT_THAT(readFile(path() / "both.gif", 1 << 24), StartsWith("GIF89a"));
}

TEST_F(ExportCommand, SlidesHoldARangeAComparisonOrALectureOfRecordingsWithNoDriver) {
    ASSERT_EQ(run({"run", "reduce/sequential", "--save", "run.lanescope"}).status, 0);
    hideDrivers();
    const auto pagesOf = [this](Words arguments) {
        arguments.insert(arguments.begin(), {"export", "-o", "out.pdf"});
        report(arguments);
        const std::string pdf = readFile(path() / "out.pdf", 1 << 24);
        return std::stoi(pdf.substr(pdf.find("/Count ") + 7));
    };
    EXPECT_EQ(pagesOf({"run.lanescope", "--step", "2"}), 1);
    EXPECT_EQ(pagesOf({"run.lanescope", "--steps", "2-4"}), 1 + 3);
    EXPECT_EQ(pagesOf({"run.lanescope", "--steps", "2-4", "--predict"}), 1 + 6);
    EXPECT_EQ(pagesOf({"run.lanescope", "--steps", "2-4", "--compare", "run.lanescope"}), 3 + 1);
    std::ignore = write("talk.toml", "format = 1\n[[stop]]\ntitle = 'Sums'\n[[stop]]\nrun = 'run.lanescope'\nto = 2\n");
    EXPECT_EQ(pagesOf({"talk.toml"}), 1 + 3);
    EXPECT_EQ(pagesOf({"talk.toml", "--worksheet"}), 1);
    EXPECT_EQ(report({"check", "talk.toml"})["stops"][1]["presses"], 3);
    EXPECT_THAT(report({"export", "talk.toml", "-o", "out.pdf", "--steps", "1-2"}, 2)["error"].get<std::string>(),
                HasSubstr("A lecture's stops say"));
}

TEST_F(ExportCommand, RefusesBadRequestsAndKeepsTheOldFile) {
    const auto old = write("old.png", "old");
    const auto errorOf = [this](const std::string& file, const std::string& step) {
        return report({"export", "reduce/sequential", "-o", file, "--step", step}, 2)["error"].get<std::string>();
    };
    EXPECT_THAT(errorOf("old.png", "999"), HasSubstr("There is no step 999"));
    EXPECT_THAT(errorOf("old.png", "1.5"), HasSubstr("whole number"));
    EXPECT_THAT(errorOf("a.jpg", "1"), HasSubstr(".png, .svg, .pdf, .gif or .html"));
    EXPECT_THAT(errorOf("missing/a.png", "1"), HasSubstr("missing/a.png"));
    EXPECT_EQ(readFile(old, 100), "old");
}

} // namespace
} // namespace lanescope
