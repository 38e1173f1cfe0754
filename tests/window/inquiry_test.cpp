#include "tests/window/window_test.h"
#include "ui/figure/navigator.h"
#include "ui/figure/rows/rows_layout.h"
#include "ui/panels/buffers/buffer_grid.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/panels/source/listing.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QTableView>
#include <QTest>

namespace lanescope {
namespace {

class Inquiries : public WindowTest {
protected:
    [[nodiscard]] DiagramView& view() const { return *window().findChild<DiagramView*>(); }

    /// Rows count from the top of the current pass, or from its bottom if negative.
    void clickCell(int row, int column) {
        waitUntil([this] { return view().navigator()->values().camera().scroll == 0; });
        const diagram::PassLayout& pass =
            dynamic_cast<const diagram::RowsLayout&>(view().navigator()->values()).picture().current;
        const diagram::RowIndex index(row < 0 ? std::ssize(pass.figure->rows) + row : row);
        click(&view(), (pass.rectOf(index, column).center() * view().scale()).toPoint());
    }

    void clickInInspector(const std::string& title, std::size_t index) {
        auto* grid = qobject_cast<BufferGrid*>(find("bufferGrid"));
        const auto row = std::ranges::find(grid->rows(), title, &BufferRow::title);
        ASSERT_NE(row, grid->rows().end());
        click(grid->viewport(), grid->areaOf(row - grid->rows().begin(), index).center().toPoint());
    }

    void awaitTitle(const QString& title) {
        waitUntil([&] { return !all("inquiry").isEmpty() && find("inquiry")->accessibleName().startsWith(title); });
        // A layout shows its new widgets on the next turn of the event loop.
        QCoreApplication::processEvents();
    }

    /// The columns of a pass's top row that are lit.
    [[nodiscard]] std::vector<int> litSources(PassIndex pass) const {
        const diagram::Scene scene(cursor().recording());
        std::vector<int> columns;
        for (const diagram::Spot spot : litSpotsOf(scene.figure(pass), *scene.lighting(view().moment(), pass))) {
            if (spot.row == diagram::RowIndex()) {
                columns.push_back(scene.figure(pass).cells[spot.cell].column);
            }
        }
        std::ranges::sort(columns);
        return columns;
    }

