// Shapes and motions are taken apart with structured bindings, so that the build fails if one gains a field that the
// page does not get.
#include "ui/web/data/forms.h"

#include "ui/figure/display/painting.h"

#include <QJsonArray>

#include <fmt/format.h>

namespace lanescope::web {

using namespace diagram;

namespace {

std::string sizeText(const QRectF& rect) {
    return fmt::format("{},{}", tenthsOf(rect.width()), tenthsOf(rect.height()));
}

std::string cssOf(const QColor& colour) {
    return fmt::format("#{:06x}{:02x}", colour.rgb() & 0xFFFFFFU, colour.alpha());
}

} // namespace

int tenthsOf(double length) {
    constexpr double farthest = 1e7;
    return std::isnan(length) ? 0 : qRound(10 * std::clamp(length, -farthest, farthest));
}

void Strip::place(Ref form, QPointF point) {
    const QPoint here(tenthsOf(point.x()), tenthsOf(point.y()));
    const QPoint way = here - std::exchange(m_latest, here);
    m_numbers.insert(m_numbers.end(), {form, way.x(), way.y()});
}

Ref FormWriter::write(const DisplayList& list) {
    Strip strip;
    for (const auto& [clip, moves, items] : list.layers) {
        const std::string size = clip ? "[" + sizeText(*clip) + "]" : "null";
        strip.place(m_pool.addText(fmt::format(R"(["layer",{},{}])", moves, size)), clip.value_or(QRectF()).topLeft());
        double lastOpacity = 1;
        std::size_t lastMotion = 0;
        // Shapes that travel are placed where they set out from.
        QPointF start;
        for (const auto& [shape, opacity, motion] : items) {
            if (std::exchange(lastOpacity, opacity) != opacity) {
                strip.place(m_pool.addText(fmt::format(R"(["opacity",{:.3g}])", opacity)));
            }
            if (std::exchange(lastMotion, motion) != motion) {
                const auto [form, point] = formOf(list.motions[motion]);
                start = point;
                list.motions[motion].route.isEmpty() && list.motions[motion].firstScale == 1 ? strip.place(form)
                                                                                             : strip.place(form, start);
            }
            const auto [form, point] = std::visit([this](const auto& each) { return this->formOf(each); }, shape);
            strip.place(form, start + point);
        }
    }
    return strip.addTo(m_pool);
}

Ref FormWriter::colour(const Colour& colour) {
    const auto& [role, other, share, paleness, alpha, rgb] = colour;
    const auto [known, isNew] = m_colours.try_emplace({role, other, share, paleness, alpha, rgb});
    if (isNew && colour) {
        known->second = m_pool.addText(fmt::format(R"(["{}","{}"])", cssOf(resolve(colour, Theme::light())),
                                                   cssOf(resolve(colour, Theme::dark()))));
    }
    return known->second;
}

Ref FormWriter::points(const QPolygonF& points) {
    std::vector<int> numbers;
    for (qsizetype point = 1; point < points.size(); ++point) {
        const QPointF way = points[point] - points.front();
        numbers.insert(numbers.end(), {tenthsOf(way.x()), tenthsOf(way.y())});
    }
    return m_pool.addText(fmt::format("[{}]", fmt::join(numbers, ",")));
}

Ref FormWriter::stroke(const Stroke& stroke) {
    constexpr std::array caps{"butt", "square", "round"};
    const auto& [ink, width, cap, dashes] = stroke;
    return ink ? m_pool.addText(fmt::format(R"([{},{},"{}",{},{}])", colour(ink), tenthsOf(width),
                                            caps.at(static_cast<std::size_t>(cap)), tenthsOf(dashes[0] * width),
                                            tenthsOf(dashes[1] * width)))
               : Ref();
}

FormWriter::Placed FormWriter::formOf(const Box& box) {
    const auto& [rect, radius, fill, outline, crisp] = box;
    return {m_pool.addText(fmt::format(R"(["box",{},{},{},{},{}])", sizeText(rect.normalized()), tenthsOf(radius),
                                       colour(fill), stroke(outline), crisp)),
            rect.normalized().topLeft()};
}

FormWriter::Placed FormWriter::formOf(const Dot& dot) {
    const auto& [centre, radius, fill] = dot;
    return formOf(Box{{centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)}, radius, fill});
}

FormWriter::Placed FormWriter::formOf(const Line& line) {
    const auto& [from, to, pen] = line;
    return formOf(Path{QPolygonF({from, to}), pen});
}

FormWriter::Placed FormWriter::formOf(const Path& path) {
    const auto& [corners, pen, fill] = path;
    return {m_pool.addText(fmt::format(R"(["path",{},{},{}])", points(corners), colour(fill), stroke(pen))),
            corners.value(0)};
}

FormWriter::Placed FormWriter::formOf(const Text& text) {
    const auto& [origin, words, font, ink] = text;
    const auto& [size, weight, isCode] = font;
    std::string& quoted = m_quoted[words];
    if (quoted.empty()) {
        quoted = jsonOf(words);
    }
    return {m_pool.addText(
                fmt::format(R"(["text",{},{},{},{},{}])", quoted, size, static_cast<int>(weight), isCode, colour(ink))),
            origin};
}

FormWriter::Placed FormWriter::formOf(const Gradient& gradient) {
    const auto& [rect, radius, ends, colours] = gradient;
    return {m_pool.addText(fmt::format(R"(["gradient",{},{},{},{},{}])", sizeText(rect), tenthsOf(radius),
                                       points(QPolygonF({rect.topLeft(), ends[0], ends[1]})), colour(colours[0]),
                                       colour(colours[1]))),
            rect.topLeft()};
}

FormWriter::Placed FormWriter::formOf(const Mosaic& mosaic) {
    const auto& [rect, columns, palette, tiles] = mosaic;
    QJsonArray colours;
    for (const Colour& each : palette) {
        colours << colour(each);
    }
    const QByteArray bytes(reinterpret_cast<const char*>(tiles.data()), std::ssize(tiles));
    return {m_pool.addText(fmt::format(R"(["mosaic",{},{},{},{}])", sizeText(rect), columns, m_pool.add(colours),
                                       m_pool.addText('"' + bytes.toBase64().toStdString() + '"'))),
            rect.topLeft()};
}

FormWriter::Placed FormWriter::formOf(const Motion& motion) {
    const auto& [appears, vanishes, opaque, route, leaves, arrives, firstScale] = motion;
    return {m_pool.addText(fmt::format(R"(["motion",{:.3g},{:.3g},{:.3g},{},{:.3g},{:.3g},{:.3g}])", appears, vanishes,
                                       opaque, points(route), leaves, arrives, firstScale)),
            route.value(0)};
}

} // namespace lanescope::web
