#include "tests/device/commands/program.h"

namespace lanescope {
namespace {

TEST_F(Program, BenchMeasuresEveryTargetAtEverySize) {
    const auto bench = report({"bench", "--size", "2000", "reduce/sequential", "reduce/strided", "--size", "2^12"});
    EXPECT_GT(bench.at("copy_gb_per_s"), 0);
    EXPECT_EQ(bench.at("copy_bytes"), 2048 * sizeof(int)) << "it moves as much as the largest run";
    EXPECT_EQ(bench.at("peak_gop_per_s"), nullptr);
    std::vector<std::string> measured;
    for (const auto& result : bench.at("results")) {
        measured.push_back(result.at("target").get<std::string>() + " " + result.at("size").dump());
        EXPECT_EQ(result.at("verified"), true);
        for (const auto* field : {"device_us", "wall_us", "gb_per_s", "serial_us"}) {
            EXPECT_GT(result.at(field), 0) << field;
        }
    }
    EXPECT_THAT(measured, testing::ElementsAre("reduce/sequential 2000", "reduce/strided 2000",
                                               "reduce/sequential 4096", "reduce/strided 4096"));
}

TEST_F(Program, BenchDoesNotTimeWhatIsUnsafe) {
    const auto bench = run({"bench", "pitfall/unguarded-tail"});
    EXPECT_EQ(bench.status, 1);
    EXPECT_THAT(bench.out, testing::HasSubstr("unsafe to time"));
    EXPECT_THAT(bench.out, testing::HasSubstr("out-of-bounds"));
    EXPECT_THAT(report({"bench", "reduce/sequential", "--size", "many"}, 2).at("error"), testing::HasSubstr("many"));
}

TEST_F(Program, BenchGuardsALessonThatWasGivenValuesOfTheUsersOwn) {
    const auto bench = run(
        {"bench", "map/binary", "--size", "100", "--set", "type=int", "--set", "function=divide", "--set", "other=0"});
    EXPECT_THAT(bench.out, testing::HasSubstr("unsafe to time"));
    EXPECT_THAT(bench.out, testing::HasSubstr("division-by-zero"));
}

} // namespace
} // namespace lanescope
