#include "ui/figure/display/painting.h"

#include "ui/figure/display/fonts.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace lanescope::diagram {
namespace {

/// In the order of Role, after None.
constexpr std::array themeColours{
    &Theme::card,    &Theme::inset,       &Theme::idleFill, &Theme::border,       &Theme::outline,    &Theme::barrier,
    &Theme::text,    &Theme::mutedText,   &Theme::faint,    &Theme::textOnAccent, &Theme::read,       &Theme::readFill,
    &Theme::written, &Theme::writtenFill, &Theme::verified, &Theme::problem,      &Theme::problemFill};
static_assert(themeColours.size() == static_cast<std::size_t>(Role::ProblemFill));

QPointF pointAlong(const QPolygonF& route, double share) {
    double length = 0;
    for (qsizetype point = 1; point < route.size(); ++point) {
        length += QLineF(route[point - 1], route[point]).length();
    }
    double left = share * length;
    for (qsizetype point = 1; point < route.size(); ++point) {
        const QLineF segment(route[point - 1], route[point]);
        if (left < segment.length()) {
            return segment.pointAt(left / segment.length());
        }
        left -= segment.length();
    }
    return route.isEmpty() ? QPointF() : route.back();
}

struct ShapePainter {
    QPainter& painter;
    const Theme& theme;
    Fonts fonts;
    /// Of the shape in hand. It is added to its points, since a moved painter would round the places of glyphs twice.
    QPointF offset;

    [[nodiscard]] QColor resolve(const Colour& colour) const { return diagram::resolve(colour, theme); }

    void use(const Stroke& stroke, const Colour& fill = {}) const {
        constexpr std::array caps{Qt::FlatCap, Qt::SquareCap, Qt::RoundCap};
        QPen pen(Qt::NoPen);
        if (stroke.colour) {
            pen = QPen(resolve(stroke.colour), stroke.width, Qt::SolidLine,
                       caps.at(static_cast<std::size_t>(stroke.cap)));
        }
        if (stroke.dashes[0] > 0) {
            pen.setDashPattern({stroke.dashes[0], stroke.dashes[1]});
        }
        painter.setPen(pen);
        painter.setBrush(fill ? QBrush(resolve(fill)) : QBrush());
    }

    void draw(const Shape& shape, const Pose& pose) {
        offset = pose.scale == 1 ? pose.offset : QPointF();
        if (pose.scale == 1) {
            std::visit(*this, shape);
            return;
        }
        const QTransform before = painter.transform();
        painter.setTransform(QTransform(pose.scale, 0, 0, pose.scale, pose.offset.x(), pose.offset.y()) * before);
        std::visit(*this, shape);
        painter.setTransform(before);
    }

    void operator()(const Box& box) const {
        if (box.radius == 0 && !box.outline.colour) {
            painter.fillRect(box.rect.translated(offset), resolve(box.fill));
            return;
        }
        use(box.outline, box.fill);
        painter.drawRoundedRect(box.rect.translated(offset), box.radius, box.radius);
    }

    void operator()(const Dot& dot) const {
        use({}, dot.fill);
        painter.drawEllipse(dot.centre + offset, dot.radius, dot.radius);
    }

    void operator()(const Line& line) const {
        use(line.stroke);
        painter.drawLine(line.from + offset, line.to + offset);
    }

    void operator()(const Path& path) const {
        use(path.stroke, path.fill);
        const QPolygonF points = path.points.translated(offset);
        path.fill ? painter.drawConvexPolygon(points) : painter.drawPolyline(points);
    }

    void operator()(const Text& text) {
        painter.setFont(fonts[text.font].font);
        painter.setPen(resolve(text.colour));
        painter.drawText(text.origin + offset, text.words);
    }

    void operator()(const Gradient& shape) const {
        QLinearGradient gradient(shape.ends[0] + offset, shape.ends[1] + offset);
        gradient.setStops({{0, resolve(shape.colours[0])}, {1, resolve(shape.colours[1])}});
        painter.setPen(Qt::NoPen);
        painter.setBrush(gradient);
        painter.drawRoundedRect(shape.rect.translated(offset), shape.radius, shape.radius);
    }

    void operator()(const Mosaic& mosaic) const {
        const int rowBytes = mosaic.columns * (mosaic.palette.empty() ? 3 : 1);
        QImage image(mosaic.tiles.data(), mosaic.columns, static_cast<int>(mosaic.tiles.size()) / rowBytes, rowBytes,
                     mosaic.palette.empty() ? QImage::Format_RGB888 : QImage::Format_Indexed8);
        QList<QRgb> palette;
        for (const Colour& colour : mosaic.palette) {
            palette << resolve(colour).rgb();
        }
        image.setColorTable(palette);
        painter.drawImage(mosaic.rect.translated(offset), image.convertToFormat(QImage::Format_RGB32));
    }
};

} // namespace

QColor resolve(const Colour& colour, const Theme& theme) {
    const auto of = [&](Role role) {
        return role == Role::Exact ? QColor(colour.rgb) : theme.*themeColours.at(static_cast<std::size_t>(role) - 1);
    };
    QColor mixed = colour.share > 0 ? blend(of(colour.role), of(colour.other), colour.share) : of(colour.role);
    mixed = colour.paleness > 0 ? blend(mixed, theme.card, colour.paleness) : mixed;
    mixed.setAlphaF(colour.alpha);
    return mixed;
}

Pose poseAt(const Motion& motion, double phase) {
    if (phase < motion.appears || phase >= motion.vanishes) {
        return {0};
    }
    const double time = std::clamp((phase - motion.leaves) / (motion.arrives - motion.leaves), 0.0, 1.0);
    const double way = time * time * (3 - 2 * time);
    return {phase < motion.opaque ? (phase - motion.appears) / (motion.opaque - motion.appears) : 1,
            pointAlong(motion.route, way), std::lerp(motion.firstScale, 1.0, way)};
}

void paint(QPainter& painter, const DisplayList& list, const Theme& theme, double phase, Layers layers) {
    ShapePainter shapes{painter, theme};
    for (const Layer& layer : list.layers) {
        if (layers == (layer.moves ? Layers::Still : Layers::Moving)) {
            continue;
        }
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(list.scale, list.scale);
        if (layer.clip) {
            painter.setClipRect(*layer.clip, Qt::IntersectClip);
        }
        const double opacity = painter.opacity();
        for (const Item& item : layer.items) {
            const Pose pose = item.motion == 0 ? Pose() : poseAt(list.motions[item.motion], phase);
            if (pose.opacity == 0) {
                continue;
            }
            const Box* box = std::get_if<Box>(&item.shape);
            if (const bool smooth = box == nullptr || !box->crisp;
                smooth != painter.testRenderHint(QPainter::Antialiasing)) {
                painter.setRenderHint(QPainter::Antialiasing, smooth);
            }
            painter.setOpacity(opacity * item.opacity * pose.opacity);
            shapes.draw(item.shape, pose);
        }
        painter.restore();
    }
}

} // namespace lanescope::diagram
