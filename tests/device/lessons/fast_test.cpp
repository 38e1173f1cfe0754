#include "tests/device/lessons/trial_runs.h"
#include "tests/support/running.h"

#include <gtest/gtest.h>

namespace lanescope {
namespace {

using Choices = std::map<std::string, std::string>;

void expectCleanAndRight(const RunRequest& request) {
    const auto recording = sharedEngine().run(request);
    EXPECT_EQ(findingsOf(*recording), "");
    EXPECT_TRUE(recording->verdict.value_or(Verdict()).verified) << recording->verdict.value_or(Verdict()).headline;
}

/// A lesson, and its parameter `for_cpu`.
class FastLesson : public testing::TestWithParam<std::tuple<std::string, std::string>> {
protected:
    static RunRequest requestOf(std::size_t size, Choices choices = {}) {
        choices["for_cpu"] = std::get<1>(GetParam());
        auto request = requestFor(std::get<0>(GetParam()) + "/fast", {choices, GeneratedInput{.size = size}});
        request.forPicture = false;
        return request;
    }
};

class FastLookBack : public FastLesson {};

std::string fastTestName(const testing::TestParamInfo<FastLesson::ParamType>& each) {
    return std::get<0>(each.param) + (std::get<1>(each.param) == "1" ? "_cpu" : "_gpu");
}

TEST_P(FastLesson, IsRightWithTheTilesOfALargeInput) {
    expectCleanAndRight(requestOf(40009));
}

TEST_P(FastLesson, IsRightUnmodified) {
    // Emulated sub-groups are slow to build and to run.
    if (!isThorough() && (std::get<1>(GetParam()) == "1") != (testDevice().type == "CPU")) {
        GTEST_SKIP();
    }
    for (const std::string type : {"int", "long", "uchar", "short", "float", "double"}) {
        const bool counts = std::get<0>(GetParam()) == "histogram";
        if ((type != "int" && !isThorough()) || (counts && (type == "float" || type == "double"))) {
            continue;
        }
        const auto measured = sharedEngine().measure(requestOf(isThorough() ? 3000017 : 1000003, {{"type", type}}));
        EXPECT_TRUE(measured.verdict.value_or(Verdict()).verified) << type;
    }
}

TEST_P(FastLookBack, EndsRightWhenNoTileEverPublishes) {
    auto request = requestOf(53);
    request.experiment = oracle::withNoMessageArriving(request.experiment).value();
    expectCleanAndRight(request);
}

INSTANTIATE_TEST_SUITE_P(Lessons, FastLesson,
                         testing::Combine(testing::Values("reduce", "scan", "compact", "histogram"),
                                          testing::Values("0", "1")),
                         fastTestName);
INSTANTIATE_TEST_SUITE_P(Lessons, FastLookBack,
                         testing::Combine(testing::Values("scan", "compact"), testing::Values("0", "1")), fastTestName);

} // namespace
} // namespace lanescope
