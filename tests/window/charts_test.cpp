#include "tests/support/devices.h"
#include "tests/window/window_test.h"
#include "ui/plot/chart_view.h"

#include <QFile>
#include <QRegularExpression>

namespace lanescope {
namespace {

class Charting : public WindowTest {
protected:
    [[nodiscard]] const Chart& chart() const { return dynamic_cast<ChartView&>(*find("chart")).chart(); }

    /// A small size keeps the measuring short.
    void open(const QString& kind) {
        press(Qt::Key_9, Qt::AltModifier);
        choose("chartSize", "4K");
        choose("chartKind", kind);
    }

    void awaitAll() {
        waitUntil([this] { return textOf("chartStopOrGo") == "Again"; });
    }

    [[nodiscard]] QString lines() const {
        QStringList lines;
        for (const ChartLine& line : chart().lines) {
            lines << line.label + ":" + QString::number(line.points.size());
        }
        return lines.join(' ');
    }
};

TEST_F(Charting, SizesFillInCanBeCancelledAndTakeOtherLessonsAndDevices) {
    requireSecondDevice();
    start({.target = "histogram/global"});
    open("Time by size");
    click("chartLines");
    chooseFromMenu("Map");
    chooseFromMenu("One");
    click("chartStopOrGo");
    EXPECT_TRUE(textOf("chartNote").startsWith("Cancelled."));
    click("chartStopOrGo");
    awaitAll();
    EXPECT_TRUE(lines().startsWith("global:3 ")) << lines().toStdString();
    EXPECT_TRUE(lines().contains(" map/unary:3 copy limit:3 global · H100:3 ")) << lines().toStdString();
    EXPECT_TRUE(lines().endsWith(" serial CPU:3")) << lines().toStdString();
    EXPECT_EQ(result().size(), 8U) << "the picture keeps its own input";

    choose("chartKind", "Bandwidth by size");
    EXPECT_EQ(textOf("chartStopOrGo"), "Again") << "the same measurements serve both charts";
    click("saveStudy");
    chooseFile(folder().path() / "chart.csv");
    QFile file(folder().path() / "chart.csv");
    ASSERT_TRUE(file.open(QIODevice::ReadOnly));
    EXPECT_TRUE(file.readAll().startsWith("line,size,gb_per_s,remark\nglobal,256,"));

    click("chartLines");
    chooseFromMenu("#1");
    waitUntil([this] { return lines().contains("global · #1:1"); });
    // The other device is slow, and a change does not wait for it.
    session().choices.setInput(TypedInput{"1 1 1"});
    settle();
    EXPECT_EQ(result()[1], 3);
}

TEST_F(Charting, TheLadderGivesEachSpeedUpAndCanBeEnlarged) {
    start({.target = "histogram/local"});
    open("Ladder");
    awaitAll();
    const std::vector<ChartBar> bars = chart().columns.at(0).bars;
    ASSERT_GE(bars.size(), 3U);
    EXPECT_EQ(bars[1].role, ChartRole::Current);
    for (std::size_t rung = 1; rung < bars.size(); ++rung) {
        const double speedUp = bars[rung - 1].time.value().median / bars[rung].time.value().median;
        EXPECT_NEAR(bars[rung].remark.chopped(1).toDouble(), speedUp, 0.05 * speedUp + 0.005);
    }
    ASSERT_EQ(chart().columns.size(), 2U);
    EXPECT_EQ(chart().columns[1].heading, "H100 at 4K");
    EXPECT_TRUE(std::ranges::all_of(chart().columns[1].bars, [](const ChartBar& bar) { return bar.time.has_value(); }));
    EXPECT_TRUE(textOf("chartNote").contains(QRegularExpression(R"(NVIDIA H100.*, on \d{4}-\d\d-\d\d)")));

    const QWidget* panel = find("chart")->parentWidget();
    const QSize usual = panel->size();
    click("enlargeChart");
    waitUntil([&] { return panel->width() > usual.width() && panel->height() > 2 * usual.height(); });
    click("enlargeChart");
    waitUntil([&] { return panel->size() == usual; });
}

TEST_F(Charting, OneClickAdoptsTheBestOfASweep) {
    start({.target = "map/unary", .settings = {.parameters = {{"group_size", "1"}}}});
    open("Sweep");
    awaitAll();
    const auto medianOf = [](const ChartBar& bar) { return bar.time.value().median; };
    const ChartBar best = std::ranges::min(chart().columns.at(0).bars, {}, medianOf);
    EXPECT_EQ(best.role, ChartRole::Best);
    click("adoptBest");
    settle();
    EXPECT_EQ(QString::number(recording().plan.passes.front().range.groupSize()), best.label);
    EXPECT_EQ(textOf("adoptBest"), "In use");
}

TEST_F(Charting, AFaultyKernelGetsNoTime) {
    start({.target = "pitfall/lost-update"});
    open("Time per pass");
    awaitAll();
    EXPECT_TRUE(chart().isEmpty());
    EXPECT_TRUE(textOf("chartNote").startsWith("Not charted:"));

    click("chartStopOrGo");
    session().choices.open("histogram/global");
    settle();
    awaitAll();
    QStringList labels;
    for (const ChartBar& bar : chart().columns.at(0).bars) {
        labels << bar.label;
    }
    EXPECT_EQ(labels.join(", "), "upload, pass 1, launch gaps, read back");
}

TEST_F(Charting, ARooflinePlacesAProductByItsTiles) {
    start({.target = "matrix/tiled"});
    open("Roofline");
    awaitAll();
    // 64 × 64 in tiles of 16: two operations for each k, eight bytes for every sixteenth, and four for the result.
    EXPECT_NEAR(chart().lines.at(0).points.at(0).size, 128.0 / (4 * 8 + 4), 0.1);
    EXPECT_EQ(std::ranges::count(chart().lines, ChartRole::Ceiling, &ChartLine::role), 2);
}

TEST_F(Charting, MeasurementsSaveOpenAndTravelInARecording) {
    start({.target = "histogram/global"});
    waitUntil([this] { return textOf("timingMethod").startsWith("at "); });
    const QString cardSize = textOf("timingMethod");
    open("Time per pass");
    awaitAll();
    const double measured = chart().columns.at(0).bars.at(1).time.value().median;
    const std::filesystem::path file = folder().path() / "lab.json";
    click("chartLines");
    chooseFromMenu("Save measurements");
    chooseFile(file);
    click("chartLines");
    chooseFromMenu("Open measurements");
    chooseFile(file);
    waitUntil([this] { return chart().columns.size() > 1 && chart().columns[1].heading == "lab at 4K"; });
    EXPECT_EQ(chart().columns[1].bars.at(1).time.value().median, measured);
    click("menu");
    chooseFromMenu("Save the re");
    chooseFile(folder().path() / "talk");
    waitUntil([this] { return exists(folder().path() / "talk.lanescope"); });
    quit();

    hideDrivers();
    start({.target = folder().path() / "talk.lanescope"});
    EXPECT_EQ(textOf("timingMethod"), cardSize);
    open("Time per pass");
    EXPECT_TRUE(chart().columns.at(0).heading.startsWith("recorded "));
    EXPECT_EQ(chart().columns.at(0).bars.at(1).time.value().median, measured);
}

} // namespace
} // namespace lanescope
