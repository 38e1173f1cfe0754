#include "tests/device/engine/outcomes.h"

namespace lanescope {
namespace {

using testing::HasSubstr;

constexpr const char* addingKernel = R"(
kernel void add(global const int* from, global int* to, global const int* extra, int n) {
    const int i = get_global_id(0);
    if (i < n)
        to[i] = from[i] + (extra ? extra[i] : 100);
})";

Plan addingPlan(const std::vector<TestArgument>& arguments) {
    return kernelPlan(addingKernel, "add", lineOf(4, 2), arguments);
}

void expectUnmodifiedAgrees(const Recording& recording) {
    const auto unmodified = sharedEngine().runUnmodified(recording);
    for (BufferIndex buffer; buffer < recording.finalBuffers.endKey(); ++buffer) {
        EXPECT_EQ(unmodified.back()[buffer], recording.finalBuffers[buffer].values);
    }
}

TEST(Arguments, NullPointerIsNull) {
    const auto recording =
        runPlan(addingPlan({bufferOf("from", {1, 2, 3}), unsetBuffer("to", 4), NullArgument{}, valueOf(3)}));
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "to")), (Numbers{101, 102, 103, 0}));
    EXPECT_EQ(findingsOf(*recording) + notesOf(*recording), "");
    const BufferState& written = recording->finalBuffers[BufferIndex(1)];
    EXPECT_TRUE(written.isWritten(2));
    EXPECT_FALSE(written.isWritten(3));
    EXPECT_FALSE(recording->passes.front().before[BufferIndex(1)].isWritten(2));
    expectUnmodifiedAgrees(*recording);
}

TEST(Arguments, OneBufferBoundThreeTimes) {
    const auto recording =
        runPlan(addingPlan({bufferOf("data", {1, 2, 3, 4}), BufferIndex(0), BufferIndex(0), valueOf(4)}));
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "data")), (Numbers{2, 4, 6, 8}));
    EXPECT_EQ(findingsOf(*recording), "");
    expectUnmodifiedAgrees(*recording);
}

TEST(Arguments, EmptyBuffersRunAndHaveNoRoom) {
    const auto planFor = [](int n) {
        return addingPlan({bufferOf("from", {}), unsetBuffer("to", 0), NullArgument{}, valueOf(n)});
    };
    const auto idle = runPlan(planFor(0));
    EXPECT_EQ(findingsOf(*idle), "");
    EXPECT_TRUE(sharedEngine().time(*idle));
    EXPECT_THAT(findingsOf(*runPlan(planFor(1))), HasSubstr("out-of-bounds"));
}

TEST(Arguments, UnchangedBuffersShareTheirBytes) {
    const auto recording =
        runPlan(addingPlan({bufferOf("from", Numbers(100000, 7)), unsetBuffer("to", 4), NullArgument{}, valueOf(4)}));
    const PassRecord& pass = recording->passes.front();
    EXPECT_EQ(pass.before.front().values.bytes().data(), pass.after.front().values.bytes().data());
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "to")), Numbers(4, 107));
}

TEST(Arguments, SlicesKeepTheIdsOfAnOffsetLaunch) {
    const NdRange range{.dimensions = 3, .global = {32, 24, 10}, .local = {4, 2, 2}, .offset = {5, 0, 7}};
    const auto recording = runPlan(kernelPlan(R"(
kernel void ids(global long* out) {
    long code = get_work_dim(), place = 0;
    for (int d = 2; d >= 0; --d) {
        code = code * 4099 + get_global_id(d) * 31 + get_group_id(d) * 7 + get_num_groups(d);
        place = place * get_global_size(d) + get_global_id(d) - get_global_offset(d);
    }
    out[place] = code;
})",
                                              "ids", range, {unsetBuffer("out", range.itemCount(), ScalarType::Long)}));
    EXPECT_EQ(findingsOf(*recording) + notesOf(*recording), "");
    EXPECT_LT(recording->passes.front().trace->groups.size(), range.groupCount());
    expectUnmodifiedAgrees(*recording);
}

TEST(Printing, IsKeptWithItsPassAndCutShortIfEndless) {
    const auto outputOf = [](int lines) {
        const auto recording = runPlan(
            kernelPlan(R"(kernel void talk(int lines) { for (int i = 0; i < lines; ++i) printf("line %d\n", i); })",
                       "talk", lineOf(1, 1), {valueOf(lines)}));
        return recording->passes.front().output;
    };
    const std::string flood = outputOf(120000);
    EXPECT_LT(flood.size(), 70000U);
    EXPECT_THAT(flood, HasSubstr("left out"));
    EXPECT_EQ(outputOf(2), "line 0\nline 1\n");
}

} // namespace
} // namespace lanescope
