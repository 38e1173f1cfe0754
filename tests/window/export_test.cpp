#include "core/base/files.h"
#include "tests/window/window_test.h"
#include "ui/figure/export/picture_export.h"
#include "ui/plot/chart_view.h"

#include <QApplication>
#include <QImageReader>
#include <QPainter>
#include <QPushButton>
#include <QSvgRenderer>

namespace lanescope {
namespace {

class Exports : public WindowTest {
protected:
    void chooseExport(const QString& entry) {
        press(Qt::Key_F10);
        QWidget* menu = nullptr;
        waitUntil([&] { return (menu = QApplication::activePopupWidget()) != nullptr; });
        chooseFromMenu("E&xport");
        waitUntil([menu] { return QApplication::activePopupWidget() != menu; });
        chooseFromMenu(entry);
    }

    std::filesystem::path exportFromMenu(const QString& entry, const std::string& name) {
        chooseExport(entry);
        chooseFile(folder().path() / name);
        return folder().path() / name;
    }

    void awaitExport() {
        waitUntil([this] { return window().findChild<QWidget*>("exportProgress") == nullptr; });
    }

    static QByteArray contentsOf(const std::filesystem::path& path) {
        return QByteArray::fromStdString(readFile(path, 1 << 28));
    }

    static bool showsAWrite(const QImage& image) {
        const QImage pixels = image.convertToFormat(QImage::Format_RGB32);
        const auto* first = reinterpret_cast<const QRgb*>(pixels.constBits());
        return std::count(first, first + pixels.sizeInBytes() / sizeof(QRgb), Theme::light().written.rgb()) > 500;
    }
};

TEST_F(Exports, TheFigureIsTheStepOnShow) {
    startRecorded();
    const auto before = exportFromMenu("This &figure", "before.png");
    awaitExport();
    const QImage image = QImage::fromData(contentsOf(before));
    EXPECT_GT(image.width(), 1000);
    EXPECT_FALSE(showsAWrite(image));

    press(Qt::Key_Right);
    press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
    chooseFile(folder().path() / "after.svg");
    awaitExport();
    QSvgRenderer svg(contentsOf(folder().path() / "after.svg"));
    ASSERT_TRUE(svg.isValid());
    QImage drawn(svg.defaultSize(), QImage::Format_RGB32);
    QPainter painter(&drawn);
    svg.render(&painter);
    EXPECT_TRUE(showsAWrite(drawn));
}

TEST_F(Exports, AWebPageHoldsTheRunOnShow) {
    startRecorded();
    const auto page = exportFromMenu("A &web page", "run.html");
    awaitExport();
    const QByteArray html = contentsOf(page);
    EXPECT_TRUE(html.contains("<title>" + QByteArray::fromStdString(cursor().recording()->plan.title) + "</title>"));
    EXPECT_EQ(html.count(R"(<script class="chapter")"), 1);
}

TEST_F(Exports, SlidesAndAnimationsHoldEveryStep) {
    startRecorded();
    const auto stops = std::ssize(cursor().timeline().stops());
    const auto slides = exportFromMenu("A &slide", "slides.pdf");
    awaitExport();
    // The first has the title and the explanation.
    EXPECT_EQ(contentsOf(slides).count("/Type /Page\n"), stops + 1);

    const auto animation = exportFromMenu("An &animation", "steps.gif");
    awaitExport();
    QImageReader gif(QString::fromStdString(animation.native()));
    EXPECT_GT(gif.imageCount(), 5 * stops);
    QImage last;
    while (gif.canRead()) {
        last = gif.read();
    }
    EXPECT_TRUE(showsAWrite(last));
}

TEST_F(Exports, ARangeOfStepsHoldsOnlyThose) {
    startRecorded();
    chooseExport("A &range");
    fill("firstStep", "2");
    fill("lastStep", "4");
    click("exportChosen");
    chooseFile(folder().path() / "some.pdf");
    awaitExport();
    EXPECT_EQ(contentsOf(folder().path() / "some.pdf").count("/Type /Page\n"), 4);
}

TEST_F(Exports, CancellingLeavesTheOldFile) {
    start({.target = "reduce/global", .settings = {.input = GeneratedInput{.size = 64}}});
    const auto path = folder().write("kept.gif", "old");
    std::stop_source stop;
    const Supervision supervision{stop.get_token(), [&stop](const Progress& progress) {
                                      if (progress.fraction > 0) {
                                          stop.request_stop();
                                      }
                                  }};
    EXPECT_THROW(exportPicture(path, {cursor().recording(), cursor().timeline()}, supervision), Cancelled);
    EXPECT_EQ(contentsOf(path), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder().path()), {}), 1);
}

TEST_F(Exports, ALongExportShowsProgressAndCanBeCancelled) {
    start({.target = "scan/blelloch", .settings = {.input = GeneratedInput{.size = 4096}}});
    const auto path = exportFromMenu("An &animation", "long.gif");
    click(find("exportProgress")->findChild<QPushButton*>());
    awaitExport();
    EXPECT_FALSE(exists(path));
    EXPECT_TRUE(all("problem").isEmpty());
}

TEST_F(Exports, AnUnknownFormatIsRefusedByName) {
    startRecorded();
    exportFromMenu("This &figure", "figure.jpg");
    EXPECT_TRUE(textOf("problem").contains("figure.jpg"));
}

TEST_F(Exports, TheChartIsSavedAsNumbers) {
    startRecorded();
    click("saveChart");
    chooseFile(folder().path() / "times.csv");
    const QByteArrayList lines = contentsOf(folder().path() / "times.csv").split('\n');
    ASSERT_GT(lines.size(), 3);
    EXPECT_TRUE(lines[2].startsWith("pass 1,"));
    EXPECT_EQ(lines[2].split(',')[1].toDouble(),
              dynamic_cast<ChartView&>(*find("timingPlot")).chart().columns.at(0).bars.at(1).time->median);
}

} // namespace
} // namespace lanescope
