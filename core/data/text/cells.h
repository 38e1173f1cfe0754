#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lanescope {

/// Without blanks at either end, the no-break space among them.
std::string_view trimCell(std::string_view cell);

/// The cell as a program would spell it, if it is a number with this decimal mark: "1.234,5" gives "1234.5" for ','
/// and nothing for '.'. Thousands may be set apart by the other mark, by spaces or by apostrophes.
std::optional<std::string> plainSpelling(std::string_view cell, char decimalMark);

/// With either decimal mark.
bool isNumberCell(std::string_view cell);

/// "NA", "#N/A", "null" and their kin.
bool isMissingValue(std::string_view cell);

/// A number, or a failed attempt at one such as "12kg" or "N/A", which must not pass for a heading.
bool looksLikeValue(std::string_view cell);

} // namespace lanescope
