#include "core/analysis/dropped_input.h"
#include "core/analysis/lineage.h"
#include "tests/support/running.h"

#include <gmock/gmock.h>

#include <numeric>

namespace lanescope {
namespace {

using testing::HasSubstr;

std::vector<std::size_t> indicesIn(const Flow& flow, BufferIndex buffer) {
    std::vector<std::size_t> indices;
    for (const BufferCell& cell : flow.cells) {
        if (cell.buffer == buffer) {
            indices.push_back(cell.index);
        }
    }
    return indices;
}

std::vector<std::size_t> indicesFrom(std::size_t first, std::size_t end) {
    std::vector<std::size_t> indices(end - first);
    std::iota(indices.begin(), indices.end(), first);
    return indices;
}

TEST(Lineage, OfAScanRunsBothWaysAcrossPasses) {
    const auto recording = runTarget("scan/hillis-steele");
    ASSERT_GT(recording->passes.size(), 1U);
    const BufferIndex input = recording->plan.aggregation.value().input;
    const BufferIndex output = recording->plan.result.value().buffer;
    const std::size_t length = recording->result.size();
    const Lineage lineage(*recording);
    for (std::size_t index = 0; index < length; ++index) {
        const BufferCell result{output, index, recording->passes.endKey()};
        EXPECT_EQ(indicesIn(lineage.backward(result), input), indicesFrom(0, index));
        EXPECT_EQ(indicesIn(lineage.forward(BufferCell{input, index}), output), indicesFrom(index + 1, length));
        EXPECT_EQ(lineage.backward(lineage.writerOf(result).value()).events, lineage.backward(result).events);
        EXPECT_FALSE(lineage.backward(result).incomplete);
    }
    EXPECT_FALSE(lineage.writerOf({input, 0}));
}

TEST(Lineage, SaysWhenItMeetsAGroupThatIsNotTraced) {
    const auto recording = runTarget("reduce/sequential", {.input = GeneratedInput{.size = 1U << 18U}});
    const BufferCell result{recording->plan.result.value().buffer, 0, recording->passes.endKey()};
    EXPECT_TRUE(Lineage(*recording).backward(result).incomplete);
}

constexpr std::string_view aggregations = R"(
kernel void skips_the_last(global int* in, global int* out) {
    int sum = 0;
    for (int i = 0; i < 7; ++i)
        sum += in[i];
    out[0] = sum;
}
kernel void overlaps(global int* in, global int* out) {
    int low = 0, high = 0;
    for (int i = 0; i <= 4; ++i) low += in[i];
    for (int i = 4; i < 8; ++i) high += in[i];
    out[0] = low + high;
}
kernel void atomics_skip_one(global int* in, global int* out) {
    if (get_global_id(0) != 5)
        atomic_add(out, in[get_global_id(0)]);
}
kernel void compares_all(global int* in, global int* out) {
    int least = 0;
    for (int i = 0; i < 8; ++i)
        if (in[i] < least)
            least = in[i];
    out[0] = least;
}
kernel void scans_each_half(global int* in, global int* out) {
    int sum = 0;
    for (int i = get_global_id(0) / 4 * 4; i <= get_global_id(0); ++i)
        sum += in[i];
    out[get_global_id(0)] = sum;
})";

/// What lineage makes of a kernel whose first wrong output should have been 99.
std::string explain(const std::string& kernel, std::size_t items, Aggregation aggregation, std::size_t firstWrong = 0) {
    Plan plan = kernelPlan(std::string(aggregations), kernel, lineOf(items, 1),
                           {bufferOf("in", {1, -1, 1, 0, 0, 6, -1, 8}), bufferOf("out", Numbers(8))});
    plan.source.kernels = {"skips_the_last", "overlaps", "atomics_skip_one", "compares_all", "scans_each_half"};
    plan.result = {.buffer = BufferIndex(1), .length = 8};
    plan.aggregation = aggregation;
    Recording recording = *runPlan(plan);
    recording.verdict = {.expected = arrayOf(Numbers(8, 99)), .firstWrong = firstWrong};
    EXPECT_TRUE(needsLineage(recording)) << findingsOf(recording);
    recording.findings = findDroppedInputs(recording);
    return findingsOf(recording);
}

TEST(DroppedInput, NamesAnInputThatIsNeverRead) {
    EXPECT_EQ(explain("skips_the_last", 1, {}), "dropped-input: Input in[7] never reaches the result, which is 6 "
                                                "instead of 99: line 5 passes over in[7].\n");
}

TEST(DroppedInput, NamesTheLineWhereAnInputIsDoubled) {
    EXPECT_EQ(explain("overlaps", 1, {}), "dropped-input: Input in[4] counts twice in the result, which is 14 instead "
                                          "of 99: two values that both hold in[4] meet on line 12.\n");
    EXPECT_EQ(explain("overlaps", 1, {.idempotent = true}), "");
}

TEST(DroppedInput, FollowsAtomicsThroughValuesThatRecur) {
    EXPECT_EQ(explain("atomics_skip_one", 8, {}), "dropped-input: Input in[5] never reaches the result, which is 8 "
                                                  "instead of 99: line 16 passes over in[5].\n");
}

TEST(DroppedInput, IsNotAnInputThatLostAComparison) {
    EXPECT_EQ(explain("compares_all", 1, {.idempotent = true}), "");
}

TEST(DroppedInput, OfAScanConcernsItsFirstWrongOutput) {
    EXPECT_THAT(explain("scans_each_half", 8, {Aggregation::Kind::InclusiveScan}, 4),
                HasSubstr("Inputs 0–3 of in never reach out[4], the first wrong output"));
    EXPECT_THAT(explain("scans_each_half", 8, {Aggregation::Kind::ExclusiveScan}, 2),
                HasSubstr("Input in[2] has no place in out[2]"));
}

} // namespace
} // namespace lanescope
