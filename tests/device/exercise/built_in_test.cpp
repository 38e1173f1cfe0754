#include "core/experiment/authoring.h"
#include "tests/device/exercise/some_cases.h"
#include "tests/support/scratch_folder.h"

#include <gtest/gtest.h>

namespace lanescope {
namespace {

class BuiltInExercise : public testing::TestWithParam<int> {
protected:
    [[nodiscard]] static Experiment exercise() { return builtInExercises().at(GetParam()); }
};

TEST_P(BuiltInExercise, ItsStarterRunsAndFails) {
    const Experiment open = exercise();
    const Judgement judgement = judgeBetween(0, 64, open, open.sources[starterIndexOf(open)].text);
    using enum Judgement::Outcome;
    EXPECT_TRUE(judgement.outcome == Findings || judgement.outcome == WrongResult || judgement.outcome == OverBudget)
        << open.id << ": " << nameOf(judgement.outcome) << ": " << judgement.message;
    EXPECT_TRUE(judgement.failedCase.has_value());
}

TEST_P(BuiltInExercise, ItsSolutionPasses) {
    const Experiment open = exercise();
    const std::string solution = solutionOf(open).value();
    const Judgement judgement = judgeAnswer(sharedEngine(), open, solution, testDevice());
    EXPECT_TRUE(judgement.passed()) << open.id << ": " << judgement.message;
    EXPECT_EQ(judgement.casesPassed, judgement.cases);
    EXPECT_GE(judgement.cases, 6U);
    const auto asOpened = sharedEngine().run({.experiment = withAnswer(open, solution), .device = testDevice()});
    EXPECT_TRUE(asOpened->verdict.value().verified) << open.id;
}

TEST_P(BuiltInExercise, ACopyIsTheSameExercise) {
    const ScratchFolder folder;
    const Experiment open = exercise();
    const Experiment copy = saveExperiment(open, folder.path() / "copy.toml");
    EXPECT_EQ(copy.sources[starterIndexOf(copy)].text, open.sources[starterIndexOf(open)].text);
    EXPECT_EQ(solutionOf(copy), solutionOf(open));
    spec::Exercise expected = requireExercise(open);
    expected.starter = requireExercise(copy).starter;
    expected.solution = requireExercise(copy).solution;
    EXPECT_TRUE(requireExercise(copy) == expected) << open.id;
    EXPECT_FALSE(expected.hint.empty());
}

INSTANTIATE_TEST_SUITE_P(Each, BuiltInExercise, testing::Range(0, 15));

TEST(BuiltInExercises, AreFifteen) {
    EXPECT_EQ(builtInExercises().size(), 15U);
}

} // namespace
} // namespace lanescope
