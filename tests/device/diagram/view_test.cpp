#include "tests/device/diagram/figures.h"
#include "ui/figure/navigator.h"
#include "ui/kit/theme/theme.h"
#include "ui/model/cursor.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QApplication>
#include <QLineEdit>
#include <QTest>
#include <gtest/gtest.h>

namespace lanescope::diagram {
namespace {

/// The card's size in a window of 1280 by 720.
constexpr QSize smallCard(900, 450);

class View : public testing::Test {
protected:
    View() {
        view.resize(smallCard);
        view.show();
    }

    void showSixteen() { cursor.setRecording(sumOfSixteen()); }
    void goToStop(std::size_t stop, double phase = 1) { cursor.setPosition(cursor.timeline().stops().at(stop), phase); }
    [[nodiscard]] const PassLayout& pass() const {
        return dynamic_cast<const RowsLayout&>(view.navigator()->values()).picture().current;
    }
    [[nodiscard]] QRect rectOf(std::size_t row, int column) const {
        return pass().rectOf(RowIndex(row), column).toRect();
    }
    /// Inside a cell, clear of its outline and its text.
    QColor fillOf(std::size_t row, int column) {
        return view.grab().toImage().pixelColor(rectOf(row, column).topRight() + QPoint(-4, 5));
    }

    int pixelsOf(const QColor& colour, const QRect& rect) {
        const QImage image = view.grab(rect).toImage();
        int count = 0;
        for (int pixel = 0; pixel < image.width() * image.height(); ++pixel) {
            count += image.pixelColor(pixel % image.width(), pixel / image.width()) == colour ? 1 : 0;
        }
        return count;
    }

