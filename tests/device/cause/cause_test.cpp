#include "core/analysis/lineage.h"
#include "core/data/data_file.h"
#include "core/engine/cause/shrinking.h"
#include "core/recording/faulty.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace lanescope {
namespace {

testing::AssertionResult says(const Recording& recording, const std::string& part) {
    std::string text = findingsOf(recording);
    for (const Clue& clue : recording.clues) {
        text += clue.text + "\n";
    }
    return text.find(part) != std::string::npos ? testing::AssertionSuccess()
                                                : testing::AssertionFailure() << "no \"" << part << "\" in:\n"
                                                                              << text;
}

std::shared_ptr<const Recording> runSlip(int slip, bool hasReference = true) {
    RunRequest request = requestFor(LANESCOPE_SLIPS, {.parameters = {{"slip", std::to_string(slip)}}});
    if (hasReference) {
        request.settings.expected[""] = {.part = "right"};
    }
    request.seeksCause = true;
    return sharedEngine().run(request);
}

TEST(Cause, ARightResultThatWrapsOnPurposeRaisesNothing) {
    const auto recording = runSlip(0);
    EXPECT_TRUE(isVerified(*recording));
    EXPECT_EQ(findingsOf(*recording), "");
    EXPECT_TRUE(recording->clues.empty());
}

TEST(Cause, DescribesWrongCellsAndBlamesNoHash) {
    for (const auto& [slip, words] : std::vector<std::pair<int, std::string>>{
             {1, "those that nothing wrote"},
             {1, "are never read: in[0–19][16–19]"},
             {2, "the expected values, transposed"},
             {2, "out[0][1] takes in[1][0] where the reference kernel takes in[0][1]"},
             {3, "shifted 1 column to the right"},
             {6, "a border 1 cell wide around the whole. Each is too high by 1"},
             {6, "depends on value on line 22"},
             {7, "those of every work-group but the first"},
             {9, "is never used: line 28 overwrites it"}}) {
        const auto recording = runSlip(slip);
        EXPECT_TRUE(says(*recording, words)) << slip;
        EXPECT_EQ(findingsOf(*recording), "") << slip;
    }
}

TEST(Cause, NamesTheOperationThatLostAValue) {
    for (const auto& [slip, kind, line] : {std::tuple(4, FindingKind::Overflow, 15U),
                                           {5, FindingKind::LostFraction, 20},
                                           {8, FindingKind::NotFinite, 26},
                                           {10, FindingKind::Overflow, 30}}) {
        const auto recording = runSlip(slip);
        ASSERT_EQ(recording->findings.size(), 1U) << slip;
        const Finding& finding = recording->findings.front();
        EXPECT_EQ(finding.kind, kind);
        EXPECT_EQ(finding.locations.front().line, line);
        const Position position = positionOf(*recording, finding).value();
        const Step& step = recording->passes[position.pass].trace->steps[position.step.value()];
        EXPECT_EQ(recording->program->statements[step.statement].location.line, line);
    }
}

TEST(Cause, NamesAnAtomicThatOverflows) {
    const ScratchFolder folder;
    RunRequest request = requestFor(folder.write("mean.cl", R"(kernel void mean(global const int* in, global int* out) {
        local int sum;
        if (get_local_id(0) == 0) sum = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_add(&sum, in[get_local_id(0)]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0) out[0] = sum / 2; })"),
                                    {.input = TypedInput{"2000000000 2000000000"}});
    request.settings.expected[""] = {folder.write("mean.csv", "2000000000")};
    request.seeksCause = true;
    EXPECT_TRUE(says(*sharedEngine().run(request), "on line 5 overflows: 2000000000 + 2000000000 gives -294967296"));
}

TEST(Cause, NamesAPartialResultThatIsLeftBehind) {
    const ScratchFolder folder;
    RunRequest request = requestFor(folder.write("sum.cl", R"(kernel void sum(global const int* in, global int* out) {
        local int part[4];
        const int own = get_local_id(0);
        part[own] = in[own];
        for (int step = 2; step > 1; step /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (own < step) part[own] += part[own + step];
        }
        if (own == 0) out[0] = part[0]; })"),
                                    {.input = TypedInput{"1 2 3 4"}});
    request.settings.expected[""] = {folder.write("sum.csv", "10")};
    request.seeksCause = true;
    const auto recording = sharedEngine().run(request);
    EXPECT_TRUE(says(*recording, "part[1] = 6 from line 7 is never picked up"));
    EXPECT_TRUE(says(*recording, "the loop on line 5"));
}

TEST(Cause, WithoutAReferenceANanOrAnUnreadInputIsOnlyAClue) {
    EXPECT_TRUE(says(*runSlip(8, false), "rsqrt(0) gives inf"));
    EXPECT_TRUE(says(*runSlip(1, false), "80 of the 400 values of out are never written"));
    EXPECT_FALSE(isFaulty(*runSlip(8, false)));
}

TEST(Cause, TracesTheGroupThatWroteAnyCell) {
    const RunRequest request = requestFor("scan/blelloch", {.input = GeneratedInput{.size = 20'000}});
    const auto recording = sharedEngine().run(request);
    const BufferCell cell{recording->plan.result.value().buffer, 15'000, recording->passes.endKey()};
    ASSERT_FALSE(Lineage(*recording).writerOf(cell));
    EXPECT_TRUE(Lineage(*sharedEngine().traceWriter(request, recording, cell)).writerOf(cell));
}

TEST(Cause, FindsTheSmallestFailureAndItsKind) {
    const RunRequest request = requestFor("pitfall/odd-size", {.input = GeneratedInput{.size = 100}});
    const Shrinking smallest = shrinkFailure(sharedEngine(), request, *sharedEngine().run(request));
    EXPECT_EQ(smallest.length, 3U);
    EXPECT_NE(smallest.text.find("no power of two"), std::string::npos) << smallest.text;
    EXPECT_TRUE(isFaulty(*runTarget("pitfall/odd-size", smallest.settings.value())));
}

TEST(Cause, ShrinksAMatrixThatIsHeldToAFile) {
    const ScratchFolder folder;
    const auto matrix = folder.write("matrix.csv", toText(Array::filled({ScalarType::Int, 1}, 21 * 30), 30));
    const RunRequest request =
        requestFor(folder.write("copy.cl", R"(kernel void copy(global const int* in, global int* out, int w, int h) {
                       const int x = get_global_id(0), y = get_global_id(1);
                       if (x < w && y < h) out[y * h + x] = in[y * w + x] + y; })"),
                   {.input = FileInput{matrix}, .expected = {{"", {matrix}}}});
    const auto recording = sharedEngine().run(request);
    ASSERT_TRUE(canShrink(request, *recording));
    const Shrinking smallest = shrinkFailure(sharedEngine(), request, *recording);
    EXPECT_EQ(smallest.text, "It still fails with an input of 1 × 5. The square ones that were tried pass.");
}

} // namespace
} // namespace lanescope
