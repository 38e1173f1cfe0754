#include "tests/device/engine/outcomes.h"

#include <numeric>

namespace lanescope {
namespace {

using testing::HasSubstr;

constexpr std::size_t largeGroupSize = 64;

/// Each work-item adds one to its cell, but work-item `odd` does so `times` times, and `shift` cells further on.
Plan countingPlan(std::size_t items, int odd, int times, int shift) {
    return kernelPlan(R"(
kernel void count(global int* data, int odd, int times, int shift) {
    const int i = get_global_id(0);
    for (int k = 0; k < (i == odd ? times : 1); ++k)
        data[i + (i == odd ? shift : 0)] += 1;
})",
                      "count", lineOf(items, largeGroupSize),
                      {Buffer{"data", ScalarType::Int, items, Array::filled(Scalar{ScalarType::Int, 0}, items)},
                       valueOf(odd), valueOf(times), valueOf(shift)});
}

std::int64_t totalOf(const Recording& recording) {
    const auto values = finalBuffer(recording, "data").as<std::int32_t>();
    return std::accumulate(values.begin(), values.end(), std::int64_t{0});
}

TEST(LargeLaunch, ALogThatOverflowsLateRestartsThePassFromItsInputs) {
    constexpr int items = 1 << 17;
    constexpr int times = 4000000;
    const auto recording = runPlan(countingPlan(items, items - 100, times, 0));
    EXPECT_EQ(totalOf(*recording), items - 1 + times);
    EXPECT_EQ(findingsOf(*recording) + notesOf(*recording), "");
    EXPECT_EQ(recording->passes.front().checkedGroups, items / largeGroupSize);
}

TEST(LargeLaunch, AGroupTooLongToDrawIsStillChecked) {
    const auto recording = runPlan(countingPlan(1 << 17, 3, 2000000, 1));
    EXPECT_THAT(notesOf(*recording), HasSubstr("too many steps to draw"));
    EXPECT_THAT(findingsOf(*recording), HasSubstr("race"));
}

TEST(LargeLaunch, ARaceBetweenDistantSlicesIsFound) {
    constexpr int items = 1 << 17;
    const auto recording = runPlan(countingPlan(items, items - 1, 1, 1 - items));
    EXPECT_THAT(findingsOf(*recording), HasSubstr("race"));
    EXPECT_TRUE(recording->passes.front().groupsCommunicate);
}

TEST(LargeLaunch, ARaceInTheLastGroupIsFound) {
    constexpr int items = 1 << 21;
    const auto recording = runPlan(countingPlan(items, items - 2, 1, 1));
    EXPECT_THAT(findingsOf(*recording), HasSubstr("race"));
    EXPECT_EQ(recording->passes.front().checkedGroups, items / largeGroupSize);
}

TEST(LargeLaunch, OnceThereIsAFindingLateGroupsAreOnlyGuarded) {
    constexpr int items = 1 << 21;
    Plan plan = countingPlan(items, 0, 1, 1);
    plan.passes.push_back(countingPlan(items, items - 70, 1, 70).passes.front());
    const auto recording = runPlan(plan);
    ASSERT_EQ(recording->findings.size(), 2U) << findingsOf(*recording);
    EXPECT_EQ(recording->findings.back().kind, FindingKind::OutOfBounds);
    EXPECT_EQ(recording->findings.back().witnesses.at(0).group, GroupIndex((items - 70) / largeGroupSize));
    EXPECT_THAT(notesOf(*recording), HasSubstr("incomplete: Checked 32769 of 65536 work-groups"));
}

TEST(LargeLaunch, TheScreenSeesWhoMissesALoopsBarrier) {
    constexpr int items = 1 << 21;
    const auto findingsWith = [](int leaver, int skipper) {
        return findingsOf(
            *runPlan(kernelPlan(R"(
kernel void rounds(int leaver, int skipper) {
    for (int k = 0; k < 3; ++k) {
        if (k == 2 && get_global_id(0) == leaver) break;
        if (k == 1 && get_global_id(0) == skipper) continue;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
})",
                                "rounds", lineOf(items, largeGroupSize), {valueOf(leaver), valueOf(skipper)})));
    };
    EXPECT_EQ(findingsWith(-1, -1), "");
    EXPECT_THAT(findingsWith(items - 70, -1), HasSubstr("barrier-divergence"));
    EXPECT_THAT(findingsWith(-1, items - 70), HasSubstr("barrier-divergence"));
}

TEST(LargeLaunch, SnapshotsPastTheCapGoToDiskAndStayRight) {
    constexpr std::size_t cells = 1 << 24;
    constexpr int passes = 10;
    Plan plan = countingPlan(cells, 0, 1, cells - 1);
    plan.passes.front().range = lineOf(largeGroupSize, largeGroupSize);
    plan.passes.resize(passes, plan.passes.front());
    const auto recording = runPlan(plan);
    for (int pass = 0; pass < passes; ++pass) {
        EXPECT_EQ(recording->passes.at(pass).after.front().values[cells - 1].toInteger(), pass + 1);
    }
    std::size_t filesOnDisk = 0;
    for (const auto& file : std::filesystem::directory_iterator("/proc/self/fd")) {
        // That is how Linux shows a file that never had a name.
        filesOnDisk += std::filesystem::read_symlink(file).filename().string().starts_with('#') ? 1 : 0;
    }
    EXPECT_EQ(filesOnDisk, 2U);
}

TEST(LargeLaunch, ALateRunawayIsTheGroupThatIsDrawn) {
    constexpr int items = 1 << 17;
    const auto recording = runPlan(countingPlan(items, 100000, 1 << 30, 0));
    EXPECT_THAT(findingsOf(*recording), HasSubstr("runaway-loop"));
    EXPECT_EQ(recording->passes.front().trace->groups, std::vector{GroupIndex(100000 / largeGroupSize)});
}

} // namespace
} // namespace lanescope