    [[nodiscard]] int currentLine() const {
        return static_cast<int>(recording().program->statements[cursor().step()->statement].location.line);
    }
};

TEST_F(Inquiries, TheTotalLeadsBackToEveryInputAcrossPasses) {
    startRecorded();
    press(Qt::Key_End);
    clickCell(-1, 0);
    awaitTitle("partial[0] = 80");
    EXPECT_TRUE(textOf("writer").startsWith("Written by work-item 0 on line ")) << textOf("writer").toStdString();
    EXPECT_EQ(textOf("behind"), "Fed by 16 input values: input[0–15].");
    EXPECT_EQ(litSources(PassIndex(0)).size(), 16);
    EXPECT_TRUE(all("gap").isEmpty());
    click("operand");
    awaitTitle("scratch[0] = 80");
    press(Qt::Key_Escape);
    waitUntil([this] { return all("inquiry").isEmpty(); });
    EXPECT_EQ(view().moment().inquiry, nullptr);
}

TEST_F(Inquiries, AnInputShowsWhatItFeedsAndCanStillBeTypedOver) {
    start();
    clickCell(0, 2);
    awaitTitle("input[2] = 4");
    EXPECT_EQ(textOf("writer"), "Uploaded by the host.");
    EXPECT_EQ(litSources(PassIndex(0)), std::vector{2});
    EXPECT_EQ(litSources(PassIndex(1)), std::vector{0});
    type("24");
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(result(), std::vector{100.0});
    EXPECT_TRUE(all("inquiry").isEmpty());
}

TEST_F(Inquiries, TheKeysAlonePickACellAndTypeOverAnInput) {
    start();
    press(Qt::Key_Right);
    const Position position = cursor().position();
    press(Qt::Key_P, Qt::ControlModifier);
    for (const int key : {Qt::Key_Left, Qt::Key_Down, Qt::Key_Right, Qt::Key_Right}) {
        press(key);
    }
    EXPECT_EQ(cursor().position(), position);
    EXPECT_TRUE(view().accessibleDescription().startsWith("scratch[2] = 4"));
    press(Qt::Key_Return);
    awaitTitle("scratch[2] = 4");

    press(Qt::Key_Up);
    press(Qt::Key_Return);
    type("24");
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(result(), std::vector{100.0});

    press(Qt::Key_Escape);
    press(Qt::Key_Right);
    EXPECT_GT(cursor().position(), position);
}

TEST_F(Inquiries, ACellOfTheInspectorLightsOnlyItsOwnGroup) {
    startRecorded();
    clickInInspector("partial after pass 1", 1);
    awaitTitle("partial[1] = 49");
    EXPECT_EQ(litSources(PassIndex(0)), (std::vector{8, 9, 10, 11, 12, 13, 14, 15}));
    press(Qt::Key_Return);
    awaitTitle("input[0] = 3");
    EXPECT_TRUE(textOf("ahead").startsWith("It feeds 10 later writes"));
}

TEST_F(Inquiries, ABinLeadsBackToTheInputsThatChoseIt) {
    start({.target = "histogram/local", .settings = {.input = TypedInput{"3 1 3 0 3"}}});
    clickInInspector("counts after pass 1", 3);
    awaitTitle("counts[3] = 3");
    EXPECT_TRUE(textOf("behind").endsWith("chosen by input[0, 2 and 4].")) << textOf("behind").toStdString();
    clickInInspector("input", 1);
    awaitTitle("input[1] = 1");
    EXPECT_TRUE(textOf("ahead").endsWith("on the way to counts[1].")) << textOf("ahead").toStdString();
}

TEST_F(Inquiries, RunsFromWriteToWriteOfACell) {
    startRecorded();
    press(Qt::Key_Right);
    clickCell(1, 0);
    awaitTitle("scratch[0] = 3");
    EXPECT_FALSE(find("previousOfSubject")->isEnabled());
    click("nextOfSubject");
    awaitTitle("scratch[0] = 8");
    EXPECT_EQ(all("operand").size(), 2);
    const Position second = cursor().position();
    press(Qt::Key_Right, Qt::AltModifier);
    awaitTitle("scratch[0] = 14");
    press(Qt::Key_Left, Qt::AltModifier);
    awaitTitle("scratch[0] = 8");
    EXPECT_EQ(cursor().position(), second);
}

TEST_F(Inquiries, FollowsOneWorkItemWithItsVariables) {
    startRecorded();
    press(Qt::Key_Right);
    press(Qt::Key_2, Qt::AltModifier);
    QHeaderView* header = qobject_cast<QTableView*>(find("variables"))->horizontalHeader();
    click(header->viewport(), QPoint(header->sectionViewportPosition(3) + 15, header->height() / 2));
    awaitTitle("Work-item 3 of work-group 0");
    EXPECT_EQ(litSources(PassIndex(0)), std::vector{3});
    click("nextOfSubject");
    EXPECT_EQ(textOf("activity"), "It reads scratch[3] = 1, reads scratch[7] = 6, writes scratch[3] = 7.");
    EXPECT_TRUE(textOf("itemVariables").contains("lid = 3\n"));
    EXPECT_FALSE(find("nextOfSubject")->isEnabled());
    press(Qt::Key_Right);
    EXPECT_EQ(textOf("activity"), "It is idle in this step.");
}

TEST_F(Inquiries, AClickOnALineRunsToItEitherWay) {
    startRecorded();
    press(Qt::Key_Right);
    press(Qt::Key_Right);
    const Position first = cursor().position();
    const int line = currentLine();
    auto* listing = static_cast<Listing*>(find("listing"));
    click(listing->viewport(), listing->centreOf(line));
    EXPECT_GT(cursor().position(), first);
    EXPECT_EQ(currentLine(), line);
    QTest::mouseClick(listing->viewport(), Qt::LeftButton, Qt::ShiftModifier, listing->centreOf(line));
    EXPECT_EQ(cursor().position(), first);
}

TEST_F(Inquiries, RunsToTheFirstNanOrSaysThatThereIsNone) {
    start();
    press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
    awaitTitle("No NaN");
    session().choices.open("reduce/sequential", Settings{{{"type", "float"}}, TypedInput{"1 2 inf 4 5 6 -inf 8"}});
    settle();
    press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
    awaitTitle("scratch[2] = nan");
    EXPECT_EQ(textOf("behind"), "Fed by 2 input values: input[2 and 6].");
    EXPECT_NE(cursor().step(), nullptr);
}

TEST_F(Inquiries, SaysWhereTheTrailLeavesTheTracedGroups) {
    start({.settings = {.input = GeneratedInput{.size = 20'000}}});
    press(Qt::Key_End);
    clickCell(-1, 0);
    EXPECT_TRUE(textOf("gap").contains("others wrote what fed it"));
}

} // namespace
} // namespace lanescope
