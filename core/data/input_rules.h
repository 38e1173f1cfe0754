#pragma once

#include "core/data/input.h"
#include "core/data/number_text.h"

namespace lanescope {

std::size_t lengthLimit(const InputRules& rules);
/// Throws InputTooLong. `name` starts the sentence: a file's name, or "The input".
[[noreturn]] void refuseLength(std::string_view name, const InputRules& rules);

/// `place` starts the sentence. Throws MisfitError if another type could hold the text.
[[noreturn]] void refuseMisfit(std::string_view place, Misfit misfit, ScalarType type, std::string_view text);

bool isAllowed(double value, const InputRules& rules);
/// Without its last full stop.
std::string describeDisallowed(std::string_view text, const InputRules& rules);

/// Names an element's place in its file: "photo.png, row 3, column 7".
using PlaceNamer = std::function<std::string(std::size_t)>;

/// Converts values to the type that the rules ask for, and refuses any that does not fit or is not allowed.
Array admit(const Array& values, const InputRules& rules, const PlaceNamer& placeOf);

} // namespace lanescope
