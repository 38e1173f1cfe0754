#include "core/data/data_file.h"
#include "core/recording/shape/shapes.h"
#include "tests/window/window_test.h"
#include "ui/panels/buffers/buffer_sheet.h"

#include <QCoreApplication>
#include <QInputDialog>
#include <QWheelEvent>

namespace lanescope {
namespace {

class Sheets : public WindowTest {
protected:
    /// Adds `step` to a grid of 40 × 48, which holds 0, 1, 2 and so on.
    void startOnGrid() {
        std::ignore = folder().write("add.cl", R"(
            kernel void add(global const int* in, global const int* step, global int* out) {
                const int cell = get_global_id(1) * 48 + get_global_id(0);
                out[cell] = in[cell] + step[0];
            })");
        start({.target = folder().write("add.toml", R"(format = 1
            source = "add.cl"
            input = { buffer = "in", pattern = "ramp", size = 1920 }
            result.buffer = "out"
            buffers = { step = [1], out = 1920 }
            pass = { kernel = "add", items = [48, 40], group_size = [4, 4] })")});
    }

    [[nodiscard]] BufferSheet& lastSheet() const { return *qobject_cast<BufferSheet*>(all("bufferSheet").back()); }
};

TEST_F(Sheets, GrowWithTheirPanelAndShrinkAgain) {
    startOnGrid();
    const double usual = lastSheet().areaOf(0).height();
    click("bufferView");
    chooseFromMenu("Enlarge this panel");
    waitUntil([&] { return lastSheet().areaOf(0).height() >= 2 * usual; });
    click("bufferView");
    chooseFromMenu("Shrink this panel");
    waitUntil([&] { return lastSheet().areaOf(0).height() == usual; });
}

TEST_F(Sheets, ShowAPictureOrATableAndSaveEither) {
    startOnGrid();
    ASSERT_TRUE(lastSheet().isPicture());
    const QImage painted = lastSheet().viewport()->grab().toImage();
    const auto greyAt = [&](std::size_t index) {
        return qGray(painted.pixel(lastSheet().areaOf(index).center().toPoint()));
    };
    EXPECT_LT(greyAt(2 * 48 + 5), 30);
    EXPECT_GT(greyAt(38 * 48 + 5), 225);

    click("bufferView");
    chooseFromMenu("As tables");
    fill("goToIndex", "38, 45");
    press(Qt::Key_Return);
    const QPoint cell = lastSheet().areaOf(38 * 48 + 45).center().toPoint();
    ASSERT_TRUE(lastSheet().viewport()->rect().contains(cell));
    click(lastSheet().viewport(), cell);
    waitUntil([this] { return !all("inquiry").empty(); });
    EXPECT_TRUE(find("inquiry")->accessibleName().startsWith("out[38][45] = 1870"));
    press(Qt::Key_Escape);

    click("takeBuffer");
    chooseFromMenu("out after");
    chooseFromMenu("Save");
    chooseFile(folder().path() / "out.png");
    waitUntil([this] { return exists(folder().path() / "out.png"); });
    const ShapedArray saved = loadShapedInput(FileInput{folder().path() / "out.png"}, {});
    EXPECT_EQ(saved.shape, (ArrayShape{{40, 48}}));
    EXPECT_EQ(saved.values, recording().result);
}

TEST_F(Sheets, TakeTheUsersShapeFileAndRepeats) {
    startOnGrid();
    click("bufferView");
    chooseFromMenu("Shape of out");
    auto* dialog = qobject_cast<QInputDialog*>(find("shapeDialog"));
    dialog->setTextValue("? x 96");
    dialog->accept();
    settle();
    EXPECT_EQ(lastSheet().row().shape, (ArrayShape{{20, 96}}));

    click("inputPicker");
    click("chooseBufferFile");
    chooseFile(folder().write("step.csv", "100\n"));
    settle();
    EXPECT_EQ(result().at(7), 107);
    EXPECT_EQ(shapeOfResult(recording()), (ArrayShape{{20, 96}})) << "the shape outlasts a run";

    press(Qt::Key_L, Qt::ControlModifier);
    fill("Repeats in pass 1", "3");
    choose("Swap in pass 1", "in");
    choose("Swap with in pass 1", "out");
    // Scrolling the form changes no choice.
    QWheelEvent wheel({}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(find("Swap in pass 1"), &wheel);
    EXPECT_EQ(textOf("Swap in pass 1"), "in");
    click("runForm");
    settle();
    EXPECT_EQ(recording().passes.size(), 3);
    EXPECT_EQ(result().at(7), 307);
    press(Qt::Key_L, Qt::ControlModifier);
    EXPECT_EQ(textOf("Repeats in pass 1"), "3");
    EXPECT_EQ(textOf("Swap with in pass 1"), "out");
}

} // namespace
} // namespace lanescope
