#include "core/recording/narration.h"
#include "tests/support/running.h"

#include <gmock/gmock.h>

#include <random>

namespace lanescope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Rounds with barriers, in each of which a helper adds up a window.
Recording windowRounds(int rounds, int width, std::vector<FoldRule> rules = {}) {
    Plan plan = kernelPlan(R"(
        int window(local int* tile, int width) {
            int sum = 0;
            for (int i = 0; i < width; ++i)
                for (int j = 0; j < width; ++j)
                    sum += tile[(i + j) % 4];
            return sum;
        }
        kernel void k(global int* data, local int* tile, int rounds, int width) {
            int me = get_local_id(0);
            for (int t = 0; t < rounds; ++t) {
                tile[me] = data[me];
                barrier(CLK_LOCAL_MEM_FENCE);
                int total = window(tile, width);
                data[me] = total % 7;
                barrier(CLK_LOCAL_MEM_FENCE);
            }
        })",
                           "k", lineOf(4, 4),
                           {bufferOf("data", {1, 2, 3, 4}), LocalArgument{16}, valueOf(rounds), valueOf(width)});
    plan.folds = std::move(rules);
    return *runPlan(plan);
}

std::vector<std::string> foldCaptionsOf(const Recording& recording, const Timeline& timeline) {
    std::vector<std::string> captions;
    for (const Position stop : timeline.stops()) {
        if (const Fold* fold = timeline.foldAt(stop)) {
            captions.push_back(captionOf(recording, *fold, timeline.stopsIn(*fold)));
        }
    }
    return captions;
}

std::vector<std::string> foldCaptionsOf(const Recording& recording) {
    return foldCaptionsOf(recording, Timeline(recording, false));
}

Position firstFoldOf(const Timeline& timeline) {
    return *std::ranges::find_if(timeline.stops(), [&](Position stop) { return timeline.foldAt(stop) != nullptr; });
}

TEST(Folds, TakeALongLoopWholeAndLeaveAShortOne) {
    EXPECT_THAT(foldCaptionsOf(windowRounds(1, 2)), testing::IsEmpty());
    const Recording recording = windowRounds(1, 3);
    EXPECT_THAT(foldCaptionsOf(recording),
                ElementsAre("For t = 0, i = 0 … 2 and j = 0 … 2, work-items 0–3 each add tile[(i + j) % 4] to sum"));
    EXPECT_EQ(Timeline(recording, false).stops().size() + 8, Timeline(recording, false, true).stops().size());
}

TEST(Folds, NameTheLineThatTheyEndOnIfItIsNotTheirMainOne) {
    const Plan plan = kernelPlan(R"(kernel void k(global int* data) {
            for (int round = 0; round < 12; ++round) {
                int sum = 0;
                for (int i = 0; i < 2; ++i)
                    sum += data[i];
                data[2] = sum;
            }
        })",
                                 "k", lineOf(1, 1), {bufferOf("data", {1, 2, 3})});
    EXPECT_THAT(foldCaptionsOf(*runPlan(plan)), ElementsAre(testing::EndsWith("data[i] to sum; line 6 comes last")));
}

TEST(Folds, KeepTheFirstRoundsOfALongLoopWithBarriers) {
    EXPECT_THAT(foldCaptionsOf(windowRounds(30, 3)),
                ElementsAre(HasSubstr("t = 0,"), HasSubstr("t = 1,"), HasSubstr("t = 2 … 29,")));
}

TEST(Folds, FollowTheExperiment) {
    EXPECT_THAT(foldCaptionsOf(windowRounds(1, 3, {{.loop = "for (int i", .open = true}})), testing::IsEmpty());
    EXPECT_THAT(foldCaptionsOf(windowRounds(1, 2, {{.loop = "j<width", .text = "row {i}, cells {j}"}})),
                ElementsAre("Row 0, cells 0 … 1", "Row 1, cells 0 … 1"));
    EXPECT_THAT(foldCaptionsOf(windowRounds(1, 2, {{.call = "window"}})),
                ElementsAre(testing::StartsWith("In window")));

    const Recording ranged = windowRounds(2, 2, {{.from = "tile[me] =", .to = "data[me] =", .text = "round {t}"}});
    EXPECT_THAT(foldCaptionsOf(ranged), ElementsAre("Round 0", "Round 1"));
    EXPECT_EQ(Timeline(ranged, false).stops().size(), 3);
}

TEST(Folds, AreSteppedIntoOverAndOutOf) {
    const Recording recording = windowRounds(2, 3);
    Timeline timeline(recording, false);
    const std::vector<Position> folded = timeline.stops();
    const Position whole = firstFoldOf(timeline);
    const std::optional<StepIndex> first = timeline.firstStepAt(whole);

    const Position inside = timeline.make(whole, FoldMove::Into);
    EXPECT_EQ(inside.step, first);
    EXPECT_THAT(narrate(recording, inside).caption, testing::StartsWith("With t = 0, i = 0 and j = 0, "));
    EXPECT_EQ(timeline.stops().size(), folded.size() + 8);

    const Position row = timeline.make(inside, FoldMove::Out);
    EXPECT_THAT(foldCaptionsOf(recording, timeline).front(), HasSubstr("i = 0 and j = 0 … 2"));
    const Position nextRow = timeline.make(row, FoldMove::Over);
    EXPECT_THAT(foldCaptionsOf(recording, timeline).at(1), HasSubstr("i = 1 and j = 0 … 2"));
    EXPECT_EQ(timeline.make(nextRow, FoldMove::Out), whole);
    EXPECT_EQ(timeline.stops(), folded);
}

TEST(Folds, StayOpenInAnotherRun) {
    Timeline before(windowRounds(2, 3), false);
    before.make(firstFoldOf(before), FoldMove::Into);
    const Recording wider = windowRounds(2, 4);
    Timeline after(wider, false);
    after.keepChoicesOf(before);
    EXPECT_THAT(foldCaptionsOf(wider, after), ElementsAre(HasSubstr("t = 1,")));
}

TEST(Folds, CoverEveryStepOnceHoweverTheyAreOpenedAndClosed) {
    Recording recording = windowRounds(20, 3, {{.from = "tile[me] =", .to = "int total"}, {.routine = "twice"}});
    for (int copies = 0; copies < 3; ++copies) {
        recording.passes.add(recording.passes.front());
        recording.plan.passes.add(recording.plan.passes.front());
    }
    recording.plan.routineCalls = {{"twice", PassIndex(0), PassIndex(2)}, {"twice", PassIndex(2), PassIndex(4)}};
    const std::vector<Position> all = Timeline(recording, false, true).stops();
    Timeline timeline(recording, false);
    EXPECT_EQ(timeline.stops().size(), 3);
    EXPECT_THAT(foldCaptionsOf(recording, timeline), testing::Each("The routine twice runs, in 2 passes"));

    std::mt19937 dice(1);
    for (int round = 0; round < 200; ++round) {
        const Position from = timeline.stops()[dice() % timeline.stops().size()];
        const Position to = timeline.make(from, dice() % 2 == 0 ? FoldMove::Into : static_cast<FoldMove>(dice() % 3));
        ASSERT_EQ(timeline.stops()[timeline.stopAt(to)], to);
        std::vector<Position> covered;
        for (const Position& stop : timeline.stops()) {
            const Fold* fold = timeline.foldAt(stop);
            std::ranges::copy(fold != nullptr ? timeline.stopsIn(*fold) : std::span(&stop, 1),
                              std::back_inserter(covered));
        }
        ASSERT_EQ(covered, all) << round;
    }
}

} // namespace
} // namespace lanescope
