#include "core/base/files.h"
#include "tests/window/window_test.h"
#include "ui/model/own_files.h"
#include "ui/pages/present/presentation.h"
#include "ui/window/teaching_commands.h"

#include <QTest>

namespace lanescope {
namespace {

class Lecturing : public WindowTest {
protected:
    [[nodiscard]] const Slide& slide() const { return static_cast<Presentation*>(find("presentation"))->slide(); }
    [[nodiscard]] Lectern& lectern() const {
        return static_cast<TeachingCommands*>(window().findChild<QObject*>("teaching"))->lectern();
    }

    /// Waits until its stops have run, as they would have while the first is talked about.
    void give(const std::string& stops) {
        openWindow({.target = folder().write("talk.toml", "format = 1\n[[stop]]\ntitle = 'Welcome'\n" + stops)});
        waitUntil([this] { return lectern().lecture() && lectern().shown(lectern().lecture()->stops.size() - 1); });
    }
};

TEST_F(Lecturing, AClickerAloneGivesItAndEachStopIsThereAtOnce) {
    give("[[stop]]\nrun = 'reduce/sequential'\nvalues = [1, 2, 3]\nfrom = 2\nto = 3\npredict = 3\nnote = 'Fold'\n"
         "[[stop]]\nrun = 'reduce/strided'\ncompare = 'reduce/sequential'\nto = 0\noverlay = 'atomics'\n"
         "[[stop]]\nrun = 'reduce/sequential'\nfrom = 99\n"
         "[[stop]]\ntitle = 'Goodbye'\n");
    using enum Frame::Kind;
    const std::vector<std::pair<Frame::Kind, QString>> frames{{Words, "1 / 5"},
                                                              {Frame::Kind::Step, "2 / 5"},
                                                              {Question, "2 / 5"},
                                                              {Frame::Kind::Step, "2 / 5"},
                                                              {Frame::Kind::Listing, "3 / 5"},
                                                              {Frame::Kind::Step, "3 / 5"},
                                                              {Counts, "3 / 5"},
                                                              {Words, "4 / 5"},
                                                              {Words, "5 / 5"},
                                                              {Words, "5 / 5"}};
    for (const auto& [kind, place] : frames) {
        EXPECT_EQ(slide().kind, kind);
        EXPECT_EQ(slide().place, place);
        if (place == "2 / 5") {
            EXPECT_EQ(result(), std::vector{6.0});
            EXPECT_EQ(slide().note, "Fold");
        } else if (place == "3 / 5") {
            EXPECT_EQ(cursor().costView().overlay, CostOverlay::Atomics);
        } else if (place == "4 / 5") {
            EXPECT_TRUE(slide().note.contains("There is no step 99"));
        }
        press(Qt::Key_PageDown);
    }
    for (int presses = 0; presses < 5; ++presses) {
        press(Qt::Key_PageUp);
    }
    EXPECT_EQ(slide().place, "2 / 5");
    EXPECT_EQ(cursor().timeline().stopAt(cursor().position()), 3);

    press(Qt::Key_Escape);
    EXPECT_TRUE(textOf("lecturePlace").contains("stop 2 of 5"));
    press(Qt::Key_Left);
    press(Qt::Key_F5);
    EXPECT_EQ(slide().note, "Fold");
    EXPECT_EQ(cursor().timeline().stopAt(cursor().position()), 2);
}

TEST_F(Lecturing, AfterAnotherKernelItGoesOnWithTheNextStop) {
    give("[[stop]]\ntitle = 'Goodbye'\n");
    press(Qt::Key_K, Qt::ControlModifier);
    std::ignore = find("lessonSearch");
    type("reduce/strided");
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(slide().title, "Strided index");
    window().activateWindow();
    press(Qt::Key_End);
    press(Qt::Key_PageDown);
    EXPECT_EQ(slide().title, "Goodbye");
}

TEST_F(Lecturing, AStopIsEditedInTheLanguageThatItRanIn) {
    start();
    session().choices.setLessonsInCuda(true);
    settle();
    session().choices.open(folder().write("talk.toml", "format = 1\n[[stop]]\nrun = 'reduce/strided'\n"));
    waitUntil([this] { return cursor().recording() && recording().plan.source.files.back().name == "strided.cl"; });
    EXPECT_EQ(session().choices.experiment().value().sources.back().name, "strided.cl");
}

TEST_F(Lecturing, OneIsBuiltFromViewsAndBringsThemBack) {
    start({.target = "reduce/sequential", .settings = {.input = TypedInput{"5 6 7"}}});
    press(Qt::Key_Right);
    press(Qt::Key_Right);
    const Position added = cursor().position();
    cursor().setCostView({{8, 16}, CostOverlay::Sectors});
    const std::filesystem::path file = folder().path() / "mine.toml";
    press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
    chooseFile(file);
    press(Qt::Key_Right);
    click("editLecture");
    click("toHere");
    QTest::keyClicks(find("stopTitle"), "Two steps");
    click("closeLectureEditor");
    chooseLesson("reduce/strided");
    click("addView");

    const Lecture saved = openLecture(file);
    ASSERT_EQ(saved.stops.size(), 2);
    EXPECT_EQ(saved.stops[1].runs.at(0).target, "reduce/strided");
    EXPECT_EQ(ownPlaces().recent.at(0), file);
    chooseLesson("mine lecture");
    waitUntil([this] { return slide().title == "Two steps" && !slide().sides.empty(); });
    EXPECT_EQ(result(), std::vector{18.0});
    EXPECT_EQ(cursor().position(), added);
    EXPECT_TRUE((cursor().costView() == CostView{{8, 16}, CostOverlay::Sectors}));
    EXPECT_EQ(lectern().shown(0)->last, cursor().timeline().move(added, Stride::Statement, Direction::Forward));
}

} // namespace
} // namespace lanescope