    const Theme theme = Theme::light();
    Cursor cursor;
    DiagramView view{&cursor};
};

TEST_F(View, ColourFollowsRoleAndValuesArriveLast) {
    showSixteen();
    goToStop(3);
    EXPECT_EQ(fillOf(3, 1), theme.written);
    EXPECT_EQ(fillOf(2, 3), theme.readFill);
    EXPECT_EQ(fillOf(3, 2), theme.idleFill);
    EXPECT_EQ(fillOf(4, 0), theme.inset);
    goToStop(3, 0.4);
    EXPECT_EQ(fillOf(3, 1), theme.writtenFill);
}

TEST_F(View, ACellLeadsToTheEventThatWroteIt) {
    showSixteen();
    goToStop(2);
    const std::optional<Hit> hit = view.cellAt(rectOf(2, 10).center());
    ASSERT_TRUE(hit && hit->value().event);
    const Event& write = cursor.recording()->passes.front().trace->events[*hit->value().event];
    EXPECT_EQ(write.group, GroupIndex(1));
    EXPECT_EQ(write.item, ItemIndex(2));
    EXPECT_FALSE(view.cellAt(rectOf(3, 0).center())) << "it is still to come";
}

TEST_F(View, ClickingAnInputCellEditsIt) {
    showSixteen();
    goToStop(2);
    Texts edits;
    QObject::connect(&view, &DiagramView::inputEdited, [&](std::size_t index, const std::string& text) {
        edits.push_back(std::to_string(index) + "=" + text);
    });
    auto* editor = view.findChild<QLineEdit*>();
    QTest::mouseClick(&view, Qt::LeftButton, {}, rectOf(1, 11).center());
    EXPECT_FALSE(editor->isVisible());

    for (const Qt::Key ending : {Qt::Key_Escape, Qt::Key_Return}) {
        QTest::mouseClick(&view, Qt::LeftButton, {}, rectOf(0, 11).center());
        ASSERT_TRUE(editor->isVisible());
        EXPECT_EQ(editor->text().toStdString(), "8");
        QTest::keyClicks(editor, "-42");
        QTest::keyClick(editor, ending);
        EXPECT_FALSE(editor->isVisible());
    }
    EXPECT_EQ(edits, Texts{"11=-42"});
}

TEST_F(View, TheCurrentRowGlidesIntoSight) {
    view.resize(smallCard.width(), 260);
    showSixteen();
    for (std::size_t stop = 0; stop < cursor.timeline().stops().size(); ++stop) {
        goToStop(stop);
        const std::optional<StepIndex> step = cursor.position().step;
        const RowIndex row = step ? pass().figure->actions[*step].row : RowIndex();
        EXPECT_TRUE(QTest::qWaitFor([&] { return view.navigator()->values().plot().contains(rectOf(row.value, 0)); }))
            << stop;
    }
}

// The third block's sum is the value that stands for "not yet", so the last group alone falls back.
TEST_F(View, AStepBeyondTheEdgeIsBroughtIntoSight) {
    cursor.setRecording(runLesson("scan/look-back", TypedInput{"0 0 0 0 0 0 0 0 987654321 0 0 0 1 1 1 1"}, 4));
    const QRectF plot = view.navigator()->values().plot();
    ASSERT_GT(pass().columns.width(), plot.width());
    for (std::size_t stop = 1; stop < cursor.timeline().stops().size(); ++stop) {
        goToStop(stop);
        const std::vector<CellIndex>& writes = pass().figure->actions[cursor.position().step.value()].writes;
        const auto isInSight = [&](CellIndex cell) {
            const double x = pass().junctionOf(pass().figure->cells[cell]).x();
            return x >= plot.left() && x <= plot.right();
        };
        EXPECT_TRUE(writes.empty() || std::ranges::any_of(writes, isInSight)) << stop;
    }
}

TEST_F(View, TheMarkedCellIsKeptInSight) {
    view.resize(smallCard.width(), 260);
    cursor.setRecording(runTarget("reduce/sequential", {{{"group_size", "64"}}, GeneratedInput{.size = 64}}));
    cursor.setPosition(cursor.timeline().stops().back());
    QTest::keyClick(&view, Qt::Key_Return);
    for (int press = 0; press < 70; ++press) {
        QTest::keyClick(&view, Qt::Key_Up);
        QTest::keyClick(&view, Qt::Key_Right);
    }
    EXPECT_TRUE(view.accessibleDescription().startsWith("input[63] = "));
    EXPECT_TRUE(view.navigator()->values().plot().contains(rectOf(0, 63)));
}

TEST_F(View, ZoomLeadsFromAllGroupsToOneThatIsTracedOnDemand) {
    const RunRequest request =
        requestFor("reduce/sequential", {{{"group_size", "256"}}, GeneratedInput{.size = 1 << 16}});
    cursor.setRecording(sharedEngine().run(request));
    QObject::connect(&view, &DiagramView::groupRequested, [&](PassIndex pass, GroupIndex group) {
        cursor.setRecording(sharedEngine().traceGroups(request, *cursor.recording(), pass, group), cursor.position());
    });
    EXPECT_FALSE(pass().columns.legible);
    for (int press = 0; press < 20; ++press) {
        QTest::keyClick(&view, Qt::Key_Minus);
    }
    ASSERT_TRUE(view.navigator()->inOverview());

    const auto& overview = dynamic_cast<const OverviewLayout&>(view.navigator()->shown());
    QTest::mouseClick(&view, Qt::LeftButton, {}, overview.currentMap().tileOf(GroupIndex(200)).center().toPoint());
    ASSERT_FALSE(view.navigator()->inOverview());
    for (int press = 0; press < 20; ++press) {
        QTest::keyClick(&view, Qt::Key_Plus);
    }
    EXPECT_TRUE(pass().columns.legible);
    const std::optional<Hit> hit = view.cellAt(rectOf(0, 1).center());
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->value().index, 200 * 256 + 1);
}

TEST_F(View, AFindingRingsBothRacingAccesses) {
    cursor.setRecording(runKernel("handover", lineOf(8, 8), {bufferOf("data", {1, 2, 3, 4, 5, 6, 7, 8})}));
    ASSERT_EQ(cursor.recording()->findings.size(), 1U);
    cursor.setPosition(cursor.timeline().stops().back());
    const auto ringed = [&](int column) {
        return pixelsOf(theme.problem, rectOf(1, column).adjusted(-5, 8, 0, -8)) > 0;
    };
    EXPECT_FALSE(ringed(6));
    cursor.setFinding(0);
    EXPECT_TRUE(ringed(6));
    EXPECT_FALSE(ringed(2));
}

TEST_F(View, AKernelThatCannotBeTracedShowsItsBuffers) {
    const char* const text = "kernel void k(global int* data) { __asm__(\"\"); data[get_global_id(0)] *= 2; }";
    cursor.setRecording(runPlan(kernelPlan(text, "k", lineOf(2, 2), {bufferOf("data", {3, 4})})));
    ASSERT_TRUE(pass().figure->flow.groups.empty());
    EXPECT_EQ(rowText(*pass().figure, 0), "3 4");
    EXPECT_EQ(rowText(*pass().figure, 1), "6 8");
    EXPECT_EQ(fillOf(1, 1), theme.card);
}

} // namespace
} // namespace lanescope::diagram

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
