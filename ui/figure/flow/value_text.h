#pragma once

#include "ui/figure/flow/flow.h"

namespace lanescope::diagram {

/// A value as a cell shows it: floats rounded, a type's limits by name, vectors and structs on two lines.
std::string shortText(const ValueType& type, std::span<const std::byte> bytes);

/// Empty unless its content is known.
std::string shortText(const DataFlow& flow, const Value& value);

int longestLineOf(std::string_view text);

/// The first number in a value.
double magnitudeOf(const ValueType& type, std::span<const std::byte> bytes);
double magnitudeOf(const DataFlow& flow, const Value& value);

/// What an operator badge says for a site: "+", "×", "max".
std::string symbolOf(const Plan& plan, const Site& site);

} // namespace lanescope::diagram
