#include "core/base/files.h"
#include "tests/support/devices.h"
#include "tests/window/window_test.h"
#include "ui/pages/compare/compare_page.h"
#include "ui/pages/compare/difference_marks.h"
#include "ui/panels/buffers/buffer_grid.h"
#include <QCoreApplication>

namespace lanescope {
namespace {

class Comparing : public WindowTest {
protected:
    [[nodiscard]] Comparison& comparison() const { return window().findChild<ComparePage*>()->comparison(); }
    [[nodiscard]] Cursor& second() const { return comparison().secondSession().cursor; }
    static std::size_t stopOf(const Cursor& side) { return side.timeline().stopAt(side.position()); }

    void settleBoth() {
        settle();
        waitUntil([this] { return comparison().isComplete(); });
        QCoreApplication::processEvents();
    }

    [[nodiscard]] QStringList both(const QString& name) const {
        QStringList texts;
        for (const QWidget* label : all(name)) {
            texts << label->property("text").toString();
        }
        return texts;
    }
};

TEST_F(Comparing, TwoLessonsShareTheInputStepTogetherAndShowTheirCountsAndTimes) {
    start({.target = "scan/hillis-steele",
           .settings = {.parameters = {{"group_size", "8"}}, .input = TypedInput{"3 1 4 1 5 9 2 6"}}});
    press(Qt::Key_F6);
    settleBoth();
    click("comparedWith");
    type("scan/sklansky");
    press(Qt::Key_Return);
    settleBoth();
    EXPECT_EQ(second().recording()->result, recording().result);
    EXPECT_TRUE(textOf("comparisonSummary").startsWith("Same input, same result"));
    // n log n - n + 1 with n = 8, against (n / 2) log n with n = 16: Sklansky's work-items take two cells each.
    EXPECT_EQ(both("work"), (QStringList{"17", "32"}));
    EXPECT_EQ(both("span"), (QStringList{"3", "4"}));
    waitUntil([this] { return both("device time").filter("s").size() == 2; });

    press(Qt::Key_PageDown);
    press(Qt::Key_PageDown);
    EXPECT_EQ(stopOf(cursor()), 2);
    EXPECT_EQ(stopOf(second()), 2);
    press(Qt::Key_End);
    for (const Cursor* side : {&cursor(), &second()}) {
        EXPECT_EQ(side->position(), side->timeline().stops().back());
    }

    choose("parameter:op", "max");
    settleBoth();
    EXPECT_EQ(second().recording()->result, recording().result);
    EXPECT_EQ(result().back(), 9);

    press(Qt::Key_F5);
    EXPECT_TRUE(window().isFullScreen());
    press(Qt::Key_Home);
    // Past the lines that differ, and the start.
    press(Qt::Key_PageDown);
    press(Qt::Key_PageDown);
    EXPECT_EQ(stopOf(second()), 1);
    press(Qt::Key_Escape);
    click("stopComparing");
    waitUntil([this] { return all("comparison").isEmpty(); });
    press(Qt::Key_Right);
    EXPECT_EQ(stopOf(cursor()), 2);
}

TEST_F(Comparing, TheTransportKeepsPassesTogetherBothWays) {
    start({.target = "scan/hillis-steele"});
    press(Qt::Key_F6);
    settleBoth();
    comparison().secondSession().choices.open("scan/blelloch");
    waitUntil([this] { return comparison().isComplete() && second().recording()->plan.title == "Blelloch"; });
    settleBoth();
    std::vector<std::array<std::size_t, 2>> seen{{0, 0}};
    while (find("Next step")->isEnabled()) {
        press(Qt::Key_PageDown);
        EXPECT_EQ(cursor().position().pass, second().position().pass);
        ASSERT_LE(stopOf(cursor()) - seen.back()[0], 1);
        ASSERT_LE(stopOf(second()) - seen.back()[1], 1);
        ASSERT_NE(seen.back(), (std::array{stopOf(cursor()), stopOf(second())}));
        seen.push_back({stopOf(cursor()), stopOf(second())});
    }
    EXPECT_EQ(cursor().position(), cursor().timeline().stops().back());
    for (; !seen.empty(); seen.pop_back()) {
        EXPECT_EQ(seen.back(), (std::array{stopOf(cursor()), stopOf(second())}));
        press(Qt::Key_PageUp);
    }
    click("differingLines");
    EXPECT_TRUE(find("linesThatDiffer")->accessibleDescription().contains("lines differ"));
}

TEST_F(Comparing, ALessonThatRefusesTheInputSaysSoOnItsSide) {
    start({.target = "reduce/global", .settings = {.input = GeneratedInput{.size = 20000}}});
    press(Qt::Key_F6);
    waitUntil([this] { return comparison().secondSession().runs.failure().has_value(); });
    EXPECT_EQ(textOf("sideMessage").toStdString(), comparison().secondSession().runs.failure()->message);
    press(Qt::Key_Right);
    EXPECT_EQ(stopOf(cursor()), 1);
}

TEST_F(Comparing, TheSecondSideFollowsChoicesThatFailOnTheFirst) {
    start();
    press(Qt::Key_F6, Qt::ShiftModifier);
    settleBoth();
    session().choices.setInput(TypedInput{"one"});
    settle();
    waitUntil([this] { return comparison().secondSession().runs.isIdle(); });
    EXPECT_EQ(second().recording(), nullptr);
    EXPECT_EQ(both("sideMessage"), QStringList(2, QString::fromStdString(session().runs.failure().value().message)));
}

TEST_F(Comparing, TwoDevicesHaveExactlyTheirDifferingCellsMarked) {
    requireSecondDevice();
    const std::filesystem::path kernel = folder().path() / "which.cl";
    writeFile(kernel, "kernel void which(global int* out) {\n"
                      "  int i = get_global_id(0);\n"
                      "  out[i] = i == 2 ? __OPENCL_VERSION__ : i;\n"
                      "}\n");
    start({.target = kernel});
    press(Qt::Key_F6, Qt::ShiftModifier);
    settleBoth();
    ASSERT_NE(second().recording()->device.openClVersion, recording().device.openClVersion);
    press(Qt::Key_End);
    for (QWidget* marks : all("differenceMarks")) {
        EXPECT_EQ(static_cast<DifferenceMarks*>(marks)->cellsOf({}).size(), 1);
    }
    EXPECT_TRUE(textOf("comparisonSummary").contains("1 traced cell differs"));
    EXPECT_EQ(static_cast<BufferGrid*>(find("differingBuffers"))->markedIndex(), 2);

    press(Qt::Key_F5);
    EXPECT_EQ(static_cast<DifferenceMarks*>(find("differenceMarks"))->cellsOf({}).size(), 1);
    press(Qt::Key_Escape);

    chooseLesson("reduce/sequential");
    settleBoth();
    EXPECT_TRUE(textOf("comparisonSummary").contains("no traced cell differs"));
    EXPECT_TRUE(all("differingBuffers").isEmpty());
}

} // namespace
} // namespace lanescope
