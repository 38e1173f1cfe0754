#include "ui/figure/export/picture_export.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/recording/wording.h"
#include "ui/figure/export/gif_writer.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <future>

namespace lanescope {

using namespace diagram;

namespace {

/// Of a slide and of a GIF's frame, at scale 1.
constexpr QSize slideSize(1088, 612);
constexpr double tallestFigure = 3000;
constexpr double figurePixelRatio = 2;
constexpr std::size_t mostSlides = 2000;
constexpr std::size_t mostAnimatedSteps = 500;

// A step lasts about as long as in the window. Times are in hundredths of a second.
constexpr int framesPerStep = 12;
constexpr int frameTime = 6;
constexpr int restTime = 70;
constexpr int endTime = 250;

class Exporter {
public:
    Exporter(const PictureExport& request, const Supervision& supervision)
        : m_request(request), m_supervision(supervision), m_scene(request.recording) {}

    void writePng(QIODevice& file) const {
        const auto [page, size] = figurePage();
        QImage image(size * figurePixelRatio, QImage::Format_ARGB32_Premultiplied);
        QPainter painter(&image);
        painter.scale(figurePixelRatio, figurePixelRatio);
        paintFigure(painter, page, size);
        painter.end();
        if (!image.convertToFormat(QImage::Format_RGB32).save(&file, "PNG")) {
            throw Error("The PNG could not be encoded.");
        }
    }

    void writeSvg(QBuffer& file) const {
        const auto [page, size] = figurePage();
        QSvgGenerator svg;
        svg.setOutputDevice(&file);
        svg.setSize(size);
        svg.setResolution(96);
        svg.setViewBox(QRect({}, size));
        // Qt 6.4 writes the title as markup.
        svg.setTitle(QString::fromStdString(m_scene.recording().plan.title).simplified().remove(u'<').remove(u'&'));
        svg.setDescription("Made with Lanescope");
        QPainter painter(&svg);
        paintFigure(painter, page, size);
        painter.end();
        // Qt names only the first family, and a viewer that lacks it would fall back on a serif.
        file.buffer().replace(R"(font-family="Inter")", R"(font-family="Inter, sans-serif")");
        file.buffer().replace(R"(font-family="JetBrains Mono")", R"(font-family="JetBrains Mono, monospace")");
    }

