#include "ui/slides/export/deck_export.h"

#include "core/base/files.h"
#include "core/recording/wording.h"
#include "ui/figure/export/picture_export.h"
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

using PagePainter = std::function<void(QPainter&)>;

QRectF chartPlace() {
    return SlideLayout({.kind = Frame::Kind::Chart, .title = " "}, slideSize).body;
}

/// One frame of one stop.
struct DeckSlide {
    std::shared_ptr<const Slides> slides;
    Frame frame;
    const QPicture* chart = nullptr;

    /// All but its chart.
    [[nodiscard]] Shot shot() const {
        const Slide slide = slides->slideOf(frame);
        const SlideLayout layout(slide, slideSize);
        Shot shot{.size = slideSize, .parts = {{drawSlide(slide, layout)}}, .lingers = frame.kind != Frame::Kind::Step};
        for (std::size_t side = 0; side < slide.sides.size() && frame.hasPictures(); ++side) {
            const diagram::Moment& moment = slide.sides[side].moment;
            Shot::Part part{drawPicture(slides->scene(side), moment, layout.sides[side].picture)};
            if (frame.kind == Frame::Kind::Step && frame.moves.at(side)) {
                part.slowness = slownessOf(slides->scene(side), moment);
            } else {
                part.phase = frame.withholds(side) ? 0 : 1;
            }
            shot.parts.push_back(std::move(part));
        }
        return shot;
    }

    void paintOn(QPainter& painter, const Theme& theme) const {
        shot().paintOn(painter, theme);
        if (chart != nullptr) {
            // Playing a picture would scale it from the screen's resolution to the page's.
            painter.save();
            painter.translate(chartPlace().topLeft());
            painter.scale(1.0 * chart->logicalDpiX() / painter.device()->logicalDpiX(),
                          1.0 * chart->logicalDpiY() / painter.device()->logicalDpiY());
            painter.drawPicture(0, 0, *chart);
            painter.restore();
        }
    }
};

std::vector<DeckSlide> deckSlidesOf(const DeckExport& request, bool isOneSlide) {
    std::vector<DeckSlide> all;
    for (std::size_t index = 0; index < request.deck.stops.size(); ++index) {
        const auto slides = std::make_shared<const Slides>(request.deck.stops[index]);
        const QPicture* chart = request.charts.contains(index) ? &request.charts.at(index) : nullptr;
        for (const Frame& frame : slides->frames()) {
            if (!isOneSlide || frame.kind == Frame::Kind::Step) {
                all.push_back({slides, frame, chart});
            }
        }
    }
    if (isOneSlide) {
        all.erase(all.begin(), all.end() - 1);
    }
    return all;
}

std::vector<PagePainter> slidePagesOf(const DeckExport& request) {
    std::vector<PagePainter> pages;
    for (const DeckSlide& slide : deckSlidesOf(request, request.isOneSlide)) {
        pages.emplace_back([slide, &request](QPainter& painter) { slide.paintOn(painter, request.theme); });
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

} // namespace

void requireDeckFormat(const std::filesystem::path& path, DeckForm form, bool isLecture) {
    if (extensionOf(path) == ".pdf") {
        return;
    }
    if (form != DeckForm::Slides || isLecture) {
        const std::string rule =
            form == DeckForm::Slides ? "A lecture's slides are saved as .pdf or .html" : "A worksheet is saved as .pdf";
        throw InputError(rule + ", and " + path.filename().string() + " is none.");
    }
    pictureFormatOf(path);
}

void drawCharts(DeckExport& request) {
    Theme large = request.theme;
    large.textScale = chartTextScale;
    const QSize size = chartPlace().size().toSize();
    for (std::size_t index = 0; index < request.deck.stops.size(); ++index) {
        if (const std::optional<ShownChart>& shown = request.deck.stops[index].chart) {
            QPainter painter(&request.charts[index]);
            paintChart(painter, size, shown->chart, large);
        }
    }
}

void exportDeck(const std::filesystem::path& path, const DeckExport& request, const Supervision& supervision) {
    requireDeckFormat(path, request.form, request.deck.stops.front().count > 0);
    const QString title = toQt(request.deck.title);
    if (extensionOf(path) != ".pdf") {
        const auto slides = deckSlidesOf(request, request.isOneSlide || pictureFormatOf(path) != PictureFormat::Gif);
        const auto shotAt = [&slides](std::size_t index) { return slides[index].shot(); };
        saveReel(path, {title, slides.size(), shotAt}, request.theme, supervision);
        return;
    }
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    if (request.form != DeckForm::Slides) {
        std::vector<PagePainter> pages;
        for (WorksheetPage& page : worksheetOf(request.deck, request.form == DeckForm::Key)) {
            pages.emplace_back([page = std::move(page)](QPainter& painter) { page.paintOn(painter); });
        }
        writePages(file, title, worksheetSize, pages, supervision);
    } else {
        writePages(file, title, slideSize, slidePagesOf(request), supervision);
    }
    throwIfStopped(supervision.stop);
    writeFile(path, std::string_view(file.data().constData(), file.data().size()));
}

} // namespace lanescope
