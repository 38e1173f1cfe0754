#include "core/exercise/grade_table.h"
#include "tests/support/devices.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view doublingKernel = R"(kernel void twice(global const int* input, global int* output) {
    output[get_global_id(0)] = 2 * input[get_global_id(0)];
})";

class ExerciseFile : public testing::Test, protected ScratchFolder {
protected:
    Experiment open(const std::string& rest) {
        (void)write("twice.cl", doublingKernel);
        return openExperiment(write("twice.toml", R"(format = 1
input = [1, 2]
parameters.group_size = 1
buffers.output = "n"
reference = { kind = "map", function = "scale", a = 2 }
pass = { kernel = "twice" }
[exercise]
task = "Double."
starter = "twice.cl"
)" + rest));
    }
};

TEST_F(ExerciseFile, CasesAreCrossedAndComeSmallestFirst) {
    const auto cases = casesOf(open("case = [{ size = [8, 2], seed = [5, 6], set.group_size = [1, 2] }, "
                                    "{ values = [7, 8, 9] }]"),
                               testDevice());
    ASSERT_EQ(cases.size(), 9U);
    EXPECT_EQ(cases[0].description, "2 random values, seed 5, group_size 1");
    EXPECT_EQ(cases[4].description, "3 listed values");
    EXPECT_TRUE((cases[8].settings == Settings{{{"group_size", "2"}}, GeneratedInput{Pattern::Random, 8, 6}}));
}

TEST_F(ExerciseFile, ACaseMayHaveItsOwnRangeAndFitTheDevice) {
    DeviceInfo device = testDevice();
    device.maxGroupSize = 3;
    const auto cases = casesOf(
        open("case = { size = 'min(9, device.max_group_size)', pattern = 'alternating', range = [-0.25, 4e9] }"),
        device);
    ASSERT_EQ(cases.size(), 1U);
    EXPECT_EQ(cases[0].description, "3 alternating values from -0.25 to 4000000000, seed 1");
    EXPECT_TRUE(cases[0].settings.input == Input(TypedInput{"-0.25\n4000000000\n-0.25\n"}));
}

TEST_F(ExerciseFile, ItCanBeHandedOutWithoutItsSolution) {
    const Experiment exercise = open("solution = \"secret.cl\"\ncase = 2");
    EXPECT_FALSE(solutionOf(exercise));
    EXPECT_TRUE(judgeAnswer(sharedEngine(), exercise, std::string(doublingKernel), testDevice()).passed());
}

TEST_F(ExerciseFile, ItsOwnMistakesAreErrorsAndNotFailuresOfTheAnswer) {
    const auto refuses = [this](const std::string& rest, const std::string& words) {
        EXPECT_THAT([&] { judgeAnswer(sharedEngine(), open(rest), std::string(doublingKernel), testDevice()); },
                    ThrowsMessage<InputError>(HasSubstr(words)));
    };
    refuses("", "at least one [[exercise.case]]");
    refuses("case = { seed = 1 }", "twice.toml:10: A case needs a size");
    refuses("case = { size = 1025, range = [0, 9] }", "twice.toml:10: A case with a range has at most 1024");
    refuses("case = { size = 2, set.width = 4 }", "no parameter");
    refuses("case = { size = 2, weight = -1 }", "twice.toml:10: A weight is from 0");
    refuses("case = { size = 2, weight = 0 }", "Some case needs a weight");
    refuses("case = 2\nbudget = { measure = \"work\", at_most = 9, penalty = 25 }", "11: A penalty is from 0 to 1");
    refuses("case = 2\nsolution = \"../secret.cl\"", "outside the experiment's folder");
    refuses("case = 2\nbudget = { measure = \"speed\", at_most = 1 }", "twice.toml:11: There is no measure");
    refuses("case = 2\nbudget = { measure = \"work\", at_most = \"2 * m\" }", "twice.toml:11");
}

TEST_F(ExerciseFile, ABudgetIsNeverMetByTheTracedGroupsAlone) {
    const Experiment exercise =
        open("case = { size = 8192, set.group_size = 64 }\nbudget = { measure = \"work\", at_most = 4096 }");
    EXPECT_EQ(judgeAnswer(sharedEngine(), exercise, std::string(doublingKernel), testDevice()).outcome,
              Judgement::Outcome::Unchecked);
}

TEST(GradeTable, NamesAndMessagesStayText) {
    const auto rowOf = [](const std::string& name, const std::string& message) {
        const std::string table = gradeTable({{name, {.message = message}}});
        return table.substr(table.find('\n') + 1);
    };
    EXPECT_EQ(rowOf("=1+1.cl", "@x"), "\"'=1+1.cl\",passed,0,0,0,\"\",\"'@x\",0,0,\"\"\n");
    EXPECT_EQ(rowOf("007", "a;=1\n\"b\", c"), "\"'007\",passed,0,0,0,\"\",\"a;'=1 \"\"b\"\", c\",0,0,\"\"\n");
    EXPECT_EQ(rowOf("\t-é.cl", "a - b"), "\" '-é.cl\",passed,0,0,0,\"\",\"a - b\",0,0,\"\"\n");
}

} // namespace
} // namespace lanescope
