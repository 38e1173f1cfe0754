#include "ui/figure/export/picture_export.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/recording/wording.h"
#include "ui/figure/display/painting.h"
#include "ui/figure/export/gif_writer.h"
#include "ui/figure/page.h"

#include <QBuffer>
#include <QPainter>
#include <QPainterPath>
#include <QSvgGenerator>

#include <algorithm>
#include <future>

namespace lanescope {

using namespace diagram;

namespace {

constexpr double tallestFigure = 3000;
constexpr double figurePixelRatio = 2;
constexpr std::size_t mostAnimatedSteps = 500;

// A step lasts about as long as in the window. Times are in hundredths of a second.
constexpr int framesPerStep = 12;
constexpr int frameTime = 6;
constexpr int restTime = 70;
constexpr int endTime = 250;

/// Qt's SVG generator ignores clipping. So layers go from the narrowest clip to the widest, each with a cover over what
/// has spilled out of it.
void paintCovered(QPainter& painter, DisplayList list, const Theme& theme) {
    const QRectF whole = painter.window();
    std::vector<Layer> layers = std::move(list.layers);
    std::ranges::stable_sort(layers, {}, [&](const Layer& layer) { return layer.clip.value_or(whole).width(); });
    for (Layer& layer : layers) {
        QPainterPath outside;
        outside.addRect(whole);
        outside.addRect(layer.clip.value_or(whole));
        list.layers = {std::move(layer)};
        paint(painter, list, theme);
        painter.fillPath(outside, theme.card);
    }
}

class Exporter {
public:
    Exporter(const PictureExport& request, const Supervision& supervision)
        : m_request(request), m_supervision(supervision), m_scene(request.recording) {}

    void writePng(QIODevice& file) const {
        const auto [list, size] = drawFigure();
        QImage image(size * figurePixelRatio, QImage::Format_ARGB32_Premultiplied);
        QPainter painter(&image);
        painter.scale(figurePixelRatio, figurePixelRatio);
        painter.fillRect(QRect({}, size), m_request.theme.card);
        paint(painter, list, m_request.theme);
        painter.end();
        if (!image.convertToFormat(QImage::Format_RGB32).save(&file, "PNG")) {
            throw Error("The PNG could not be encoded.");
        }
    }

    void writeSvg(QBuffer& file) const {
        const auto [list, size] = drawFigure();
        QSvgGenerator svg;
        svg.setOutputDevice(&file);
        svg.setSize(size);
        svg.setResolution(96);
        svg.setViewBox(QRect({}, size));
        svg.setTitle("Lanescope");
        svg.setDescription("Made with Lanescope");
        QPainter painter(&svg);
        painter.fillRect(QRect({}, size), m_request.theme.card);
        paintCovered(painter, list, m_request.theme);
        painter.end();
        // Some versions of Qt write a title as markup and others as text, so it is put in here.
        const QByteArray escaped = "<title>" + title().toHtmlEscaped().toUtf8() + "</title>";
        const QByteArray standIn = "<title>Lanescope</title>";
        file.buffer().replace(file.buffer().indexOf(standIn), standIn.size(), escaped);
        // Qt names only the first family, and a viewer that lacks it would fall back on a serif.
        file.buffer().replace(R"(font-family="Inter")", R"(font-family="Inter, sans-serif")");
        file.buffer().replace(R"(font-family="JetBrains Mono")", R"(font-family="JetBrains Mono, monospace")");
    }

