#include "ui/web/data/chart_image.h"

#include "ui/plot/chart_view.h"

#include <QCoreApplication>
#include <QPainter>

#include <future>

namespace lanescope::web {

QImage imageOf(const Chart& chart, QSize size, const Theme& theme, const Supervision& supervision) {
    constexpr int pixelRatio = 2;
    const auto drawing = std::make_shared<std::packaged_task<QImage()>>([=] {
        QImage image(size * pixelRatio, QImage::Format_RGB32);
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
    return image.get();
}

} // namespace lanescope::web
