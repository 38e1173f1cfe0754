#include "tests/support/running.h"

#include <gtest/gtest.h>

namespace lanescope {
namespace {

RunRequest requestOfSize(const std::string& lesson, std::size_t size) {
    return requestFor(lesson, {.input = GeneratedInput{.size = size}});
}

Measurement measureEdited(const std::string& before, const std::string& after) {
    auto request = requestOfSize("reduce/sequential", 20000);
    auto& text = request.experiment.sources.front().text;
    text.replace(text.find(before), before.size(), after);
    return sharedEngine().measure(request);
}

TEST(Measuring, GivesAVerifiedResultAndTimesThatAddUp) {
    const Measurement measured = sharedEngine().measure(requestOfSize("reduce/sequential", 20000));
    ASSERT_TRUE(measured.isSound());
    EXPECT_TRUE(measured.verdict.value_or(Verdict()).verified);
    EXPECT_EQ(measured.size, 20000U);
    EXPECT_EQ(measured.words.at("group_size"), "256");
    EXPECT_EQ(measured.usefulBytes, 4U * 20001);
    EXPECT_EQ(measured.timings.value_or(Timings()).passes.size(), measured.passes.size());
    EXPECT_GT(measured.gbPerSecond(), 0);
    EXPECT_GT(measured.serialMicroseconds.value_or(0), 0);
    EXPECT_GT(sharedEngine().baseline(testDevice()).copyGbPerSecond, 0);
}

TEST(Measuring, EveryRunStartsFromTheSameBuffers) {
    for (const auto* lesson : {"histogram/global", "compact/atomic"}) {
        const Measurement measured = sharedEngine().measure(requestOfSize(lesson, 5000));
        EXPECT_TRUE(measured.verdict.value_or(Verdict()).verified) << lesson;
        EXPECT_TRUE(measured.serialMicroseconds.has_value()) << lesson;
    }
}

TEST(Measuring, AWrongResultIsTimedAndCalledWrong) {
    const Measurement measured = measureEdited("s > 0", "s > 1");
    EXPECT_TRUE(measured.timings.has_value());
    EXPECT_FALSE(measured.verdict.value_or(Verdict{.verified = true}).verified);
    EXPECT_FALSE(measured.isSound());
}

TEST(Measuring, AnEditThatOverrunsInTheLastGroupIsNotTimed) {
    const Measurement measured = measureEdited("< n", "<= n");
    EXPECT_FALSE(measured.timings.has_value());
    ASSERT_FALSE(measured.findings.empty());
    EXPECT_EQ(measured.findings.front().kind, FindingKind::OutOfBounds);
}

TEST(Measuring, StopsWhenWithdrawn) {
    std::stop_source stop;
    const Supervision supervision{stop.get_token(), [&](const Progress& progress) {
                                      if (progress.activity == "Timing the kernels") {
                                          stop.request_stop();
                                      }
                                  }};
    EXPECT_THROW(sharedEngine().measure(requestOfSize("reduce/sequential", 20000), supervision), Cancelled);
}

} // namespace
} // namespace lanescope
