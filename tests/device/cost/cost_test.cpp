#include "core/analysis/cost/cost.h"
#include "core/recording/completeness.h"
#include "tests/support/running.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace lanescope {
namespace {

using Figures = std::vector<std::uint64_t>;

std::shared_ptr<const Recording> runLesson(const std::string& lesson, std::size_t groupSize, std::size_t size) {
    return runTarget(lesson, {{{"group_size", std::to_string(groupSize)}}, GeneratedInput{.size = size}});
}

PassCost firstPassCost(const Recording& recording, const Hardware& hardware = {}) {
    return costOfPass(*recording.program, *recording.passes.front().trace, hardware);
}

/// One figure for each step of the first pass in which another is not zero.
Figures byStep(const Recording& recording, std::uint64_t Cost::*figure, std::uint64_t Cost::*where,
               const Hardware& hardware = {}) {
    Figures figures;
    for (const Cost& step : firstPassCost(recording, hardware).steps) {
        if (step.*where != 0) {
            figures.push_back(step.*figure);
        }
    }
    return figures;
}

Figures waysOfAdditions(const Recording& recording) {
    return byStep(recording, &Cost::conflictWays, &Cost::work);
}

/// The body can use `in`, `out` and `lid`.
std::shared_ptr<const Recording> runBody(const std::string& body, const NdRange& range = lineOf(32, 32)) {
    const std::string text = "kernel void k(global const int* in, global int* out) {\nuint lid = get_local_id(0);\n";
    auto recording = runPlan(
        kernelPlan(text + body + "}", "k", range, {bufferOf("in", Numbers(512, 1)), bufferOf("out", Numbers(256, 0))}));
    EXPECT_EQ(findingsOf(*recording), "");
    return recording;
}

TEST(CostModel, WorkAndSpanOf1024ValuesAreTheTextbooks) {
    const std::vector<std::tuple<std::string, std::size_t, Figures>> table{
        {"reduce/one-group", 512, {1023, 10}},    {"reduce/sequential", 1024, {1023, 10}},
        {"scan/hillis-steele", 1024, {9217, 10}}, {"scan/sklansky", 512, {5120, 10}},
        {"scan/brent-kung", 512, {2036, 19}},     {"scan/blelloch", 512, {2046, 20}},
        {"scan/blelloch-padded", 512, {2046, 20}}};
    for (const auto& [lesson, groupSize, expected] : table) {
        const Cost cost = costOfRun(*runLesson(lesson, groupSize, 1024));
        EXPECT_EQ((Figures{cost.work, cost.span}), expected) << lesson;
    }
}

TEST(CostModel, OnlyTheStridedReductionConflicts) {
    EXPECT_EQ(waysOfAdditions(*runLesson("reduce/strided", 128, 128)), (Figures{2, 4, 4, 4, 4, 2, 1}));
    EXPECT_EQ(waysOfAdditions(*runLesson("reduce/interleaved", 128, 128)), Figures(7, 1));
    EXPECT_EQ(waysOfAdditions(*runLesson("reduce/sequential", 128, 128)), Figures(7, 1));
}

TEST(CostModel, InterleavingDivergesWhereSequentialAddressingDoesNot) {
    const auto interleaved = runLesson("reduce/interleaved", 128, 128);
    const auto sequential = runLesson("reduce/sequential", 128, 128);
    EXPECT_EQ(byStep(*interleaved, &Cost::divergentWarps, &Cost::work), (Figures{4, 4, 4, 4, 4, 2, 1}));
    EXPECT_EQ(byStep(*sequential, &Cost::divergentWarps, &Cost::work), (Figures{0, 0, 1, 1, 1, 1, 1}));
    EXPECT_EQ(byStep(*sequential, &Cost::divergentWarps, &Cost::work, {.warpWidth = 4}),
              (Figures{0, 0, 0, 0, 0, 1, 1}));
    EXPECT_EQ(byStep(*interleaved, &Cost::activeLanes, &Cost::work), (Figures{64, 32, 16, 8, 4, 2, 1}));

    const PassCost cost = firstPassCost(*sequential);
    EXPECT_EQ(cost.total.barriers, 8U);
    const auto busiest = std::ranges::max_element(cost.lines, {}, [](const auto& line) { return line.second.work; });
    EXPECT_EQ((Figures{busiest->second.work, busiest->second.steps}), (Figures{127, 7}));
}

TEST(CostModel, PaddingRemovesTheConflictsOfBlellochsUpSweep) {
    Figures plain = waysOfAdditions(*runLesson("scan/blelloch", 512, 1024));
    plain.resize(10);
    EXPECT_EQ(plain, (Figures{2, 4, 8, 16, 32, 16, 8, 4, 2, 1}));
    EXPECT_EQ(waysOfAdditions(*runLesson("scan/blelloch-padded", 512, 1024)), Figures(20, 1));
}

TEST(CostModel, AWordStrideConflictsAsManyWaysAsItSharesWithTheBanks) {
    const auto recording = runBody(R"(local int a[2048];
        for (uint s = 1; s <= 64; ++s) {
            a[lid * s] = 1;
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        out[lid] = a[0];)");
    for (const std::uint32_t banks : {8U, 32U}) {
        Figures expected;
        for (std::uint32_t stride = 1; stride <= 64; ++stride) {
            expected.push_back(std::gcd(stride, banks));
        }
        expected.push_back(1); // One word read by all is a broadcast.
        EXPECT_EQ(byStep(*recording, &Cost::conflictWays, &Cost::conflictWays, {.bankCount = banks}), expected);
    }
    EXPECT_EQ(byStep(*recording, &Cost::conflictWays, &Cost::conflictWays, {.bankCount = 64})[1], 1U);
}

TEST(CostModel, WideValuesSideBySideDoNotConflict) {
    const auto recording = runBody(R"(local long a[64]; local int4 b[32];
        a[lid] = 1;
        b[lid] = 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        a[2 * lid] = 2;)");
    EXPECT_EQ(byStep(*recording, &Cost::conflictWays, &Cost::conflictWays), (Figures{1, 1, 2}));
}

TEST(CostModel, SectorsFollowAlignmentAndStride) {
    const auto recording = runBody(R"(int a = in[lid];
        int b = in[lid + 1];
        int c = in[2 * lid];
        int d = in[4 * lid];
        int e = in[8 * lid];
        int f = in[3];
        out[31 - lid] = a + b + c + d + e + f;)");
    EXPECT_EQ(byStep(*recording, &Cost::sectors, &Cost::sectors), (Figures{4, 5, 8, 16, 32, 1, 4}));
    EXPECT_EQ(byStep(*recording, &Cost::idealSectors, &Cost::sectors), (Figures{4, 4, 4, 4, 4, 1, 4}));
    EXPECT_EQ(costOfRun(*recording).work, 5U * 32) << "without combine, the additions count and the indices do not";
}

TEST(CostModel, AnAccessIsSplitIntoAlignedInstructionsOfAtMostSixteenBytes) {
    const auto recording = runBody(R"(typedef struct { int4 low, high; } Two;
        typedef struct { int x[8]; } Eight;
        typedef struct { int x, y, z; } Three;
        local Two twos[32]; local Eight eights[32]; local Three threes[32]; local int4 fours[32]; local int ones[128];
        twos[lid] = ((global const Two*)in)[lid];
        eights[lid] = ((global const Eight*)in)[lid];
        threes[lid] = ((global const Three*)in)[lid];
        fours[lid] = ((global const int4*)in)[lid];
        vstore4(vload4(lid, in), lid, ones);
        vstore8((int8)(1), 0, out + 8 * lid);)");
    EXPECT_EQ(byStep(*recording, &Cost::sectors, &Cost::sectors), (Figures{64, 256, 36, 16, 64, 256}));
    EXPECT_EQ(byStep(*recording, &Cost::idealSectors, &Cost::sectors), (Figures{32, 32, 12, 16, 16, 32}));
    EXPECT_EQ(byStep(*recording, &Cost::conflictWays, &Cost::conflictWays), (Figures{2, 8, 1, 1, 4}));
    EXPECT_EQ(byStep(*recording, &Cost::bankConflicts, &Cost::conflictWays), (Figures{2, 56, 0, 0, 12}));
}

TEST(CostModel, AtomicsContendWithinAGroupLocallyAndAcrossGroupsGlobally) {
    const auto recording = runBody(R"(local int count;
        if (lid == 0) count = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_inc(&count);
        atomic_inc(out + lid % 4);
        atomic_inc(out + 8 + get_global_id(0));)",
                                   lineOf(32, 16));
    EXPECT_EQ(byStep(*recording, &Cost::contention, &Cost::atomics), (Figures{16, 8, 1}));
    const Cost cost = costOfRun(*recording);
    EXPECT_EQ((Figures{cost.atomics, cost.work, cost.span}), (Figures{96, 96, 25}));
}

TEST(CostModel, ScansMoveFourThreeAndTwoTimesTheirInput) {
    constexpr std::size_t size = 4096;
    const std::map<std::string, double> table{{"scan/blelloch", 4}, {"scan/reduce-then-scan", 3}};
    for (const auto& [lesson, times] : table) {
        const auto recording = runLesson(lesson, 256, size);
        ASSERT_TRUE(isWhollyTraced(*recording)) << lesson;
        // Sectors, since a group's work-items all ask for the same offset.
        const Cost cost = costOfRun(*recording);
        EXPECT_NEAR(static_cast<double>(cost.sectors * Hardware::sectorBytes) / (4 * size), times, 0.4) << lesson;
    }
    // A group that finds an earlier one late reads that block again, so only what is certain is counted.
    const auto lookBack =
        runTarget("scan/look-back", {{{"group_size", "256"}, {"patience", "4"}}, GeneratedInput{.size = size}});
    ASSERT_TRUE(isWhollyTraced(*lookBack));
    std::uint64_t bytes = 0;
    const Trace& trace = *lookBack->passes.front().trace;
    for (const Step& step : trace.steps) {
        if (lookBack->program->statements[step.statement].text.find("input[k * size") == std::string::npos) {
            bytes += costOfStep(*lookBack->program, trace, step).globalBytes;
        }
    }
    EXPECT_NEAR(static_cast<double>(bytes) / (4 * size), 2, 0.2);
}

TEST(CostModel, ALargeLaunchIsNotWhollyTraced) {
    EXPECT_FALSE(isWhollyTraced(*runLesson("reduce/sequential", 128, 1 << 14)));
}

} // namespace
} // namespace lanescope
