#include "core/recording/narration.h"
#include "tests/support/running.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

using testing::ElementsAre;

Plan treeSum(std::size_t groupSize) {
    return kernelPlan(R"(
        kernel void sum(global int* in, global int* out, local int* part) {
            int me = get_local_id(0);
            local int* mine = part + me;
            part[me] = in[me];
            for (int s = get_local_size(0) / 2; s > 0; s /= 2) {
                barrier(CLK_LOCAL_MEM_FENCE);
                if (me < s)
                    part[me] += 2 * part[me + s];
            }
            if (me == 0)
                atomic_add(out, *mine);
        })",
                      "sum", lineOf(groupSize, groupSize),
                      {bufferOf("in", Numbers(groupSize, 1)), bufferOf("out", {0}), LocalArgument{4 * groupSize}});
}

std::vector<std::string> captionsOf(const Recording& recording) {
    const Timeline timeline(recording, false);
    std::vector<std::string> captions;
    for (const Position position : timeline.stops()) {
        captions.push_back(narrate(recording, position).caption);
    }
    return captions;
}

TEST(Narration, TellsAnyKernelInItsOwnNames) {
    EXPECT_THAT(captionsOf(*runPlan(treeSum(4))),
                ElementsAre("Kernel sum starts on 1 work-group of 4 work-items",
                            "Work-items 0–3 each copy in[me] to part[me]",
                            "With s = 2, work-items 0–1 each add 2 * part[me + s] to part[me]",
                            "With s = 1, work-item 0 adds 2 * part[me + s] to part[me]",
                            "Work-item 0 applies atomic_add to out"));
}

TEST(Narration, NamesTheOperandsOfEveryWorkItem) {
    const Plan plan = kernelPlan(R"(
        kernel void k(global int* in, global int* out) {
            int i = get_global_id(0);
            out[i] = i ? in[i] - in[i - 1] : in[0];
        })",
                                 "k", lineOf(4, 4), {bufferOf("in", {1, 2, 4, 8}), unsetBuffer("out", 4)});
    EXPECT_EQ(captionsOf(*runPlan(plan)).back(), "Work-items 0–3 each compute out[i] from in[0], in[i] and in[i - 1]");
}

TEST(Narration, CallsOnlyAnUnchangedValueACopy) {
    const Plan plan = kernelPlan(R"(
        kernel void k(global int* in, global int* out) {
            int i = get_global_id(0);
            float wide = convert_float(in[i]);
            out[i] = convert_int_sat(wide / 1.0f);
            char narrow = in[i];
            int2 pair = (int2)(in[i], in[i] / 9);
        })",
                                 "k", lineOf(2, 2), {bufferOf("in", {1, 300}), unsetBuffer("out", 2)});
    EXPECT_THAT(captionsOf(*runPlan(plan)), ElementsAre(testing::_, "Work-items 0–1 each copy in[i] to wide",
                                                        "Work-items 0–1 each compute out[i] from wide",
                                                        "Work-items 0–1 each compute narrow from in[i]",
                                                        "Work-items 0–1 each compute pair from in[i]"));
}

TEST(Narration, PrefersTheExperimentsCaption) {
    Plan plan = treeSum(4);
    plan.words["noun"] = "sum";
    plan.captions = {
        {.statement = "part[me]", .text = "the {noun} begins in cells {me}"},
        {.statement = "part[me + s]", .text = "{items} {reaches|reach} {s} {s:place|places}", .row = "by {s}"}};
    const auto recording = runPlan(plan);
    EXPECT_THAT(captionsOf(*recording),
                ElementsAre(testing::_, "The sum begins in cells 0–3", "Work-items 0–1 reach 2 places",
                            "Work-item 0 reaches 1 place", testing::_));
    const Narration narration = narrate(*recording, Timeline(*recording, false).stops().at(2));
    EXPECT_EQ(std::tuple(narration.row, narration.activeItems, narration.groupSize), std::tuple("by 2", 2, 4));
}

TEST(Narration, GivesTheVariablesAtAStep) {
    const auto recording = runPlan(treeSum(4));
    std::map<std::string, std::vector<std::string>> values;
    for (const VariableValues& variable : variablesAt(*recording, Timeline(*recording, false).stops().at(3), {})) {
        values[recording->program->objects[variable.variable].name + (variable.countsLoop ? " counts" : "")] =
            variable.values;
    }
    EXPECT_THAT(values["me"], ElementsAre("0", "1", "2", "3"));
    EXPECT_THAT(values["s counts"], ElementsAre("1", "1", "1", "1"));
    EXPECT_THAT(values["mine"], ElementsAre("&part[0]", "&part[1]", "&part[2]", "&part[3]"));
}

TEST(Timeline, MovesByStatementBarrierAndPass) {
    const auto recording = runTarget("reduce/sequential");
    const Timeline timeline(*recording, false);
    const std::vector<Position>& stops = timeline.stops();
    ASSERT_EQ(stops.size(), 12U);
    EXPECT_GT(Timeline(*recording, true).stops().size(), 2 * stops.size());

    const Position barrier = timeline.move(stops[1], Stride::Barrier, Direction::Forward);
    EXPECT_EQ(recording->passes.at(0).trace->steps[barrier.step.value()].kind, Step::Kind::Barrier);
    EXPECT_EQ(timeline.stopAt(barrier), 1U);
    EXPECT_EQ(timeline.move(barrier, Stride::Statement, Direction::Forward), stops[2]);
    EXPECT_EQ(timeline.move(stops[2], Stride::Barrier, Direction::Backward), barrier);
    EXPECT_EQ(timeline.move(stops[2], Stride::Pass, Direction::Forward), stops[6]);
    EXPECT_EQ(timeline.move(stops[6], Stride::Pass, Direction::Forward), stops.back());
    EXPECT_EQ(timeline.move(stops[8], Stride::Pass, Direction::Backward), stops[6]);
    EXPECT_EQ(timeline.move(stops[6], Stride::Pass, Direction::Backward), stops.front());
    for (const Stride stride : {Stride::Statement, Stride::Barrier, Stride::Pass}) {
        EXPECT_EQ(timeline.move(stops.front(), stride, Direction::Backward), stops.front());
        EXPECT_EQ(timeline.move(stops.back(), stride, Direction::Forward), stops.back());
    }
}

TEST(Timeline, FindsTheSamePlaceInAnotherRun) {
    const auto small = runPlan(treeSum(4));
    const auto large = runPlan(treeSum(8));
    const std::vector<Position> smallStops = Timeline(*small, false).stops();
    const std::vector<Position> largeStops = Timeline(*large, false).stops();
    EXPECT_EQ(matchingPosition(*small, smallStops.at(3), *large), largeStops.at(3));
    EXPECT_EQ(matchingPosition(*small, smallStops.back(), *large), largeStops.back());
    EXPECT_EQ(matchingPosition(*large, largeStops.at(4), *small), smallStops.at(3));
}

} // namespace
} // namespace lanescope
