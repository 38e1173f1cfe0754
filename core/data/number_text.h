#pragma once

#include "core/base/ascii.h"
#include "core/data/scalar.h"

namespace lanescope {

enum class Misfit : std::uint8_t { None, NotANumber, NotWhole, OutOfRange, TooSmall };

struct ParsedNumber {
    Scalar value;
    Misfit misfit = Misfit::None;
};

/// Reads a number as programs spell it: "-3", "+2.50", "1e3", "0x1F", "1.5f", "7u", "nan", "-inf".
/// An integer type takes any spelling of a whole number, exactly.
ParsedNumber parseNumber(ScalarType type, std::string_view text);

/// A clause such as `"300" does not fit char, which holds -128 to 127`.
std::string describeMisfit(Misfit misfit, ScalarType type, std::string_view text);

/// A user's text in quotes for a message: cut short, and without control characters.
std::string quoteText(std::string_view text);

std::string_view trimBlanks(std::string_view text);

} // namespace lanescope
