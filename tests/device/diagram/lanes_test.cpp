// Who does the work, in which turn, and the frames that a lesson's point rests on.
#include "core/lecture/step_names.h"
#include "tests/device/diagram/figures.h"
#include "ui/figure/display/painting.h"
#include "ui/figure/navigator.h"
#include "ui/figure/page.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace lanescope::diagram {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

/// A lesson at its defaults, at one step, in the card of a window of 1280 by 720.
struct LessonFrame {
    LessonFrame(const std::string& id, std::uint64_t step, bool withheld = false)
        : scene(runTarget(id)),
          timeline(scene.recording(), false), moment{.position = positionOfStep(timeline, step),
                                                     .cost = costViewOf(scene.recording().plan.staging),
                                                     .withheld = withheld,
                                                     .firstStep = timeline.firstStepAt(positionOfStep(timeline, step))},
          navigator(scene, moment, page.picture), list(page.draw({}, &navigator.shown())) {}

    /// From the back to the front.
    [[nodiscard]] Texts textsAt(double phase, const QRectF& within = {0, 0, 1e4, 1e4}) const {
        Texts texts;
        for (const Layer& layer : list.layers) {
            for (const Item& item : layer.items) {
                const Pose pose = poseAt(list.motions.at(item.motion), phase);
                const auto* text = std::get_if<Text>(&item.shape);
                if (text != nullptr && pose.opacity > 0 && within.contains(text->origin + pose.offset)) {
                    texts.push_back(text->words.toStdString());
                }
            }
        }
        return texts;
    }

    [[nodiscard]] const PassLayout& rows() const {
        return dynamic_cast<const RowsLayout&>(navigator.values()).picture().current;
    }

    /// Of the cell that the step writes at an index, without the corner that has its badge.
    [[nodiscard]] QRectF written(std::int64_t index) const {
        const Figure& figure = *rows().figure;
        const RowIndex row = figure.actions[moment.position.step.value()].row;
        const auto cell = std::ranges::find_if(figure.cells, [&](const Cell& each) {
            const Value& value = figure.flow.values[each.value];
            return each.row == row && !each.parked && value.isWritten() && value.index == index;
        });
        return cell == figure.cells.end() ? QRectF() : rows().rectOf(row, cell->column).adjusted(6, 8, 0, 0);
    }

    Page page{{864, 420}, 1};
    Scene scene;
    Timeline timeline;
    Moment moment;
    Navigator navigator;
    DisplayList list;
};

TEST(Lanes, ACellNamesItsWorkItemAndTheStripItsDivergentWarps) {
    const LessonFrame spread("reduce/interleaved", 2);
    const LessonFrame packed("reduce/strided", 2);
    const auto badgeOf = [](const LessonFrame& frame) {
        return frame.textsAt(1, {frame.written(4).topLeft() - QPointF(14, 14), QSizeF(12, 12)});
    };
    EXPECT_EQ(badgeOf(spread), Texts{"4"});
    EXPECT_EQ(badgeOf(packed), Texts{"2"});
    EXPECT_THAT(spread.textsAt(1), testing::IsSupersetOf({"warp 0: divergent", "warp 1: divergent", "in warps of 4"}));
    EXPECT_THAT(packed.textsAt(1), testing::IsSupersetOf({"warp 0: 2 turns", "warp 1: idle"}));
}

TEST(Lanes, WordsOfOneBankArriveInTurn) {
    const LessonFrame frame("reduce/strided", 2);
    EXPECT_THAT(frame.textsAt(0.5, frame.written(0)), Contains("4"));
    EXPECT_THAT(frame.textsAt(0.5, frame.written(4)), Not(Contains("14")));
    EXPECT_THAT(frame.textsAt(1, frame.written(4)), Contains("14"));
}

