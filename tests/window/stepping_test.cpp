#include "tests/window/window_test.h"
#include "ui/figure/scene.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/panels/source/listing.h"

#include <QApplication>
#include <QComboBox>
#include <QTableView>
#include <QTest>

namespace lanescope {
namespace {

class Stepping : public WindowTest {
protected:
    [[nodiscard]] std::size_t stop() const { return cursor().timeline().stopAt(cursor().position()); }
    [[nodiscard]] bool isPlaying() const { return find("play")->accessibleName() == "Pause"; }
};

TEST_F(Stepping, OpensOnAVerifiedReductionWithNothingInTheWay) {
    start();
    EXPECT_EQ(session().choices.experiment()->id, "reduce/sequential");
    EXPECT_TRUE(textOf("verdict").startsWith("✓")) << textOf("verdict").toStdString();
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    EXPECT_EQ(stop(), 0);
    EXPECT_EQ(window().size(), QSize(1280, 720));
    EXPECT_FALSE(find("Previous step")->isEnabled());
}

TEST_F(Stepping, TakesALoopWholeAndOpensItAgain) {
    startRecorded();
    const std::size_t stops = cursor().timeline().stops().size();
    EXPECT_FALSE(find("Step into")->isEnabled());
    press(Qt::Key_Right);
    const Position before = cursor().position();
    press(Qt::Key_O);
    ASSERT_NE(cursor().timeline().foldAt(cursor().position()), nullptr);
    EXPECT_EQ(cursor().timeline().stops().size(), stops - 2);
    const Position whole = cursor().position();

    click("Step into");
    EXPECT_EQ(cursor().timeline().stops().size(), stops);
    EXPECT_EQ(cursor().timeline().move(cursor().position(), Stride::Statement, Direction::Backward), before);
    press(Qt::Key_U);
    EXPECT_EQ(cursor().position(), whole);
    cursor().showStep(whole);
    EXPECT_EQ(cursor().timeline().stops().size(), stops);
}

TEST_F(Stepping, KeysAndButtonsStepBothWaysByStatementBarrierAndPass) {
    startRecorded();
    press(Qt::Key_Right);
    press(Qt::Key_PageDown);
    click("Next step");
    EXPECT_EQ(stop(), 3);
    press(Qt::Key_Left);
    press(Qt::Key_PageUp);
    EXPECT_EQ(stop(), 1);

    press(Qt::Key_Right, Qt::ShiftModifier);
    ASSERT_NE(cursor().step(), nullptr);
    EXPECT_EQ(cursor().step()->kind, Step::Kind::Barrier);
    const Position firstBarrier = cursor().position();
    click("Next barrier");
    EXPECT_GT(cursor().position(), firstBarrier);
    click("Previous barrier");
    EXPECT_EQ(cursor().position(), firstBarrier);

    press(Qt::Key_Right, Qt::ControlModifier);
    EXPECT_EQ(cursor().position(), (Position{PassIndex(1), {}}));
    click("Previous pass");
    EXPECT_EQ(stop(), 0);
    press(Qt::Key_End);
    EXPECT_EQ(cursor().position(), cursor().timeline().stops().back());

    const std::size_t folded = cursor().timeline().stops().size();
    click("everyStatement");
    EXPECT_GT(cursor().timeline().stops().size(), folded);
}

TEST_F(Stepping, KeysStepWhereverTheFocusIsExceptWhileTyping) {
    startRecorded();
    for (const char* name : {"bufferGrid", "listing", "tabs"}) {
        click(find(name), QPoint(30, 28));
        press(Qt::Key_Right);
    }
    EXPECT_EQ(stop(), 3);

    fill("goToIndex", "12");
    press(Qt::Key_Left);
    type(" ");
    EXPECT_EQ(textOf("goToIndex"), "1 2");
    EXPECT_EQ(stop(), 3);
    EXPECT_FALSE(isPlaying());

    click("explanation");
    press(Qt::Key_Left);
    EXPECT_EQ(stop(), 2);
}

TEST_F(Stepping, SpacePlaysToTheEndAndAPausedFrameComesToRest) {
    startRecorded();
    press(Qt::Key_Space);
    EXPECT_TRUE(isPlaying());
    press(Qt::Key_Space);
    EXPECT_FALSE(isPlaying());
    waitUntil([this] { return cursor().phase() == 1; });
    EXPECT_GE(stop(), 1);

    click("speed");
    chooseFromMenu("8×");
    click("play");
    waitUntil([this] { return !isPlaying(); });
    EXPECT_EQ(cursor().position(), cursor().timeline().stops().back());
}

TEST_F(Stepping, EveryStatementLeavesNoValueInMidAirAndAComparisonSharesIt) {
    start();
    press(Qt::Key_Right);
    click("everyStatement");
    EXPECT_EQ(cursor().phase(), 1);

    press(Qt::Key_F6);
    EXPECT_TRUE(find("everyStatement")->property("checked").toBool());
    click("everyStatement");
    press(Qt::Key_Escape);
    EXPECT_FALSE(cursor().everyStatement());
    EXPECT_FALSE(find("everyStatement")->property("checked").toBool());
}

TEST_F(Stepping, TheScrubberAndTheChartGoToAPass) {
    startRecorded();
    QWidget* scrubber = find("scrubber");
    click(scrubber, QPoint(scrubber->width() - 5, scrubber->height() - 8));
    EXPECT_EQ(cursor().position(), cursor().timeline().stops().back());
    click(scrubber, QPoint(20, 5));
    EXPECT_EQ(stop(), 0);

    // From the top: upload, pass 1, pass 2, launch gaps, read back.
    QWidget* plot = find("timingPlot");
    click(plot, QPoint(plot->width() / 2, plot->height() / 10));
    EXPECT_EQ(stop(), 0);
    click(plot, QPoint(plot->width() / 2, plot->height() / 2));
    EXPECT_EQ(cursor().position(), (Position{PassIndex(1), {}}));
}

TEST_F(Stepping, VariablesAndTheGridShowOneGroup) {
    start({.target = "matrix/tiled"});
    press(Qt::Key_Right);
    press(Qt::Key_2, Qt::AltModifier);
    auto* diagram = window().findChild<DiagramView*>();
    auto* choice = qobject_cast<QComboBox*>(find("group"));
    diagram->pickGroup(PassIndex(), GroupIndex(2));
    EXPECT_EQ(choice->currentText(), "work-group (0, 1)");
    QTest::keyClick(choice, Qt::Key_Up);
    EXPECT_EQ(diagram->scene()->focusOf(diagram->moment()).group, GroupIndex(1));
}

TEST_F(Stepping, SourceAndVariablesFollowTheStep) {
    startRecorded();
    press(Qt::Key_2, Qt::AltModifier);
    for (int step = 0; step < 3; ++step) {
        press(Qt::Key_Right);
    }
    const Statement& statement = recording().program->statements[cursor().step()->statement];
    EXPECT_EQ(dynamic_cast<Listing*>(find("listing"))->current().first, statement.location.line);
    EXPECT_TRUE(textOf("loopVariables").endsWith(" = 2")) << textOf("loopVariables").toStdString();

    const QAbstractItemModel* table = qobject_cast<QTableView*>(find("variables"))->model();
    QStringList ofLastItem;
    for (int row = 0; row < table->rowCount(); ++row) {
        ofLastItem << table->headerData(row, Qt::Vertical).toString() + " = " + table->index(row, 7).data().toString();
    }
    EXPECT_EQ(table->columnCount(), 8);
    EXPECT_TRUE(ofLastItem.contains("lid = 7")) << ofLastItem.join(", ").toStdString();
}

} // namespace
} // namespace lanescope
