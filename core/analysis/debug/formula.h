#pragma once

#include "core/data/scalar.h"

#include <vector>

namespace lanescope::debug {

/// An expression of OpenCL C that changes nothing.
struct Formula {
    enum class Kind : std::uint8_t { Number, Name, Call, Cast, Subscript, Member, Unary, Binary, Choice };

    Kind kind = Kind::Number;
    /// The name, function, type, field or operator.
    std::string word;
    /// A Subscript has what it applies to, then one for each pair of brackets.
    std::vector<Formula> operands;
    Scalar number;
};

inline constexpr std::size_t longestFormula = 256;

/// Throws InputError, which says what is wrong and where.
Formula parseFormula(std::string_view text);

} // namespace lanescope::debug