TEST(Lanes, TheGridHasTheStripAndItsConflictsTakeTurns) {
    const LessonFrame frame("transpose/tiled", 2);
    ASSERT_EQ(frame.navigator.values().kind(), Picture::Grid);
    EXPECT_THAT(frame.textsAt(1), testing::IsSupersetOf({"warp 0: 2 turns", "warp 1: 2 turns"}));
    std::set<double> arrivals;
    for (const Motion& motion : frame.list.motions) {
        if (!motion.route.isEmpty()) {
            arrivals.insert(motion.arrives);
        }
    }
    EXPECT_THAT(arrivals, testing::ElementsAre(arrivalPhase / 2, (1 + arrivalPhase) / 2));
}

TEST(Lanes, ABinCountsUpAsItsAtomicsTakeTurns) {
    const LessonFrame frame("histogram/global", 1);
    for (int turn = 0; turn < 6; ++turn) {
        EXPECT_EQ(frame.textsAt((turn + 0.3) / 6, frame.written(3)), Texts{std::to_string(turn)});
    }
    EXPECT_EQ(frame.textsAt(1, frame.written(3)), Texts{"6"});
    EXPECT_THAT(frame.textsAt(1), Contains(HasSubstr("×6")));
}

TEST(Frames, AllBinsAreThereFromTheStart) {
    const LessonFrame frame("histogram/local", 0);
    const RowIndex bins(frame.rows().figure->rows.size() - 1);
    const QRectF row = frame.rows().rectOf(bins, 0).united(frame.rows().rectOf(bins, 15));
    EXPECT_EQ(frame.textsAt(1, row), Texts(8, "0"));
}

TEST(Frames, ALevelOfTheDownSweepIsOnePressWithBothSweepsInSight) {
    const LessonFrame frame("scan/blelloch", 9);
    EXPECT_THAT(headingOf(frame.scene, frame.timeline, frame.moment).caption.toStdString(),
                HasSubstr("Down-sweep, stride 1"));
    EXPECT_EQ(frame.textsAt(0, frame.written(0)), Texts());
    EXPECT_EQ(frame.textsAt(1, frame.written(0)), Texts{"0"});
    EXPECT_EQ(frame.textsAt(1, frame.written(1)), Texts{"3"});
    const Figure& figure = *frame.rows().figure;
    for (RowIndex row = figure.firstFramedRow; row < figure.endFramedRow; ++row) {
        EXPECT_TRUE(frame.navigator.values().plot().contains(frame.rows().rectOf(row, 0))) << row.value;
    }
}

TEST(Frames, APrivateValueToPredictIsAQuestion) {
    const LessonFrame frame("pitfall/in-place-scan-fixed", 2, true);
    EXPECT_THAT(frame.textsAt(0), Contains("?"));
}

TEST(Stages, RadixSortShowsItsKeysInBinaryAfterEachBit) {
    const LessonFrame frame("compact/radix-sort", 2);
    ASSERT_EQ(frame.navigator.values().kind(), Picture::Stages);
    EXPECT_EQ(frame.timeline.stops().size(), 4U);
    EXPECT_THAT(headingOf(frame.scene, frame.timeline, frame.moment).caption.toStdString(), HasSubstr("on bit 1:"));
    const std::span<const Stage> stages = frame.scene.stages();
    ASSERT_EQ(stages.size(), 4U);
    // The keys 5 2 7 0 3 6 1 4 6 3 0 5 2 7 4 1: the even ones go first.
    std::vector<std::int64_t> sources;
    for (const StagedValue& element : stages[1].elements) {
        sources.insert(sources.end(), element.sources.begin(), element.sources.end());
    }
    EXPECT_THAT(sources, testing::ElementsAre(1, 3, 5, 7, 8, 10, 12, 14, 0, 2, 4, 6, 9, 11, 13, 15));
    EXPECT_THAT(frame.textsAt(1), testing::IsSupersetOf({"after bit 1", "101", "010"}));
}

} // namespace
} // namespace lanescope::diagram
