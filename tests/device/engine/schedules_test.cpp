#include "core/program/schedule_words.h"
#include "tests/support/running.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

using testing::HasSubstr;

/// One program, so that each schedule takes one build.
constexpr const char* orderKernels = R"(
kernel void count(global int* counter, global int* found) {
    int before = counter[0];
    counter[0] = before + 1;
    found[get_global_id(0)] = before;
}

kernel void turn(global int* out, local int* passed) {
    local int declared[2][3];
    int x = get_local_id(0), y = get_local_id(1), group = get_group_id(1) * get_num_groups(0) + get_group_id(0);
    declared[y][x] = 100 * group + 10 * y + x;
    passed[3 * y + x] = group;
    for (int round = 0; round <= group; ++round)
        barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(1) * get_global_size(0) + get_global_id(0)] =
        declared[1 - y][2 - x] + 1000 * work_group_reduce_add(passed[5 - 3 * y - x]);
}

kernel void wait(global int* flags) {
    int group = get_group_id(0);
    while (group > 0 && atomic_add(&flags[group - 1], 0) == 0) {}
    atomic_xchg(&flags[group], 1);
}
)";

std::shared_ptr<const Recording> runScheduled(Schedule schedule, const std::string& kernel, const NdRange& range,
                                              const std::vector<TestArgument>& arguments) {
    Plan plan = kernelPlan(orderKernels, kernel, range, arguments);
    plan.source.kernels = {"count", "turn", "wait"};
    plan.source.schedule = schedule;
    return runPlan(plan);
}

struct Order {
    Schedule schedule;
    /// What three groups of two find in a counter that each then raises by one.
    Numbers found;

    friend std::ostream& operator<<(std::ostream& stream, const Order& order) {
        return stream << wordsOf(order.schedule).name;
    }
};

class Scheduled : public testing::TestWithParam<Order> {};

TEST_P(Scheduled, RunsInItsOrderAndStillFindsTheRace) {
    const auto recording =
        runScheduled(GetParam().schedule, "count", lineOf(6, 2), {bufferOf("counter", {0}), unsetBuffer("found", 6)});
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "found")), GetParam().found);
    EXPECT_THAT(findingsOf(*recording), HasSubstr("race"));
    EXPECT_THAT(notesOf(*recording), HasSubstr(std::string(wordsOf(GetParam().schedule).manner)));
    EXPECT_EQ(recording->passes.front().trace->groups.size(), 3U);
}

TEST_P(Scheduled, KeepsEachGroupsIdsLocalMemoryAndBarriersItsOwn) {
    const auto recording = runScheduled(GetParam().schedule, "turn", {2, {6, 4, 1}, {3, 2, 1}},
                                        {unsetBuffer("out", 24), LocalArgument{24}});
    Numbers expected;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 6; ++column) {
            expected.push_back(6100 * (row / 2 * 2 + column / 3) + 10 * (1 - row % 2) + 2 - column % 3);
        }
    }
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "out")), expected);
    EXPECT_EQ(findingsOf(*recording), "");
}

INSTANTIATE_TEST_SUITE_P(Every, Scheduled,
                         testing::Values(Order{Schedule::Lockstep, {0, 0, 0, 0, 0, 0}},
                                         Order{Schedule::GroupsAscending, {0, 0, 1, 1, 2, 2}},
                                         Order{Schedule::GroupsDescending, {2, 2, 1, 1, 0, 0}},
                                         Order{Schedule::ItemsAscending, {0, 1, 2, 3, 4, 5}},
                                         Order{Schedule::ItemsDescending, {5, 4, 3, 2, 1, 0}}));

TEST(Schedules, LockstepTakesALargeLaunchInWaves) {
    const auto recording = runScheduled(Schedule::Lockstep, "count", lineOf(600, 100),
                                        {bufferOf("counter", {0}), unsetBuffer("found", 600)});
    const Numbers found = numbersOf(finalBuffer(*recording, "found"));
    for (std::size_t item = 0; item < found.size(); ++item) {
        ASSERT_EQ(found[item], static_cast<std::int64_t>(item / 200));
    }
}

TEST(Schedules, WaitingForAnEarlierGroupEndsOnlyIfThatRunsFirst) {
    const auto wait = [](Schedule schedule) {
        return findingsOf(*runScheduled(schedule, "wait", lineOf(3, 1), {bufferOf("flags", {0, 0, 0})}));
    };
    EXPECT_EQ(wait(Schedule::GroupsAscending), "");
    EXPECT_THAT(wait(Schedule::GroupsDescending), HasSubstr("runaway-loop"));
}

TEST(Schedules, TheUsersChoiceGoesBeforeTheLessonsAndIsRefusedOnALargeLaunch) {
    EXPECT_EQ(numbersOf(runTarget("pitfall/lost-update")->result), (Numbers{1, 1, 1, 1, 0, 1, 1, 1}));
    EXPECT_EQ(numbersOf(runTarget("pitfall/lost-update", {.schedule = Schedule::ItemsAscending})->result),
              (Numbers{1, 3, 1, 6, 0, 3, 1, 1}));

    Settings large{.input = GeneratedInput{.size = 20000}};
    EXPECT_EQ(runTarget("pitfall/lost-update", large)->plan.source.schedule, Schedule::Device);
    large.schedule = Schedule::Lockstep;
    EXPECT_THROW(runTarget("pitfall/lost-update", large), InputError);
}

} // namespace
} // namespace lanescope
