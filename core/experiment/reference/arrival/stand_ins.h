#pragma once

#include "core/data/array.h"
#include "core/data/element.h"

#include <vector>

/// Inputs that take the place of the user's in a rerun, so that no rounding can hide the loss of one.
namespace lanescope::spec {

/// The positions that have a stand-in in one rerun. The others hold the identity.
struct Share {
    /// Each round deals the positions out afresh, and draws other values.
    std::size_t round = 0;
    std::size_t part = 0;
    std::size_t parts = 1;
    std::size_t first = 0;
    std::size_t end = SIZE_MAX;

    /// Of every `parts` neighbours, each part holds one.
    [[nodiscard]] bool holds(std::size_t position) const;
};

/// Stand-ins are 1 to `levels` times `quantum`, which is a power of two, so that they add and multiply exactly.
struct Grid {
    double quantum = 1;
    double levels = 1;
};

/// The magnitudes of the finite values that are not zero. Both are zero if there are none.
struct Magnitudes {
    double least = 0;
    double most = 0;
    double mean = 0;
};

Magnitudes magnitudesOf(const Array& values);

/// Up to `levels`, in the type of `values` and if possible within their range. Their products must fit `arithmetic`.
Grid gridFor(const Array& values, double levels, ScalarType arithmetic);

/// The number up to which the floating type holds every whole number.
double exactLimit(ScalarType type);

enum class Draw : std::uint8_t {
    /// The level nearest to the value itself, so that sorted values stay sorted and equal ones equal.
    Nearest,
    /// Any level, with the value's own sign.
    KeepingSigns,
    /// Any level and sign. Partial sums then stay near the square root of their length, in whatever order they are
    /// made.
    AnySign,
};

/// For sums. Zeros stay zeros. Buffers with a different `salt` get unrelated values.
Array termsFor(const Array& values, const Share& share, Grid grid, Draw draw, std::uint64_t salt = 0);

/// For products: 1 or -1, and in the first round -1. Ones stay ones.
Array factorsFor(const Array& values, const Share& share);

/// The values at `kept`, and `identity` everywhere else.
Array keepingOnly(const Array& values, std::span<const std::size_t> kept, double identity);

/// Calls `use(position, value)`, with the value as a double.
template <class Use>
void forEachValue(const Array& values, Use use) {
    visitType(values.type(), [&]<class Element>(Element) {
        const auto elements = values.as<Element>();
        for (std::size_t position = 0; position < elements.size(); ++position) {
            use(position, static_cast<double>(elements[position]));
        }
    });
}

/// An array like `values`, of `change(position, value)`.
template <class Change>
Array changed(const Array& values, Change change) {
    return Array::build(values.type(), values.size(), [&](std::span<std::byte> bytes) {
        visitType(values.type(), [&]<class Element>(Element) {
            const auto from = values.as<Element>();
            const auto to = elementsIn<Element>(bytes);
            for (std::size_t position = 0; position < from.size(); ++position) {
                to[position] = static_cast<Element>(change(position, static_cast<double>(from[position])));
            }
        });
    });
}

} // namespace lanescope::spec
