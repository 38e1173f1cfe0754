#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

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

TEST(Measuring, AZeroThatWasNeverWrittenIsWrongBeyondTheCheckedGroupsToo) {
    const ScratchFolder folder;
    std::ignore = folder.write("k.cl", R"(
        kernel void k(global const int* input, global int* output, uint n, uint lazy) {
            uint i = get_global_id(0);
            if (i < n && (input[i] != 0 || i < lazy)) output[i] = input[i] * input[i];
        })");
    const auto file = folder.write("k.toml", "format = 1\nsource = 'k.cl'\ninput.size = 20000\nbuffers.output = 'n'\n"
                                             "parameters.lazy = 0\npass = { kernel = 'k', group_size = 64 }\n"
                                             "reference = { kind = 'map', function = 'square' }");
    const auto verdictFrom = [&](const std::string& lazy) {
        return sharedEngine().measure(requestFor(file, {.parameters = {{"lazy", lazy}}})).verdict.value();
    };
    EXPECT_TRUE(verdictFrom("20000").verified);
    const Verdict verdict = verdictFrom("10000");
    EXPECT_TRUE(verdict.headline.ends_with("never written")) << verdict.headline;
    EXPECT_GE(verdict.firstWrong, 10000U);
}

TEST(Measuring, RefusesAnInputThatTheUsersExtentsDoNotSpan) {
    const ScratchFolder folder;
    const auto file = folder.write("k.cl", R"(kernel void k(global const float4* in, global float4* out, int w, int h) {
        const int x = get_global_id(0), y = get_global_id(1);
        if (x < w && y < h) out[y * w + x] = 2 * in[y * w + x];
    })");
    const auto measure = [&](std::size_t size) {
        return sharedEngine().measure(requestFor(file, {{{"w", "8"}, {"h", "6"}}, GeneratedInput{.size = size}}));
    };
    EXPECT_TRUE(measure(192).isSound());
    EXPECT_THROW(measure(4096), InputError);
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
