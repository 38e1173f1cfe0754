// Stops as they run on a device, and the slides that they make.
#include "core/lecture/step_names.h"
#include "tests/support/running.h"
#include "ui/figure/rows/picture_layout.h"
#include "ui/slides/draw/slide_drawing.h"
#include "ui/slides/export/worksheet.h"

#include <QApplication>
#include <gmock/gmock.h>

#include <algorithm>

namespace lanescope {
namespace {

using Kind = Frame::Kind;

ShownStop shownStopOf(const Stop& stop) {
    return runStop(sharedEngine(), stop, testDevice(), Charts::Shipped, {});
}

QStringList textsIn(const diagram::DisplayList& list) {
    QStringList texts;
    for (const diagram::Layer& layer : list.layers) {
        for (const diagram::Item& item : layer.items) {
            if (const auto* text = std::get_if<diagram::Text>(&item.shape)) {
                texts << text->words;
            }
        }
    }
    return texts;
}

QStringList textsOn(const Slide& slide) {
    return textsIn(drawSlide(slide, SlideLayout(slide, slideSize)));
}

std::vector<Slide> slidesOfKind(const Slides& slides, Kind kind) {
    std::vector<Slide> found;
    for (const Frame& frame : slides.frames()) {
        if (frame.kind == kind) {
            found.push_back(slides.slideOf(frame));
        }
    }
    return found;
}

QStringList linesMarked(const SlideSide& side, CodeLine::Mark mark) {
    QStringList lines;
    for (const CodeLine& line : side.source) {
        if (line.mark == mark && line.number != 0) {
            lines << line.text.trimmed();
        }
    }
    return lines;
}

TEST(ShippedLectures, EveryStopFindsItsStepsAndEveryWordFitsItsSlide) {
    const std::vector<Lecture> lectures = shippedLectures();
    ASSERT_EQ(lectures.size(), 4);
    for (const Lecture& lecture : lectures) {
        for (std::size_t index = 0; index < lecture.stops.size(); ++index) {
            SCOPED_TRACE(lecture.id + ", " + lecture.stops[index].title);
            const Slides slides(runStopOf(sharedEngine(), lecture, index, testDevice(), Charts::Shipped, {}));
            const ShownStop& stop = slides.stop();
            EXPECT_EQ(slidesOfKind(slides, Kind::Question).empty(), !stop.stop.predict);
            const bool isPitfall = !stop.runs.empty() && stop.stop.runs.front().target.starts_with("pitfall/");
            EXPECT_EQ(slidesOfKind(slides, Kind::Finding).empty(), !isPitfall);
            EXPECT_TRUE(!stop.chart || tableOf(stop.chart->chart).size() > 2);
            for (const Frame& frame : slides.frames()) {
                for (const QString& text : textsOn(slides.slideOf(frame))) {
                    EXPECT_FALSE(text.endsWith(u'…')) << text.toStdString();
                }
            }
        }
    }
}

TEST(TallSlides, HoldBothSweepsWithTheirInputAndOutput) {
    const Slides slides(shownStopOf(
        {.runs = {{"scan/blelloch", {.input = TypedInput{"3 1 4 1 5 9 2 6"}}}}, .overlay = CostView::Overlay::None}));
    for (const Slide& slide : slidesOfKind(slides, Kind::Step)) {
        const QRectF area = pictureIn(SlideLayout(slide, slideSize).sides.front().picture);
        const diagram::PictureLayout picture = layOutPicture(slides.scene(0), slide.sides.front().moment, area);
        EXPECT_TRUE(picture.holdsHeight() && picture.holdsWidth());
        EXPECT_EQ(picture.current.top, area.top());
    }
}

TEST(StepNames, EveryStopIsFoundAgainByItsName) {
    const auto recording = runTarget("scan/blelloch");
    for (const bool everyStatement : {false, true}) {
        const Timeline timeline(*recording, everyStatement);
        for (const Position stop : timeline.stops()) {
            Timeline fresh = timeline;
            EXPECT_EQ(stopsNamed(nameOfStop(*recording, stop), *recording, fresh).front(), stop);
            EXPECT_TRUE(fresh.isFoldedLike(timeline));
        }
    }
}

TEST(StepNames, AStatementIsNamedWhateverTheGroupSize) {
    for (const auto& [groupSize, strides] : {std::pair("8", 3), std::pair("4", 2)}) {
        const StepName adding{.statement = "scratch[lid+s]"};
        const Slides slides(shownStopOf({.runs = {{"reduce/sequential", {.parameters = {{"group_size", groupSize}}}}},
                                         .from = adding,
                                         .to = adding}));
        ASSERT_EQ(slides.frames().size(), strides);
        EXPECT_TRUE(slides.slideOf(slides.frames().back()).sides.front().caption.words.startsWith("Stride 1"));
    }
    EXPECT_THROW(shownStopOf({.runs = {{"reduce/sequential"}}, .from = {.statement = "absent"}}), InputError);
    EXPECT_THROW(shownStopOf({.runs = {{"reduce/sequential"}}, .from = {.pass = 2}, .to = {.pass = 1}}), InputError);
}

TEST(SlidesOfARun, APitfallsCarryItsSourceFindingVerdictAndExplanation) {
    const Slides slides(shownStopOf({.runs = {{"pitfall/missing-barrier"}}, .listing = true}));
    const Recording& recording = slides.scene(0).recording();
    const QString opening = textsOn(slidesOfKind(slides, Kind::Listing).at(0)).join(u' ');
    EXPECT_TRUE(opening.contains("Missing barrier") && opening.contains("kernel void reduce"));
    EXPECT_TRUE(opening.contains(QString::fromStdString(slides.stop().runs.front().explanation).left(12)));

    const Slide finding = slidesOfKind(slides, Kind::Finding).at(0);
    EXPECT_THAT(finding.note.toStdString(), testing::EndsWith(recording.findings.at(0).remedy));
    EXPECT_EQ(linesMarked(finding.sides.front(), CodeLine::Mark::Faulty),
              QStringList{"scratch[lid] += scratch[lid + s];"});
    EXPECT_EQ(textsOn(slides.slideOf(slides.frames().back())).filter("✗ 1 finding").size(), 1);
}

TEST(SlidesOfAComparison, MarkTheLinesThatDifferAndAskOnBothSides) {
    const Slides slides(shownStopOf({.runs = {{"reduce/strided"}, {"reduce/sequential"}}, .predict = StepName()}));
    const Slide lines = slidesOfKind(slides, Kind::Listing).at(0);
    EXPECT_EQ(linesMarked(lines.sides.front(), CodeLine::Mark::Differs),
              (QStringList{"for (uint s = 1; s < get_local_size(0); s *= 2) {", "uint i = 2 * s * lid;",
                           "if (i < get_local_size(0))", "scratch[i] = combine(scratch[i], scratch[i + s]);"}));
    const Slide question = slidesOfKind(slides, Kind::Question).at(0);
    for (const SlideSide& side : question.sides) {
        EXPECT_TRUE(side.moment.withheld);
        EXPECT_TRUE(side.caption.words.endsWith(u'?'));
    }
}

TEST(SlidesOfAComparison, StartPassesTogetherAndLeaveNoStepOut) {
    const Slides slides(shownStopOf({.runs = {{"scan/hillis-steele"}, {"scan/blelloch"}}}));
    std::array<std::vector<Position>, 2> seen;
    for (const Frame& frame : slides.frames()) {
        EXPECT_EQ(frame.positions[0].pass, frame.positions[1].pass);
        for (std::size_t side = 0; side < seen.size(); ++side) {
            if (frame.kind == Kind::Step && frame.moves.at(side)) {
                seen.at(side).push_back(frame.positions.at(side));
            }
        }
    }
    EXPECT_NE(seen[0].size(), seen[1].size());
    EXPECT_EQ(seen[0], slides.stop().runs[0].timeline.stops());
    EXPECT_EQ(seen[1], slides.stop().runs[1].timeline.stops());
}

TEST(SlidesOfAComparison, CountAtomicsAndContention) {
    const Slides slides(shownStopOf(
        {.runs = {{"compact/three-pass", {.input = TypedInput{"1 99 2 3 98 4 5 97"}}}, {"compact/atomic"}}}));
    const Slide counts = slides.slideOf(slides.frames().back());
    for (const char* name : {"atomics", "contention"}) {
        const auto row = std::ranges::find(counts.counts, QString(name), &CountRow::name);
        ASSERT_NE(row, counts.counts.end());
        EXPECT_THAT(row->values, testing::ElementsAre(0, 5));
    }
}

TEST(Worksheet, HoldsTheInputAndOnlyItsKeyHoldsTheAnswers) {
    const Deck deck{"",
                    {shownStopOf({.runs = {{"reduce/sequential",
                                            {.input = TypedInput{"101 102 103 104 105 106 107 108 109 110"}}}}})}};
    const QStringList sheet = textsIn(worksheetOf(deck, false).at(0).figure);
    const QStringList key = textsIn(worksheetOf(deck, true).at(0).figure);
    EXPECT_TRUE(sheet.contains("101") && sheet.contains("110"));
    for (const char* answer : {"206", "416", "836", "219", "1055"}) {
        EXPECT_FALSE(sheet.contains(answer)) << answer;
        EXPECT_TRUE(key.contains(answer)) << answer;
    }
}

TEST(Worksheet, BlanksAllThatAPredictedFoldMakes) {
    const Deck deck{"",
                    {shownStopOf({.runs = {{"scan/blelloch",
                                            {.parameters = {{"mode", "exclusive"}},
                                             .input = TypedInput{"101 102 103 104 105 106 107 108"}}}},
                                  .predict = StepName{.statement = "combine(scratch[i], left)"}})}};
    const QStringList sheet = textsIn(worksheetOf(deck, false).at(0).figure);
    const QStringList key = textsIn(worksheetOf(deck, true).at(0).figure);
    EXPECT_TRUE(sheet.contains("836"));
    // Each of the three levels hands a 0 to the left in its first step, and the output starts with one.
    EXPECT_EQ(key.count("0") - sheet.count("0"), 4);
}

} // namespace
} // namespace lanescope

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
