#include "ui/web/data/chart_image.h"

#include "ui/plot/chart_view.h"

#include <QCoreApplication>
#include <QPainter>

#include <future>

namespace lanescope::web {
namespace {

/// A chart has few colours but for the rims of its shapes, and takes a third of the room with the commonest alone.
QImage withPalette(const QImage& image) {
    constexpr qsizetype paletteSize = 64;
    QHash<QRgb, int> counts;
    for (const QRgb colour :
         std::span(reinterpret_cast<const QRgb*>(image.constBits()), image.width() * image.height())) {
        ++counts[colour];
    }
    QList<QRgb> palette = counts.keys();
    std::ranges::sort(palette, std::greater(), [&](QRgb colour) { return std::pair(counts.value(colour), colour); });
    return image.convertToFormat(QImage::Format_Indexed8, palette.mid(0, paletteSize));
}

} // namespace

QImage imageOf(const Chart& chart, QSize size, const Theme& theme, const Supervision& supervision) {
    constexpr int pixelRatio = 2;
    const auto drawing = std::make_shared<std::packaged_task<QImage()>>([=] {
        QImage image(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
        image.fill(theme.card);
        QPainter painter(&image);
        painter.scale(pixelRatio, pixelRatio);
        paintChart(painter, size, chart, theme);
        painter.end();
        return image;
    });
    std::future<QImage> image = drawing->get_future();
    QMetaObject::invokeMethod(QCoreApplication::instance(), [drawing] { (*drawing)(); });
    // The interface thread may itself be waiting, for this export to stop.
    while (image.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        throwIfStopped(supervision.stop);
    }
    return withPalette(image.get());
}

} // namespace lanescope::web
