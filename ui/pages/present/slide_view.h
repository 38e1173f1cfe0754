#pragma once

#include "ui/slides/draw/slide_layout.h"

#include <QPixmap>
#include <QWidget>

namespace lanescope {

/// Fills itself with a slide, and leaves the places of its pictures to other widgets.
class SlideView : public QWidget {
public:
    explicit SlideView(QWidget* parent = nullptr);

    [[nodiscard]] const Slide& slide() const { return m_slide; }
    void setSlide(Slide slide);

protected:
    /// Of the widget's lengths to the layout's.
    [[nodiscard]] double scale() const;
    [[nodiscard]] SlideLayout places() const { return {m_slide, QSizeF(size()) / scale()}; }
    [[nodiscard]] QRect inPixels(const QRectF& place) const;

    void paintEvent(QPaintEvent* event) override;

private:
    Slide m_slide;
    /// A picture that moves over it has it painted in every frame.
    QPixmap m_drawn;
};

} // namespace lanescope
