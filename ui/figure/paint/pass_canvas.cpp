#include "ui/figure/paint/pass_canvas.h"

#include "core/analysis/inquiry/inquiry.h"

namespace lanescope::diagram {

PassCanvas::PassCanvas(const Brush& brush, const Scene& shown, const PictureLayout& whole, const PassLayout& pass,
                       const Moment& moment)
    : Brush(brush), scene(shown), recording(shown.recording()), trace(*recording.passes[pass.figure->pass].trace),
      picture(whole), layout(pass), figure(*pass.figure),
      current(figure.pass == moment.position.pass ? moment.position.step : std::nullopt),
      toCome(firstStepToCome(figure.pass, moment.position)), future(figure.pass > moment.position.pass),
      phase(moment.phase), withheld(moment.withheld),
      lighting(moment.inquiry ? &shown.lighting(moment.inquiry, figure.pass) : nullptr),
      followsItem(moment.inquiry && moment.inquiry->workItem() != nullptr) {}

bool PassCanvas::inSight(double top, double bottom) const {
    return bottom >= picture.plot.top() && top <= picture.plot.bottom();
}

bool PassCanvas::inSight(RowIndex row) const {
    const RowPlace& place = layout.rows.places[row];
    const double top = layout.top + place.top;
    return !place.hidden && inSight(top - highestRowPitch / 2, top + highestRowPitch / 2);
}

bool PassCanvas::inSight(const QRectF& rect) const {
    return inSight(rect.top(), rect.bottom()) && rect.right() >= picture.plot.left() &&
           rect.left() <= picture.plot.right();
}

std::pair<int, int> PassCanvas::columnsInSight(bool seamless) const {
    return {layout.columns.columnAt(picture.plot.left(), seamless),
            layout.columns.columnAt(picture.plot.right(), seamless) + 1};
}

std::pair<int, int> PassCanvas::framesInSight() const {
    const auto [first, end] = columnsInSight();
    return {first / figure.frameColumns, std::min((end - 1) / figure.frameColumns + 1, layout.columns.frames)};
}

double PassCanvas::laneCentre(int frame, std::size_t item) const {
    const QRectF rect = layout.frameRect(frame);
    const double width = figure.frameColumns * layout.columns.pitch;
    return rect.center().x() + width * ((static_cast<double>(item) + 0.5) / static_cast<double>(groupSize()) - 0.5);
}

QString idText(std::size_t linear, const Extent& counts, std::uint32_t dimensions) {
    if (dimensions == 1) {
        return QString::number(linear);
    }
    QStringList parts;
    for (std::uint32_t dimension = 0; dimension < dimensions; ++dimension) {
        parts << QString::number(linear % counts[dimension]);
        linear /= counts[dimension];
    }
    return u'(' + parts.join(", ") + u')';
}

} // namespace lanescope::diagram