    void writeGif(QIODevice& file) const {
        const std::vector<Moment> steps = moments();
        const std::array samples{framesOf(steps.front()).back(), framesOf(steps.back()).back()};
        GifWriter gif(file, slideSize, m_request.theme, samples);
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

    [[nodiscard]] Moment momentAt(Position position) const {
        return {.position = position,
                .cost = m_request.cost.value_or(costViewOf(m_request.recording->plan.staging)),
                .picture = m_request.picture,
                .focus = m_request.focus,
                .firstStep = m_request.timeline.firstStepAt(position)};
    }

    [[nodiscard]] Moment figureMoment() const {
        const std::vector<Position>& stops = m_request.timeline.stops();
        Moment moment = m_request.moment.value_or(momentAt(stops.empty() ? Position() : stops.back()));
        moment.firstStep = m_request.timeline.firstStepAt(moment.position);
        return moment;
    }

    [[nodiscard]] std::vector<Moment> moments() const {
        std::vector<Position> stops = m_request.timeline.stops();
        if (m_request.moment || stops.empty()) {
            return {figureMoment()};
        }
        std::erase_if(stops,
                      [this](Position stop) { return stop < m_request.first || stop > m_request.last.value_or(stop); });
        if (stops.size() > mostAnimatedSteps) {
            throw InputError("A GIF holds up to " + countOf(mostAnimatedSteps, "step") + ", and this would have " +
                             std::to_string(stops.size()) + ". Use a smaller input, or a range of steps.");
        }
        std::vector<Moment> all;
        all.reserve(stops.size());
        for (const Position position : stops) {
            all.push_back(momentAt(position));
        }
        return all;
    }

    [[nodiscard]] QString title() const {
        return printable(QString::fromStdString(m_scene.recording().plan.title)).simplified();
    }

    [[nodiscard]] DisplayList draw(const Page& page, const Moment& moment,
                                   const std::optional<Viewpoint>& viewpoint = {}) const {
        const Heading heading = headingOf(m_scene, m_request.timeline, moment);
        if (m_scene.recording().passes.empty()) {
            return page.draw(heading, nullptr);
        }
        Navigator navigator(m_scene, moment, page.picture);
        if (viewpoint) {
            navigator.setViewpoint(*viewpoint);
        }
        return page.draw(heading, &navigator.shown());
    }

    /// With the size that it fills.
    [[nodiscard]] std::pair<DisplayList, QSize> drawFigure() const {
        const Moment moment = figureMoment();
        if (const std::optional<ExportView>& view = m_request.view) {
            return {draw(Page(view->size, 1), moment, view->viewpoint), view->size.toSize()};
        }
        const Page slide(slideSize, 1);
        if (m_scene.recording().passes.empty()) {
            return {draw(slide, moment), {slideSize.width(), 80}};
        }
        const double tallest = tallestFigure - pictureMargins.top() - pictureMargins.bottom();
        const auto [area, filled] = Navigator(m_scene, moment, slide.picture).values().wholeSize(tallest);
        return {draw(Page(area.grownBy(pictureMargins), 1), moment),
                QSizeF(area.width(), filled).grownBy(pictureMargins).toSize()};
    }

    /// As in the window, what does not move during a step is painted once.
    [[nodiscard]] std::vector<QImage> framesOf(const Moment& moment) const {
        const DisplayList list = draw(Page(slideSize, 1), moment);
        const auto paintedOn = [&](QImage image, double phase, Layers layers) {
            QPainter painter(&image);
            paint(painter, list, m_request.theme, phase, layers);
            painter.end();
            return image;
        };
        QImage still(slideSize, QImage::Format_ARGB32_Premultiplied);
        still.fill(m_request.theme.card);
        still = paintedOn(std::move(still), 1, Layers::Still);
        const int count =
            moment.position.step
                ? static_cast<int>(framesPerStep * m_scene.costMarks(moment.position, moment.cost).turns.slowness())
                : 1;
        std::vector<QImage> frames;
        for (int frame = 1; frame <= count; ++frame) {
            frames.push_back(paintedOn(still, static_cast<double>(frame) / count, Layers::Moving));
        }
        return frames;
    }

    const PictureExport& m_request;
    const Supervision& m_supervision;
    Scene m_scene;
};

} // namespace

PictureFormat pictureFormatOf(const std::filesystem::path& path) {
    static const std::map<std::string, PictureFormat> formats{
        {".png", PictureFormat::Png}, {".svg", PictureFormat::Svg}, {".gif", PictureFormat::Gif}};
    const auto format = formats.find(extensionOf(path));
    if (format == formats.end()) {
        throw InputError("A picture is saved as .png, .svg, .pdf, .gif or .html, and " + path.filename().string() +
                         " is none.");
    }
    return format->second;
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
    case PictureFormat::Gif:
        exporter.writeGif(file);
        break;
    }
    exporter.stopIfCancelled();
    writeFile(path, std::string_view(file.data().constData(), file.data().size()));
}

} // namespace lanescope
