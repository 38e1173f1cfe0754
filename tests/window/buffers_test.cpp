#include "tests/window/window_test.h"
#include "ui/panels/buffers/buffer_grid.h"

#include <QClipboard>
#include <QGuiApplication>

#include <cmath>

namespace lanescope {
namespace {

class Buffers : public WindowTest {
protected:
    [[nodiscard]] BufferGrid& grid() const { return *qobject_cast<BufferGrid*>(find("bufferGrid")); }

    [[nodiscard]] QString cellsOf(std::size_t row) const {
        QStringList cells;
        for (std::size_t index = 0; index < grid().rows().at(row).state.values.size(); ++index) {
            cells << grid().shown().textOf(grid().rows()[row], index);
        }
        return cells.join(' ');
    }
};

TEST_F(Buffers, ShowsEachBufferBeforeAndAfterThePassAndGivesThemAway) {
    start({.settings = {.input = TypedInput{"0 0 0 0 0 0 0 0 5 250"}}});
    EXPECT_EQ(cellsOf(1), "· ·");
    EXPECT_EQ(cellsOf(2), "0 255");
    EXPECT_TRUE(grid().rows()[2].differsAt(0)) << "a first write of zero is a change";
    click("bufferView");
    chooseFromMenu("Hexadecimal");
    EXPECT_EQ(cellsOf(2), "00000000 000000ff");
    click("bufferView");
    chooseFromMenu("Hexadecimal");

    const QString after = QString::fromStdString(grid().rows()[2].title());
    click("takeBuffer");
    chooseFromMenu(after);
    chooseFromMenu("Copy");
    EXPECT_EQ(QGuiApplication::clipboard()->text().trimmed(), "0\n255");

    click("takeBuffer");
    chooseFromMenu(after);
    chooseFromMenu("Save");
    chooseFile(folder().path() / "sums");
    waitUntil([this] { return exists(folder().path() / "sums.csv"); });
    EXPECT_EQ(readFile(folder().path() / "sums.csv", 100), "0\n255\n");

    press(Qt::Key_Right, Qt::ControlModifier);
    EXPECT_EQ(cellsOf(0), "0 255");
    EXPECT_EQ(grid().rows()[2].when, "after pass 2");
}

TEST_F(Buffers, IsNotSavedOverAFileThatTheRunReads) {
    const auto table = folder().write("prices.csv", "price\n1\n2\n");
    start({.settings = {.input = FileInput{table, {}}}});
    const auto saveAs = [this](const char* name) {
        click("takeBuffer");
        chooseFromMenu(QString::fromStdString(grid().rows().back().title()));
        chooseFromMenu("Save");
        chooseFile(folder().path() / name);
    };
    create_symlink(table, folder().path() / "link.csv");
    saveAs("link");
    EXPECT_TRUE(textOf("notSaved").contains("is an input"));
    click("closeNotSaved");
    EXPECT_EQ(readFile(table, 100), "price\n1\n2\n");

    session().choices.open("reduce/sequential", Settings());
    settle();
    saveAs("prices");
    EXPECT_EQ(textOf("question"), "prices.csv already exists.") << "it is an input no more";
}

TEST_F(Buffers, GoesToAnyIndexOfALongBuffer) {
    start({.settings = {.input = GeneratedInput{Pattern::Ramp, 100'000}}});
    fill("goToIndex", "99,999");
    press(Qt::Key_Return);
    EXPECT_EQ(grid().markedIndex(), 99'999);
    fill("goToIndex", "100000");
    press(Qt::Key_Return);
    EXPECT_TRUE(textOf("problem").contains("100,000 elements"));
    EXPECT_EQ(grid().markedIndex(), 99'999);
}

TEST(Summary, FindsAndCountsSparseDifferences) {
    const Scalar one = Scalar::fromInteger(ScalarType::Int, 1);
    const Array zeros = Array::filled(Scalar(), 20'003);
    const Array allWritten = Array::filled(Scalar::highest(ScalarType::UChar), 2501);
    const Array allBut9000 = allWritten.with(9000 / 8, Scalar::fromInteger(ScalarType::UChar, 0xFE));
    const BufferRow row{.state = {zeros.with(4096, one).with(20'002, one), allWritten},
                        .baseline = BufferState{zeros, allBut9000}};
    EXPECT_EQ(row.nextDifference(0), 4096);
    EXPECT_EQ(row.nextDifference(4097), 9000);
    EXPECT_EQ(row.nextDifference(9001), 20'002);
    EXPECT_EQ(row.nextDifference(20'003), 4096);
    EXPECT_EQ(summarize(row).differences, 3);
}

TEST(Summary, LeavesOutWhatIsUnwrittenOrNotFinite) {
    std::vector<Scalar> values;
    for (const double value : {-1e308, double{NAN}, 1e308, double{INFINITY}, 1.0, 1.5e308}) {
        values.push_back(Scalar::fromDouble(ScalarType::Double, value));
    }
    const Array allButLast = Array::filled(Scalar::fromInteger(ScalarType::UChar, 0b011111), 1);
    const Summary summary = summarize({.state = {Array::of(ScalarType::Double, values), allButLast}});
    EXPECT_EQ(summary.range, std::pair(values[0], values[2]));
    EXPECT_EQ(summary.histogram, (std::vector<std::size_t>{1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}));
}

} // namespace
} // namespace lanescope