    void writePdf(QIODevice& file) const {
        const std::vector<Moment> slides = moments(mostSlides, "A PDF");
        QPdfWriter pdf(&file);
        pdf.setTitle(QString::fromStdString(m_scene.recording().plan.title));
        pdf.setCreator("Lanescope");
        pdf.setResolution(72);
        pdf.setPageLayout({QPageSize(slideSize, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
        QPainter painter(&pdf);
        for (std::size_t slide = 0; slide < slides.size(); ++slide) {
            report(slide, slides.size());
            if (slide > 0) {
                pdf.newPage();
            }
            paintSlide(painter, slides[slide]);
        }
    }

    void writeGif(QIODevice& file) const {
        const std::vector<Moment> steps = moments(mostAnimatedSteps, "A GIF");
        GifWriter gif(file, slideSize, m_request.theme);
        // One step is encoded while the next is drawn.
        std::future<void> encoding = std::async(std::launch::deferred, [] {});
        for (std::size_t step = 0; step < steps.size(); ++step) {
            report(step, steps.size());
            std::vector<QImage> frames = framesOf(steps[step]);
            encoding.get();
            const int lastTime = step + 1 < steps.size() ? restTime : endTime;
            encoding = std::async(std::launch::async, [&gif, lastTime, frames = std::move(frames)] {
                for (const QImage& frame : frames) {
                    gif.add(frame, &frame == &frames.back() ? lastTime : frameTime);
                }
            });
        }
        encoding.get();
        gif.finish();
    }

    void stopIfCancelled() const {
        if (m_supervision.stop.stop_requested()) {
            throw Cancelled();
        }
    }

private:
    void report(std::size_t done, std::size_t count) const {
        stopIfCancelled();
        if (m_supervision.report) {
            m_supervision.report({"Drawing step " + std::to_string(done + 1) + " of " + std::to_string(count),
                                  static_cast<double>(done) / static_cast<double>(count)});
        }
    }

    [[nodiscard]] Moment figureMoment() const {
        const std::vector<Position>& stops = m_request.timeline.stops();
        return m_request.moment.value_or(Moment{stops.empty() ? Position() : stops.back()});
    }

    [[nodiscard]] std::vector<Moment> moments(std::size_t most, const std::string& format) const {
        const std::vector<Position>& stops = m_request.timeline.stops();
        if (m_request.moment || stops.empty()) {
            return {figureMoment()};
        }
        if (stops.size() > most) {
            throw InputError(format + " holds up to " + countOf(most, "step") + ", and this run has " +
                             std::to_string(stops.size()) + ". Use a smaller input.");
        }
        std::vector<Moment> all;
        all.reserve(stops.size());
        for (const Position position : stops) {
            all.push_back({position});
        }
        return all;
    }

    /// The page to lay the figure out on, and how much of it the figure fills.
    [[nodiscard]] std::pair<Page, QSize> figurePage() const {
        const Recording& recording = m_scene.recording();
        if (m_request.view || recording.passes.empty()) {
            const QSizeF size = m_request.view ? m_request.view->size : QSizeF(slideSize.width(), 80);
            return {Page(size, 1), size.toSize()};
        }
        const Position position = figureMoment().position;
        QSizeF size = naturalPageSize(m_scene, position, PassIndex(), PassIndex(recording.passes.size() - 1));
        if (size.height() > tallestFigure) {
            size = naturalPageSize(m_scene, position, position.pass, position.pass);
        }
        size.setHeight(std::min(size.height(), tallestFigure));
        const Page page(size, 1);
        const PictureLayout layout = layOutPicture(m_scene, position, page.picture);
        if (layout.end && recording.passes.size() == recording.plan.passes.size()) {
            size.setHeight(std::min(size.height(), *layout.end + 12));
        }
        return {page, size.toSize()};
    }

    void paintFigure(QPainter& painter, const Page& page, QSize size) const {
        painter.fillRect(QRect({}, size), m_request.theme.card);
        const Moment moment = figureMoment();
        const std::optional<ExportView>& view = m_request.view;
        if (!view || !view->lens) {
            paintPage(painter, page, m_request.theme, m_scene, m_request.timeline, moment,
                      view ? std::optional(view->camera) : std::nullopt);
            return;
        }
        const Theme theme = unscaled(m_request.theme);
        const Brush brush{painter, theme};
        page.prepare(painter);
        const PassIndex pass = moment.position.pass;
        paintOverview(brush, m_scene, layOutOverview(m_scene.recording(), pass, page.picture, *view->lens), pass, {});
        coverSpill(brush, page.picture);
        paintHeading(brush, page.heading, headingOf(m_scene, m_request.timeline, moment));
    }

    void paintSlide(QPainter& painter, const Moment& moment, Layers layers = Layers::Both) const {
        if (layers != Layers::Moving) {
            painter.fillRect(QRect({}, slideSize), m_request.theme.card);
        }
        paintPage(painter, Page(slideSize, 1), m_request.theme, m_scene, m_request.timeline, moment, {}, layers);
    }

    [[nodiscard]] QImage paintedOn(QImage slide, const Moment& moment, Layers layers) const {
        QPainter painter(&slide);
        paintSlide(painter, moment, layers);
        painter.end();
        return slide;
    }

    /// As in the window, what does not move during a step is painted once.
    [[nodiscard]] std::vector<QImage> framesOf(Moment moment) const {
        const QImage still = paintedOn({slideSize, QImage::Format_ARGB32_Premultiplied}, moment, Layers::Still);
        const int count = moment.position.step ? framesPerStep : 1;
        std::vector<QImage> frames;
        for (int frame = 1; frame <= count; ++frame) {
            moment.phase = static_cast<double>(frame) / count;
            frames.push_back(paintedOn(still, moment, Layers::Moving));
        }
        return frames;
    }

    const PictureExport& m_request;
    const Supervision& m_supervision;
    Scene m_scene;
};

} // namespace

PictureFormat pictureFormatOf(const std::filesystem::path& path) {
    static const std::map<std::string, PictureFormat> formats{{".png", PictureFormat::Png},
                                                              {".svg", PictureFormat::Svg},
                                                              {".pdf", PictureFormat::Pdf},
                                                              {".gif", PictureFormat::Gif}};
    const auto format = formats.find(extensionOf(path));
    if (format == formats.end()) {
        throw InputError("A picture is saved as .png, .svg, .pdf or .gif, and " + path.filename().string() +
                         " is none.");
    }
    return format->second;
}

Position positionOfStep(const Timeline& timeline, std::uint64_t step) {
    if (step == 0) {
        return {};
    }
    std::uint64_t count = 0;
    for (const Position position : timeline.stops()) {
        if (position.step && ++count == step) {
            return position;
        }
    }
    throw InputError("There is no step " + std::to_string(step) + ": this run has " + countOf(count, "step") + ".");
}

void exportPicture(const std::filesystem::path& path, const PictureExport& request, const Supervision& supervision) {
    const Exporter exporter(request, supervision);
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    switch (pictureFormatOf(path)) {
    case PictureFormat::Png:
        exporter.writePng(file);
        break;
    case PictureFormat::Svg:
        exporter.writeSvg(file);
        break;
    case PictureFormat::Pdf:
        exporter.writePdf(file);
        break;
    case PictureFormat::Gif:
        exporter.writeGif(file);
        break;
    }
    exporter.stopIfCancelled();
    writeFile(path, std::string_view(file.data().constData(), file.data().size()));
}

} // namespace lanescope
