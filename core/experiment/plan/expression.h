#pragma once

#include "core/experiment/definition.h"

namespace lanescope::spec {

/// What names mean. Numbers are kept as text, so that 64-bit values reach a kernel exactly.
using Values = std::map<std::string, std::string>;

// All of these throw InputError with the place of the text.

double evaluate(const Text& expression, const Values& values);

bool holds(const Text& condition, const Values& values);

/// A whole number that is not negative.
std::size_t countOf(const Text& expression, const Values& values);

/// A literal or a name as it stands, or what any other expression comes to.
std::string valueOf(const Text& expression, const Values& values);

Scalar scalarOf(const Text& expression, ScalarType type, const Values& values);

/// Replaces each "{expression}" with its value.
std::string expand(const Text& words, const Values& values);

/// "16", "0.25": without an exponent for any whole number that a buffer's size can be.
std::string numberText(double number);

} // namespace lanescope::spec
