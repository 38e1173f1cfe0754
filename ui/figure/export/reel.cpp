#include "ui/figure/export/reel.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/recording/wording.h"
#include "ui/figure/display/brush.h"
#include "ui/figure/display/painting.h"
#include "ui/figure/export/gif_writer.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

#include <algorithm>
#include <future>
#include <map>

namespace lanescope {
namespace {

constexpr double figurePixelRatio = 2;
constexpr std::size_t mostAnimatedSteps = 500;

// A step lasts about as long as in the window. Times are in hundredths of a second.
constexpr int framesPerStep = 12;
constexpr int frameTime = 6;
constexpr int restTime = 70;
constexpr int readingTime = 250;

void writePng(QIODevice& file, const Shot& shot, const Theme& theme) {
    QImage image(shot.size * figurePixelRatio, QImage::Format_RGB32);
    QPainter painter(&image);
    painter.scale(figurePixelRatio, figurePixelRatio);
    shot.paintOn(painter, theme);
    painter.end();
    if (!image.save(&file, "PNG")) {
        throw Error("The PNG could not be encoded.");
    }
}

QByteArray svgOf(QSize size, const std::function<void(QPainter&)>& draw) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(size);
    svg.setResolution(96);
    svg.setViewBox(QRect({}, size));
    svg.setTitle("Lanescope");
    svg.setDescription("Made with Lanescope");
    QPainter painter(&svg);
    draw(painter);
    painter.end();
    return buffer.data();
}

/// Qt's SVG generator ignores clipping, so each layer is generated apart, and its elements get their clip here.
QByteArray elementsOf(const Shot& shot, const Shot::Part& part, diagram::Layer layer, const Theme& theme, int number) {
    const QRectF clip = layer.clip ? QTransform::fromScale(part.list.scale, part.list.scale).mapRect(*layer.clip)
                                   : QRectF({}, shot.size);
    layer.clip.reset();
    const QByteArray whole = svgOf(shot.size, [&](QPainter& painter) {
        paint(painter, {part.list.scale, {layer}, part.list.motions}, theme, part.phase.value_or(1));
    });
    const qsizetype start = whole.indexOf("<defs>");
    const QByteArray id = "layer" + QByteArray::number(number);
    QByteArray elements = whole.mid(start, whole.lastIndexOf("</svg>") - start);
    // Each generator numbers its gradients from 1.
    elements.replace(R"(id="gradient)", R"(id=")" + id + "gradient");
    elements.replace(R"(="url(#gradient)", R"(="url(#)" + id + "gradient");
    const QString rect = QString(R"(<rect x="%1" y="%2" width="%3" height="%4"/>)")
                             .arg(clip.x())
                             .arg(clip.y())
                             .arg(clip.width())
                             .arg(clip.height());
    return R"(<defs><clipPath id=")" + id + R"(">)" + rect.toUtf8() + "</clipPath></defs>\n" +
           R"(<g clip-path="url(#)" + id + ")\">\n" + elements + "</g>\n";
}

void writeSvg(QIODevice& file, const Shot& shot, const QString& title, const Theme& theme) {
    QByteArray svg = svgOf(shot.size, [&](QPainter& painter) { painter.fillRect(QRect({}, shot.size), theme.card); });
    svg.truncate(svg.lastIndexOf("</svg>"));
    // Some versions of Qt write a title as markup and others as text, so it is put in here.
    svg.replace("<title>Lanescope</title>",
                "<title>" + diagram::printable(title).simplified().toHtmlEscaped().toUtf8() + "</title>");
    int number = 0;
    for (const Shot::Part& part : shot.parts) {
        for (const diagram::Layer& layer : part.list.layers) {
            svg += elementsOf(shot, part, layer, theme, ++number);
        }
    }
    // Qt names only the first family, and a viewer that lacks it would fall back on a serif.
    svg.replace(R"(font-family="Inter")", R"(font-family="Inter, sans-serif")");
    svg.replace(R"(font-family="JetBrains Mono")", R"(font-family="JetBrains Mono, monospace")");
    file.write(svg + "</svg>\n");
}

/// As in the window, what does not move during a step is painted once.
std::vector<QImage> framesOf(const Shot& shot, const Theme& theme) {
    const auto paintedOn = [&](QImage image, double time, diagram::Layers layers) {
        QPainter painter(&image);
        for (const Shot::Part& part : shot.parts) {
            paint(painter, part.list, theme, part.phase.value_or(time < part.slowness ? time / part.slowness : 1),
                  layers);
        }
        painter.end();
        return image;
    };
    QImage still(shot.size, QImage::Format_ARGB32_Premultiplied);
    still.fill(theme.card);
    still = paintedOn(std::move(still), 1, diagram::Layers::Still);
    const double slowest = std::ranges::max_element(shot.parts, {}, &Shot::Part::slowness)->slowness;
    const int count = std::max(1, static_cast<int>(framesPerStep * slowest));
    std::vector<QImage> frames;
    for (int frame = 1; frame <= count; ++frame) {
        frames.push_back(paintedOn(still, frame == count ? slowest : slowest * frame / count, diagram::Layers::Moving));
    }
    return frames;
}

void writeGif(QIODevice& file, const Reel& reel, const Theme& theme, const Supervision& supervision) {
    if (reel.count > mostAnimatedSteps) {
        throw InputError("A GIF holds up to " + countOf(mostAnimatedSteps, "step") + ", and this would have " +
                         std::to_string(reel.count) + ". Use a smaller input, or a range of steps.");
    }
    // The palette takes its further colours from these. A comparison begins and ends without pictures.
    std::vector<QImage> samples;
    for (const std::size_t index : {std::size_t{0}, reel.count / 2, reel.count - 1}) {
        Shot shot = reel.shotAt(index);
        for (Shot::Part& part : shot.parts) {
            part.slowness = 0;
        }
        samples.push_back(framesOf(shot, theme).back());
    }
    GifWriter gif(file, samples.front().size(), theme, samples);
    // One step is encoded while the next is drawn.
    std::future<void> encoding = std::async(std::launch::deferred, [] {});
    for (std::size_t step = 0; step < reel.count; ++step) {
        throwIfStopped(supervision.stop);
        if (supervision.report) {
            supervision.report({"Drawing step " + std::to_string(step + 1) + " of " + std::to_string(reel.count),
                                static_cast<double>(step) / static_cast<double>(reel.count)});
        }
        const Shot shot = reel.shotAt(step);
        std::vector<QImage> frames = framesOf(shot, theme);
        encoding.get();
        const int lastTime = shot.lingers || step + 1 == reel.count ? readingTime : restTime;
        encoding = std::async(std::launch::async, [&gif, lastTime, frames = std::move(frames)] {
            for (const QImage& frame : frames) {
                gif.add(frame, &frame == &frames.back() ? lastTime : frameTime);
            }
        });
    }
    encoding.get();
    gif.finish();
}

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

void Shot::paintOn(QPainter& painter, const Theme& theme) const {
    painter.fillRect(QRect({}, size), theme.card);
    for (const Part& part : parts) {
        paint(painter, part.list, theme, part.phase.value_or(1));
    }
}

void saveReel(const std::filesystem::path& path, const Reel& reel, const Theme& theme, const Supervision& supervision) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    switch (pictureFormatOf(path)) {
    case PictureFormat::Png:
        writePng(file, reel.shotAt(reel.count - 1), theme);
        break;
    case PictureFormat::Svg:
        writeSvg(file, reel.shotAt(reel.count - 1), reel.title, theme);
        break;
    case PictureFormat::Gif:
        writeGif(file, reel, theme, supervision);
        break;
    }
    throwIfStopped(supervision.stop);
    writeFile(path, std::string_view(file.data().constData(), file.data().size()));
}

} // namespace lanescope
