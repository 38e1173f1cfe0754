#include "tests/device/engine/outcomes.h"

// Whatever a kernel does ends in a message that names the cause, and the next run works.

namespace lanescope {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Harm : public testing::Test {
protected:
    void TearDown() override { expectNextRunWorks(); }

    static std::string refusalOf(const Plan& plan) {
        return messageOf<DeviceError>([&] { runPlan(plan); });
    }
};

TEST_F(Harm, EndlessLoopNamesItsWorkItemAndEndsTheRun) {
    Plan plan = kernelPlan(R"(
kernel void countdown(global int* data) {
    const int i = get_global_id(0);
    while (data[i] != 0)
        data[i] -= 2;
})",
                           "countdown", lineOf(8, 4), {bufferOf("data", {200, 2, 4, 6, 200, 2, 5, 6})});
    plan.passes.add(plan.passes.front());
    const auto recording = runPlan(plan);
    ASSERT_EQ(recording->findings.size(), 1U) << findingsOf(*recording);
    const Finding& finding = recording->findings.front();
    EXPECT_EQ(finding.kind, FindingKind::RunawayLoop);
    EXPECT_EQ(finding.locations.at(0).line, 4U);
    EXPECT_EQ(finding.witnesses.at(0).group, GroupIndex(1));
    EXPECT_EQ(finding.witnesses.at(0).item, ItemIndex(2));
    ASSERT_EQ(recording->passes.size(), 1U);
    EXPECT_EQ(recording->passes.front().trace->groups.back(), GroupIndex(1));
    EXPECT_LT(recording->passes.front().trace->events.size(), 5000U);
    EXPECT_FALSE(sharedEngine().time(*recording));
}

TEST_F(Harm, EndlessLoopAroundABarrier) {
    const auto recording = runPlan(kernelPlan(R"(
kernel void stuck(global int* data) {
    for (int s = 1; s < 64; s *= 1) {
        data[get_global_id(0)] += s;
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
})",
                                              "stuck", lineOf(16384, 64), {bufferOf("data", Numbers(16384))}));
    ASSERT_EQ(recording->findings.size(), 1U) << findingsOf(*recording);
    EXPECT_EQ(recording->findings.front().kind, FindingKind::RunawayLoop);
    EXPECT_EQ(recording->findings.front().witnesses.at(0).group, GroupIndex(0));
}

TEST_F(Harm, WildWrite) {
    const auto recording = runPlan(kernelPlan(R"(
kernel void wild(global int* data) {
    data[1L << 40] = 1;
    *(global int*)64 = 2;
})",
                                              "wild", lineOf(2, 2), {bufferOf("data", {7})}));
    EXPECT_THAT(findingsOf(*recording), HasSubstr("out-of-bounds"));
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "data")), Numbers{7});
    EXPECT_FALSE(sharedEngine().time(*recording));
    EXPECT_THROW(sharedEngine().runUnmodified(*recording), InputError);
}

Plan privateArrayPlan(int elements, std::size_t groupSize) {
    Plan plan = kernelPlan(R"(
kernel void hoard(global int* out) {
    int mine[ELEMENTS];
    const int i = get_global_id(0);
    mine[ELEMENTS - 1 - i] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = mine[ELEMENTS - 1 - i];
})",
                           "hoard", lineOf(groupSize, groupSize), {unsetBuffer("out", groupSize)});
    plan.source.options = {"-DELEMENTS=" + std::to_string(elements)};
    return plan;
}

TEST_F(Harm, HugePrivateArray) {
    EXPECT_THAT(refusalOf(privateArrayPlan(1 << 24, 4)), AllOf(HasSubstr("private memory"), HasSubstr("64 MiB")));
}

TEST_F(Harm, LargePrivateArrayWithinTheLimitRuns) {
    const auto recording = runPlan(privateArrayPlan(60000, 256));
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "out")).back(), 255);
    EXPECT_EQ(findingsOf(*recording) + notesOf(*recording), "");
}

TEST_F(Harm, TooMuchLocalMemory) {
    constexpr const char* text = R"(
kernel void passed(local int* scratch) { scratch[0] = 1; }
kernel void declared() { local int scratch[1 << 24]; scratch[0] = 1; })";
    EXPECT_THAT(refusalOf(kernelPlan(text, "passed", lineOf(1, 1), {LocalArgument{testDevice().localMemoryBytes + 4}})),
                HasSubstr("of local memory"));
    EXPECT_THAT(refusalOf(kernelPlan(text, "declared", lineOf(1, 1), {})), HasSubstr("64 MiB of local memory"));
}

TEST_F(Harm, GroupTooLarge) {
    Plan plan = squaresPlan();
    plan.passes.front().range = lineOf(2 * testDevice().maxGroupSize, 2 * testDevice().maxGroupSize);
    EXPECT_THAT(refusalOf(plan), HasSubstr("allows " + std::to_string(testDevice().maxGroupSize)));
}

TEST_F(Harm, RequiredGroupSizeNotMet) {
    const Plan plan =
        kernelPlan("__attribute__((reqd_work_group_size(8, 1, 1))) kernel void fussy() {}", "fussy", lineOf(8, 4), {});
    EXPECT_THAT(messageOf<InputError>([&] { runPlan(plan); }), AllOf(HasSubstr("8 × 1 × 1"), HasSubstr("4 × 1 × 1")));
}

Plan unguardedPlan(const std::string& statement) {
    return kernelPlan("kernel void loose(volatile global int* data) { __asm__(\"\"); " + statement + " }", "loose",
                      lineOf(1, 1), {bufferOf("data", {1})});
}

TEST_F(Harm, DriverCrash) {
    if (!isPoclProcessor()) {
        GTEST_SKIP() << "Only a CPU device is sure to crash.";
    }
    EXPECT_THAT(refusalOf(unguardedPlan("data[1L << 50] = 1;")),
                AllOf(HasSubstr("crashed"), HasSubstr("running `loose`"), HasSubstr("without guards")));
}

TEST_F(Harm, EndlessLoopThatCannotBeGuarded) {
    if (!isPoclProcessor()) {
        GTEST_SKIP() << "It would hold up a device that others share.";
    }
    EXPECT_THAT(refusalOf(unguardedPlan("while (data[0]) {}")),
                AllOf(HasSubstr("without progress"), HasSubstr("endless loop")));
}

} // namespace
} // namespace lanescope
