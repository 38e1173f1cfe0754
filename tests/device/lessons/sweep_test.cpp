#include "tests/device/lessons/oracle.h"
#include "tests/support/running.h"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace lanescope::oracle {
namespace {

RunRequest requestOf(const Trial& trial, const Scalars& input) {
    TypedInput typed;
    for (const auto value : input) {
        typed.text += value.toString() + "\n";
    }
    auto request = requestFor(trial.lesson, {trial.parameters, typed});
    request.checkEverything = true;
    request.forPicture = false;
    return request;
}

/// OpenCL lets roots and quotients be a few units off in the last place.
bool agrees(const Trial& trial, Scalar actual, Scalar expected) {
    const bool loose =
        trial.is("function", "sqrt") || trial.is("function", "inverse_sqrt") || trial.is("function", "divide");
    if (!isFloating(expected.type) || actual.type != expected.type) {
        return actual == expected;
    }
    return actual.toDouble() == expected.toDouble() ||
           (loose && std::max(actual.bits, expected.bits) - std::min(actual.bits, expected.bits) <= 3);
}

void expectRightResult(const Trial& trial, const Scalars& input) {
    const auto recording = sharedEngine().run(requestOf(trial, input));
    auto expected = expectedResult(trial, input);
    Scalars actual;
    for (std::size_t index = 0; index < recording->result.size(); ++index) {
        actual.push_back(recording->result[index]);
    }
    if (trial.lesson == "compact/atomic") {
        std::ranges::sort(expected, isLess);
        std::ranges::sort(actual, isLess);
    }
    EXPECT_EQ(findingsOf(*recording), "");
    EXPECT_EQ(notesOf(*recording).find("incomplete"), std::string::npos) << notesOf(*recording);
    EXPECT_TRUE(recording->verdict.value_or(Verdict()).verified) << recording->verdict.value_or(Verdict()).headline;
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t index = 0; index < actual.size(); ++index) {
        ASSERT_TRUE(agrees(trial, actual[index], expected[index]))
            << actual[index].toString() << " at " << index << ", expected " << expected[index].toString();
    }
}

void expectPointerToAnotherLesson(const Trial& trial, const Scalars& input) {
    try {
        sharedEngine().run(requestOf(trial, input));
        ADD_FAILURE() << "The input outgrows one group, and was not refused.";
    } catch (const LimitError& error) {
        EXPECT_EQ(openExperiment(error.lesson()).family, openExperiment(trial.lesson).family);
    }
}

std::size_t capacityOf(const Trial& trial) {
    if (trial.lesson == "reduce/one-group") {
        return 2 * trial.number("group_size");
    }
    const bool oneGroup = trial.lesson == "scan/one-group" || trial.lesson == "compact/in-place";
    return oneGroup ? trial.number("group_size") : SIZE_MAX;
}

class LessonSweep : public testing::TestWithParam<std::string> {};

TEST_P(LessonSweep, AgreesWithTheStandardLibraryAtAwkwardLengths) {
    const auto lesson = openExperiment(GetParam());
    std::seed_seq seed(lesson.id.begin(), lesson.id.end());
    std::mt19937 random(seed);
    const auto largestGroup = std::min<std::size_t>(isThorough() ? 256 : 32, testDevice().maxGroupSize);
    for (int round = 0; round < (isThorough() ? 8 : 1); ++round) {
        const auto trial = drawTrial(lesson, random, largestGroup);
        const auto group = trial.parameters.contains("group_size") ? trial.number("group_size") : 16;
        const std::size_t prime = isThorough() ? 100003 : 4099;
        for (const auto length :
             std::set<std::size_t>{0, 1, 2, group - 1, group, group + 1, group * group + 1, prime}) {
            SCOPED_TRACE(fmt::format("{} values, {}", length, trial.parameters));
            const auto input = drawInput(trial, trial.is("numbers", "complex") ? 2 * length : length, random);
            if (length > capacityOf(trial)) {
                expectPointerToAnotherLesson(trial, input);
            } else {
                expectRightResult(trial, input);
            }
        }
    }
}

// A driver's optimiser can break a kernel that runs right with guards.
TEST_P(LessonSweep, IsRightUnmodified) {
    if (!isThorough()) {
        GTEST_SKIP() << "It builds every lesson once more.";
    }
    const bool oneGroup = GetParam().ends_with("/one-group") || GetParam() == "compact/in-place";
    const Settings settings = oneGroup ? Settings() : Settings{.input = GeneratedInput{.size = 20011}};
    const auto verdict = sharedEngine().measure(requestFor(GetParam(), settings)).verdict.value_or(Verdict());
    EXPECT_TRUE(verdict.verified) << verdict.headline;
}

INSTANTIATE_TEST_SUITE_P(Lessons, LessonSweep, testing::ValuesIn(correctLessons()),
                         [](const auto& each) { return testName(each.param); });

} // namespace
} // namespace lanescope::oracle
