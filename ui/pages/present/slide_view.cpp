#include "ui/pages/present/slide_view.h"

#include "ui/figure/display/painting.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/slides/draw/slide_drawing.h"

#include <QPainter>

namespace lanescope {

SlideView::SlideView(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    followTheme(this, [this](const Theme&) { m_drawn = {}; });
}

void SlideView::setSlide(Slide slide) {
    m_slide = std::move(slide);
    QStringList words{m_slide.title, m_slide.headline};
    for (const SlideSide& side : m_slide.sides) {
        words << side.caption.words << side.detail << side.verdict.words;
    }
    words << m_slide.note;
    words.removeAll(QString());
    setAccessibleDescription(words.join(". "));
    m_drawn = {};
    update();
}

double SlideView::scale() const {
    const double fitting = std::min(1.0 * width() / slideSize.width(), 1.0 * height() / slideSize.height());
    return std::max(fitting, 0.75) * themeOf(this).textScale;
}

QRect SlideView::inPixels(const QRectF& place) const {
    return QRectF(place.topLeft() * scale(), place.size() * scale()).toRect();
}

void SlideView::paintEvent(QPaintEvent* /*event*/) {
    if (const QSize pixels = size() * devicePixelRatio(); m_drawn.size() != pixels) {
        m_drawn = QPixmap(pixels);
        m_drawn.setDevicePixelRatio(devicePixelRatio());
        m_drawn.fill(themeOf(this).card);
        diagram::DisplayList list = drawSlide(m_slide, places());
        list.scale = scale();
        QPainter painter(&m_drawn);
        paint(painter, list, themeOf(this));
    }
    QPainter(this).drawPixmap(0, 0, m_drawn);
}

} // namespace lanescope
