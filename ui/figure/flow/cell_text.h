#pragma once

#include "ui/figure/flow/figure.h"

namespace lanescope::diagram {

/// A value as a cell shows it: floats rounded, a type's limits by name, vectors and structs on two lines.
std::string shortText(const ValueType& type, std::span<const std::byte> bytes);

/// Empty unless the cell holds a value.
std::string cellText(const Figure& figure, const Cell& cell);

int longestLineOf(std::string_view text);

/// The first number in a value.
double magnitudeOf(const ValueType& type, std::span<const std::byte> bytes);

/// What an operator badge says for a site: "+", "×", "max".
std::string symbolOf(const Plan& plan, const Site& site);

} // namespace lanescope::diagram
