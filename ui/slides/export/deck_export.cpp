#include "ui/slides/export/deck_export.h"

#include "core/base/files.h"
#include "core/recording/wording.h"
#include "ui/figure/display/painting.h"
#include "ui/kit/controls/controls.h"
#include "ui/plot/chart_view.h"
#include "ui/slides/draw/slide_drawing.h"
#include "ui/slides/export/worksheet.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace lanescope {
namespace {

constexpr std::size_t mostSlides = 2000;
constexpr int slidePixelRatio = 2;

using PagePainter = std::function<void(QPainter&)>;

void paintSlide(QPainter& painter, const Slides& slides, const Frame& frame, const QPicture* chart,
                const Theme& theme) {
    const Slide slide = slides.slideOf(frame);
    const SlideLayout layout(slide, slideSize);
    painter.fillRect(layout.whole, theme.card);
    paint(painter, drawSlide(slide, layout), theme);
    for (std::size_t side = 0; side < slide.sides.size() && frame.hasPictures(); ++side) {
        paint(painter, drawPicture(slides.scene(side), slide.sides[side].moment, layout.sides[side].picture), theme,
              frame.withholds(side) ? 0 : 1);
    }
    if (chart != nullptr) {
        // Playing a picture would scale it from the screen's resolution to the page's.
        painter.save();
        painter.translate(layout.body.topLeft());
        painter.scale(1.0 * chart->logicalDpiX() / painter.device()->logicalDpiX(),
                      1.0 * chart->logicalDpiY() / painter.device()->logicalDpiY());
        painter.drawPicture(0, 0, *chart);
        painter.restore();
    }
}

std::vector<PagePainter> slidePagesOf(const DeckExport& request, bool isOneSlide) {
    std::vector<PagePainter> pages;
    for (std::size_t index = 0; index < request.deck.stops.size(); ++index) {
        const auto slides = std::make_shared<const Slides>(request.deck.stops[index]);
        const QPicture* chart = request.charts.contains(index) ? &request.charts.at(index) : nullptr;
        for (const Frame& frame : slides->frames()) {
            if (isOneSlide && frame.kind != Frame::Kind::Step) {
                continue;
            }
            pages.emplace_back([slides, frame, chart, &request](QPainter& painter) {
                paintSlide(painter, *slides, frame, chart, request.theme);
            });
        }
    }
    if (isOneSlide) {
        pages.erase(pages.begin(), pages.end() - 1);
    }
    if (pages.size() > mostSlides) {
        throw InputError("A PDF holds up to " + countOf(mostSlides, "slide") + ", and this would have " +
                         std::to_string(pages.size()) + ". Use a smaller input, or a range of steps.");
    }
    return pages;
}

void writePages(QIODevice& file, const QString& title, QSize points, const std::vector<PagePainter>& pages,
                const Supervision& supervision) {
    QPdfWriter pdf(&file);
    pdf.setTitle(diagram::printable(title).simplified());
    pdf.setCreator("Lanescope");
    pdf.setResolution(72);
    pdf.setPageLayout({QPageSize(points, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
    QPainter painter(&pdf);
    for (std::size_t page = 0; page < pages.size(); ++page) {
        throwIfStopped(supervision.stop);
        if (supervision.report) {
            supervision.report({"Drawing page " + std::to_string(page + 1) + " of " + std::to_string(pages.size()),
                                static_cast<double>(page) / static_cast<double>(pages.size())});
        }
        if (page > 0) {
            pdf.newPage();
        }
        pages[page](painter);
    }
}

void writeImage(QIODevice& file, const PagePainter& page) {
    QImage image(slideSize * slidePixelRatio, QImage::Format_RGB32);
    QPainter painter(&image);
    painter.scale(slidePixelRatio, slidePixelRatio);
    page(painter);
    painter.end();
    if (!image.save(&file, "PNG")) {
        throw Error("The PNG could not be encoded.");
    }
}

} // namespace

void requireDeckFormat(const std::filesystem::path& path, DeckForm form, bool isLecture) {
    const bool mayBeImage = form == DeckForm::Slides && !isLecture;
    if (const std::string extension = extensionOf(path); extension != ".pdf" && !(mayBeImage && extension == ".png")) {
        const std::string rule = mayBeImage                 ? "A slide is saved as .pdf or .png"
                                 : form == DeckForm::Slides ? "A lecture's slides are saved as .pdf or .html"
                                                            : "A worksheet is saved as .pdf";
        throw InputError(rule + ", and " + path.filename().string() + " is none.");
    }
}

void drawCharts(DeckExport& request) {
    Theme large = request.theme;
    large.textScale = chartTextScale;
    const QSize size = SlideLayout({.kind = Frame::Kind::Chart, .title = " "}, slideSize).body.size().toSize();
    for (std::size_t index = 0; index < request.deck.stops.size(); ++index) {
        if (const std::optional<ShownChart>& shown = request.deck.stops[index].chart) {
            QPainter painter(&request.charts[index]);
            paintChart(painter, size, shown->chart, large);
        }
    }
}

void exportDeck(const std::filesystem::path& path, const DeckExport& request, const Supervision& supervision) {
    requireDeckFormat(path, request.form, request.deck.stops.front().count > 0);
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    const QString title = toQt(request.deck.title);
    if (request.form != DeckForm::Slides) {
        std::vector<PagePainter> pages;
        for (WorksheetPage& page : worksheetOf(request.deck, request.form == DeckForm::Key)) {
            pages.emplace_back([page = std::move(page)](QPainter& painter) { page.paintOn(painter); });
        }
        writePages(file, title, worksheetSize, pages, supervision);
    } else if (extensionOf(path) == ".png") {
        writeImage(file, slidePagesOf(request, true).front());
    } else {
        writePages(file, title, slideSize, slidePagesOf(request, request.isOneSlide), supervision);
    }
    throwIfStopped(supervision.stop);
    writeFile(path, std::string_view(file.data().constData(), file.data().size()));
}

} // namespace lanescope
