#pragma once

#include "ui/figure/display/display_list.h"
#include "ui/web/data/pool.h"

#include <QHash>

#include <map>

namespace lanescope::web {

/// A length as the page has it: in tenths of a pixel.
int tenthsOf(double length);

/// Forms at places. Each place is told from the one before, so a picture that has scrolled is nearly the same strip.
class Strip {
public:
    void place(Ref form, QPointF point);
    /// At the same place as the one before.
    void place(Ref form) { m_numbers.insert(m_numbers.end(), {form, 0, 0}); }
    [[nodiscard]] Ref addTo(Pool& pool) const { return pool.addSequence(m_numbers, 3); }

private:
    std::vector<int> m_numbers;
    QPoint m_latest;
};

/// Writes display lists as strips. A form is a shape without its place, or a change of layer, opacity or motion.
/// resources/web/data.d.ts has the other end.
class FormWriter {
public:
    explicit FormWriter(Pool& pool) : m_pool(pool) {}

    Ref write(const diagram::DisplayList& list);
    /// As it is in the light theme and in the dark one.
    Ref colour(const diagram::Colour& colour);
    /// Told from the first of them.
    Ref points(const QPolygonF& points);

private:
    using Placed = std::pair<Ref, QPointF>;

    Placed formOf(const diagram::Box& box);
    Placed formOf(const diagram::Dot& dot);
    Placed formOf(const diagram::Line& line);
    Placed formOf(const diagram::Path& path);
    Placed formOf(const diagram::Text& text);
    Placed formOf(const diagram::Gradient& gradient);
    Placed formOf(const diagram::Mosaic& mosaic);
    Placed formOf(const diagram::Motion& motion);
    Ref stroke(const diagram::Stroke& stroke);

    Pool& m_pool;
    std::map<std::tuple<diagram::Role, diagram::Role, float, float, float, std::uint32_t>, Ref> m_colours;
    QHash<QString, std::string> m_quoted;
};

} // namespace lanescope::web
