#pragma once

#include <QPolygonF>
#include <QRectF>
#include <QString>

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace lanescope::diagram {

/// The colours of a Theme.
enum class Role : std::uint8_t {
    None,
    Card,
    Inset,
    IdleFill,
    Border,
    Outline,
    Barrier,
    Text,
    MutedText,
    Faint,
    TextOnAccent,
    Read,
    ReadFill,
    Written,
    WrittenFill,
    Verified,
    Problem,
    ProblemFill,
    /// No colour of the theme, but one that the data holds: Colour::rgb.
    Exact,
};

/// `role`, mixed with a `share` of `other`, and then with a share `paleness` of the card's colour.
struct Colour {
    constexpr Colour(Role first = Role::None, Role second = Role::None, double secondShare = 0)
        : role(first), other(second), share(static_cast<float>(secondShare)) {}

    Role role;
    Role other;
    float share;
    float paleness = 0;
    float alpha = 1;
    /// As 0xRRGGBB.
    std::uint32_t rgb = 0;

    explicit operator bool() const { return role != Role::None; }
    bool operator==(const Colour&) const = default;
};

struct Stroke {
    enum class Cap : std::uint8_t { Flat, Square, Round };

    Colour colour;
    /// 0 is the thinnest line that the surface has.
    double width = 1;
    Cap cap = Cap::Flat;
    /// A dash and a gap, in widths. Zero for a solid line.
    std::array<double, 2> dashes{};
};

enum class Weight : std::uint16_t { Normal = 400, Medium = 500, DemiBold = 600, Bold = 700 };

struct Font {
    int size = 14;
    Weight weight = Weight::Normal;
    bool isCode = false;

    auto operator<=>(const Font&) const = default;
};

struct Box {
    QRectF rect;
    double radius = 0;
    Colour fill;
    Stroke outline;
    /// Its edges are not smoothed, which would leave seams between boxes that touch.
    bool crisp = false;
};

struct Dot {
    QPointF centre;
    double radius = 0;
    Colour fill;
};

struct Line {
    QPointF from;
    QPointF to;
    Stroke stroke;
};

/// Open if it is stroked, and convex if it is filled.
struct Path {
    QPolygonF points;
    Stroke stroke;
    Colour fill;
};

/// One line of plain text, which has been cut and aligned already.
struct Text {
    /// The left end of its baseline.
    QPointF origin;
    QString words;
    Font font;
    Colour colour;
};

/// A box whose colour changes from one point to another.
struct Gradient {
    QRectF rect;
    double radius = 0;
    std::array<QPointF, 2> ends;
    std::array<Colour, 2> colours;
};

/// A rectangle of equal tiles.
struct Mosaic {
    QRectF rect;
    int columns = 1;
    std::vector<Colour> palette;
    /// Row by row, as positions in the palette. Without a palette, each has three bytes: red, green and blue.
    std::vector<std::uint8_t> tiles;
};

using Shape = std::variant<Box, Dot, Line, Path, Text, Gradient, Mosaic>;

/// What shapes do while the phase of a step runs from 0 to 1.
struct Motion {
    /// They show from the one phase until just before the other.
    double appears = 0;
    double vanishes = 2;
    /// They fade in evenly between `appears` and this.
    double opaque = 0;
    /// Their origin travels along it between the two phases, by length, with a soft start and stop.
    QPolygonF route;
    double leaves = 0;
    double arrives = 1;
    /// On the way they grow, about their origin, from this scale to 1.
    double firstScale = 1;
};

struct Item {
    Shape shape;
    double opacity = 1;
    /// A position in the list's motions. The first of those stands still.
    std::size_t motion = 0;
};

struct Layer {
    std::optional<QRectF> clip;
    /// It changes with the phase, or lies over a layer that does. The others can be kept as an image.
    bool moves = false;
    std::vector<Item> items;
};

/// A picture of one step as plain data, from the back to the front. Playing it takes a theme and a phase.
struct DisplayList {
    /// Multiplies every length.
    double scale = 1;
    std::vector<Layer> layers;
    std::vector<Motion> motions{{}};
};

} // namespace lanescope::diagram
