#include "tests/window/window_test.h"
#include "ui/panels/buffers/buffer_grid.h"

namespace lanescope {
namespace {

using Findings = WindowTest;

TEST_F(Findings, AClickGoesToTheRaceAndTheTwinFixesIt) {
    start({.target = "pitfall/missing-barrier"});
    EXPECT_TRUE(textOf("verdict").startsWith("✗"));
    click("finding");
    settle();
    ASSERT_EQ(cursor().finding(), 0);
    EXPECT_EQ(cursor().position(), positionOf(recording(), recording().findings.front()));
    press(Qt::Key_Left);
    EXPECT_EQ(cursor().finding(), std::nullopt);

    click("fix");
    settle();
    EXPECT_TRUE(textOf("checkSummary").startsWith("No findings"));
    EXPECT_TRUE(recording().verdict->verified);
    click("twin");
    settle();
    EXPECT_EQ(session().choices.experiment()->id, "pitfall/missing-barrier");
}

TEST_F(Findings, AWrongResultIsShownAgainstTheReference) {
    start({.target = "pitfall/wrong-identity"});
    press(Qt::Key_1, Qt::AltModifier);
    click("reference");
    const auto* grid = qobject_cast<BufferGrid*>(find("bufferGrid"));
    ASSERT_TRUE(recording().verdict->firstWrong);
    EXPECT_EQ(grid->markedIndex(), recording().verdict->firstWrong);
    EXPECT_TRUE(grid->rows().front().differsAt(*recording().verdict->firstWrong));
}

TEST_F(Findings, AClickTracesTheGroupOfAFaultFarIntoTheLaunch) {
    const auto kernel = folder().write("far.cl", R"(kernel void far(global const int* in, global int* out) {
        size_t i = get_global_id(0);
        if (i == 0) printf("<i>first</i> %d\n", in[0]);
        out[i] = in[i == 20000 ? 1000000 : i];
    })");
    start({.target = kernel, .settings = {.input = GeneratedInput{Pattern::Ones, 32'768}}});
    EXPECT_EQ(textOf("output"), "<i>first</i> 1");
    click("finding");
    settle();
    ASSERT_NE(cursor().step(), nullptr);
    EXPECT_EQ(cursor().finding(), 0);
    EXPECT_EQ(recording().program->statements[cursor().step()->statement].location.line, 4);
    const std::vector<GroupIndex>& traced = recording().passes.front().trace->groups;
    EXPECT_EQ(std::ranges::count(traced, GroupIndex(20'000 / recording().plan.passes.front().range.groupSize())), 1);
}

TEST_F(Findings, TheSourceShowsTheLoopValuesOfTheFindingsOwnWorkItem) {
    const auto kernel = folder().write("stride.cl", R"(kernel void stride(global const int* in, global int* out) {
        int i = get_global_id(0);
        for (int j = i; j < 64; j += 32)
            out[j] = in[j == 45 ? 1000000 : j];
    })");
    start({.target = kernel, .settings = {{{"group_size", "8"}, {"items", "32"}}, GeneratedInput{Pattern::Ones, 64}}});
    const auto fault = std::ranges::find(recording().findings, FindingKind::OutOfBounds, &Finding::kind);
    ASSERT_NE(fault, recording().findings.end());
    click(all("finding").at(fault - recording().findings.begin()));
    EXPECT_EQ(textOf("loopVariables"), "j = 45");
    cursor().setFinding({});
    EXPECT_TRUE(textOf("loopVariables").contains(" … "));
}

TEST_F(Findings, EveryGroupIsCheckedBehindThePicture) {
    const auto kernel = folder().write("late.cl", R"(kernel void late(global const int* in, global int* out) {
        size_t i = get_global_id(0);
        out[i == 3000000 ? i + 1 : i] = in[i] + i;
    })");
    start({.target = kernel, .settings = {.input = GeneratedInput{Pattern::Ones, 1 << 22}}});
    press(Qt::Key_3, Qt::AltModifier);
    ASSERT_EQ(all("finding").size(), 1);
    EXPECT_EQ(recording().findings.front().kind, FindingKind::Race);
    EXPECT_TRUE(all("checkEverything").isEmpty());
}

TEST_F(Findings, AfterAnEarlyFindingTheOtherGroupsAreCheckedOnRequest) {
    const auto kernel = folder().write("late.cl", R"(kernel void late(global const int* in, global int* out) {
        size_t i = get_global_id(0);
        out[i % 3000000 == 0 ? i + 1 : i] = in[i] + i;
    })");
    start({.target = kernel, .settings = {.input = GeneratedInput{Pattern::Ones, 1 << 22}}});
    press(Qt::Key_3, Qt::AltModifier);
    EXPECT_EQ(recording().findings.at(0).count, 1U);
    click("checkEverything");
    settle();
    EXPECT_EQ(recording().findings.at(0).count, 2U);
    EXPECT_TRUE(all("checkEverything").isEmpty());
}

} // namespace
} // namespace lanescope
