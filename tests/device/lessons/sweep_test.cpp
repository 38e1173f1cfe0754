#include "tests/device/lessons/oracle.h"
#include "tests/device/lessons/structured_oracle.h"
#include "tests/device/lessons/trial_runs.h"
#include "tests/support/running.h"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace lanescope::oracle {
namespace {

/// On short inputs and the second device, which builds a kernel in a fraction of the time but is slow to run it.
bool isSampledBriefly(const Trial& trial) {
    return !isThorough() && (isStructured(trial) || trial.lesson.starts_with("sort/"));
}

Trial withSmallWindows(Trial trial) {
    const std::map<std::string, std::size_t> largest{{"group_size", 4}, {"radius", 1}, {"block", 2}, {"N", 6}};
    for (const auto& [name, most] : largest) {
        if (trial.parameters.contains(name)) {
            trial.parameters[name] = std::to_string(std::min(trial.number(name), most));
        }
    }
    return trial;
}

/// For a matrix, these are its rows.
std::set<std::size_t> awkwardLengthsOf(const Trial& trial) {
    const std::size_t group = trial.groupSide();
    const bool isMatrix = trial.parameters.contains("columns");
    std::set<std::size_t> lengths{1, 2, group + 1};
    if (!trial.lesson.starts_with("image/") && trial.lesson != "reduce/softmax") {
        lengths.insert(0);
    }
    if (!isSampledBriefly(trial)) {
        const std::size_t prime = isMatrix ? 263 : isThorough() ? 100003 : 4099;
        lengths.insert({group - 1, group, isMatrix ? 2 * group : group * group + 1, prime});
    } else if (!isMatrix) {
        lengths.insert(37);
    }
    return lengths;
}

void expectRightResult(const Trial& trial, const Scalars& input) {
    RunRequest request = requestOf(openExperiment(trial.lesson), trial.parameters, input);
    if (isSampledBriefly(trial)) {
        request.device = secondDevice();
    }
    const auto recording = sharedEngine().run(request);
    EXPECT_EQ(findingsOf(*recording), "");
    EXPECT_EQ(notesOf(*recording).find("incomplete"), std::string::npos) << notesOf(*recording);
    EXPECT_TRUE(recording->verdict.value_or(Verdict()).verified) << recording->verdict.value_or(Verdict()).headline;
    EXPECT_EQ(mistakeIn(recording->result, trial, input), "");
}

void expectPointerToAnotherLesson(const Trial& trial, const Scalars& input) {
    try {
        sharedEngine().run(requestOf(openExperiment(trial.lesson), trial.parameters, input));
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
        auto trial = drawTrial(lesson, random, largestGroup);
        trial = isSampledBriefly(trial) ? withSmallWindows(trial) : trial;
        for (const auto length : awkwardLengthsOf(trial)) {
            // Another width takes no new build.
            if (trial.parameters.contains("columns")) {
                trial.parameters["columns"] = length == 2 ? "1" : length < 8 ? "7" : "37";
            }
            SCOPED_TRACE(fmt::format("a length of {}, {}", length, trial.parameters));
            const auto input = drawInput(trial, length * trial.valuesForEach(), random);
            if (length > capacityOf(trial)) {
                expectPointerToAnotherLesson(trial, input);
            } else {
                expectRightResult(trial, input);
            }
        }
    }
}

class OptimisedLesson : public testing::TestWithParam<std::string> {};

// A driver's optimiser can break a kernel that runs right with guards.
TEST_P(OptimisedLesson, IsRightUnmodified) {
    const auto lesson = openExperiment(GetParam());
    Trial asOpened{lesson.id, {}};
    for (const Parameter& parameter : lesson.parameters) {
        asOpened.parameters[parameter.name] = parameter.defaultValue;
    }
    const bool oneGroup = capacityOf(asOpened) != SIZE_MAX;
    std::seed_seq seed(lesson.id.begin(), lesson.id.end());
    std::mt19937 random(seed);
    const std::size_t length =
        asOpened.parameters.contains("columns") ? std::size_t{131} * 149 : 20011 * asOpened.valuesForEach();
    const Scalars input = drawInput(asOpened, oneGroup ? capacityOf(asOpened) : length, random);
    // With no choices made, the group size is fitted to the input.
    const RunRequest request = requestOf(lesson, {}, input);
    const Plan plan = planOf(request);
    for (auto& [name, value] : asOpened.parameters) {
        value = plan.words.at(name);
    }
    // A result that the host gathers is there after no pass, so only the timed run has it.
    const bool isGathered = !plan.closingTransfers.empty();
    if (!isGathered) {
        const auto afterEachPass = sharedEngine().runUnmodified({.plan = plan, .device = testDevice()});
        EXPECT_EQ(mistakeIn(resultIn(afterEachPass.back(), plan), asOpened, input), "");
    }
    if (isGathered || isThorough()) {
        const auto timed = sharedEngine().measure(request).verdict.value_or(Verdict());
        EXPECT_TRUE(timed.verified) << timed.headline;
    }
}

/// Optimised builds are slow, so a quick run takes every third lesson.
std::vector<std::string> lessonsToOptimise() {
    const std::vector<std::string> all = correctLessons();
    std::vector<std::string> taken;
    for (std::size_t index = 0; index < all.size(); index += isThorough() ? 1 : 3) {
        taken.push_back(all[index]);
    }
    return taken;
}

INSTANTIATE_TEST_SUITE_P(Lessons, OptimisedLesson, testing::ValuesIn(lessonsToOptimise()),
                         [](const auto& each) { return testName(each.param); });
INSTANTIATE_TEST_SUITE_P(Lessons, LessonSweep, testing::ValuesIn(correctLessons()),
                         [](const auto& each) { return testName(each.param); });

} // namespace
} // namespace lanescope::oracle
