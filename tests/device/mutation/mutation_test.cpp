#include "core/exercise/judge.h"
#include "tests/device/lessons/oracle.h"
#include "tests/device/mutation/probes.h"
#include "tests/device/mutation/samples.h"
#include "tests/support/screening.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <iostream>

namespace lanescope::mutation {
namespace {

/// A finding's kind, or a wrong result. Where Lanescope has neither, the standard library must agree with it.
std::string objectionOfLanescope(const Probe& probe) {
    const auto recording = sharedEngine().run(probe.request);
    if (isThorough()) {
        compareScreenWithLog(recording->plan);
    }
    if (!recording->findings.empty()) {
        return std::string(nameOf(recording->findings.front().kind));
    }
    if (recording->verdict.value().isWrong()) {
        return "wrong-result";
    }
    EXPECT_EQ(oracle::mistakeIn(recording->result, probe.trial, probe.input), "") << recording->verdict->headline;
    return "";
}

/// One case at a time, so as to stop at the first that fails.
std::string objectionOfExercise(const Mutant& mutant) {
    const Experiment exercise = openExperiment(mutant.subject->lessons.front());
    for (const ExerciseCase& each : casesOf(exercise, testDevice())) {
        const Judgement judgement = judgeCases(sharedEngine(), exercise, {each}, mutant.text(), testDevice());
        if (!judgement.passed()) {
            EXPECT_NE(judgement.outcome, Judgement::Outcome::Crashes) << judgement.message;
            return fmt::format("{} ({})", nameOf(judgement.outcome), each.description);
        }
    }
    return "";
}

constexpr std::string_view survives = "survives";
/// The changed line is one for other types or devices.
constexpr std::string_view leftOut = "left-out";

std::string fateOf(const Mutant& mutant) {
    // PoCL would otherwise compile each mutant again for each group size.
    ::setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0);
    try {
        const auto objection =
            mutant.isAnswer() ? objectionOfExercise(mutant) : firstObjection(mutant, objectionOfLanescope);
        if (!objection) {
            return std::string(leftOut);
        }
        return objection->empty() ? std::string(survives) : *objection;
    } catch (const BuildError&) {
        return "does-not-compile";
    }
}

class EachMutant : public testing::TestWithParam<Mutant> {};

TEST_P(EachMutant, IsCaughtUnlessItIsRight) {
    const std::string fate = fateOf(GetParam());
    std::cout << GetParam() << " → " << fate << '\n';
    if (fate != leftOut) {
        EXPECT_EQ(fate == survives, isExplained(GetParam())) << "survivors.toml lists those that are right.";
    }
}

/// A survivor takes ten times as long as the others, so the sample has none.
std::vector<Mutant> sampleAmong(bool answers, std::size_t count) {
    const auto belongs = [&](const Mutant& mutant) {
        return mutant.isAnswer() == answers && (isThorough() || !isExplained(mutant));
    };
    return sampleOf(mutantsThat(belongs), count);
}

INSTANTIATE_TEST_SUITE_P(Lessons, EachMutant, testing::ValuesIn(sampleAmong(false, 10)), nameOfMutant);
INSTANTIATE_TEST_SUITE_P(Exercises, EachMutant, testing::ValuesIn(sampleAmong(true, 4)), nameOfMutant);

class EachControl : public testing::TestWithParam<Mutant> {};

// A probe that objected to the kernels as they are would seem to catch every mutant.
TEST_P(EachControl, Survives) {
    EXPECT_THAT(fateOf(GetParam()), testing::AnyOf(survives, leftOut));
}

INSTANTIATE_TEST_SUITE_P(Unchanged, EachControl, testing::ValuesIn(sampleOf(allControls(), 1)), nameOfMutant);

TEST(ExplainedSurvivors, AreMutantsOfTodaysKernels) {
    std::set<std::string> stale = explainedSurvivors();
    for (const Mutant& mutant : allMutants()) {
        for (const std::string& spelling : spellingsOf(mutant)) {
            stale.erase(spelling);
        }
    }
    EXPECT_THAT(stale, testing::IsEmpty());
}

TEST(Edits, LeaveCommentsDirectivesAndParametersAlone) {
    const std::string source = "#define A \\\n {a + b}\nvoid f(int a[2]) { // a < b\n  if (a < b) barrier(X);\n}\n";
    std::vector<std::string> shown;
    for (const Edit& edit : editsOf(source)) {
        shown.push_back(fmt::format("{} {}: {}", edit.line, edit.kind, edit.shownIn(source)));
    }
    EXPECT_THAT(shown, testing::ElementsAre("4 guard: if («1 || »a < b) barrier(X);",
                                            "4 bound: if (a «<=» b) barrier(X);", "4 barrier: if (a < b) «»;"));
}

} // namespace
} // namespace lanescope::mutation
