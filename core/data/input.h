#pragma once

#include "core/base/error.h"
#include "core/data/shape.h"

#include <filesystem>
#include <variant>

namespace lanescope {

enum class Pattern : std::uint8_t {
    /// Uniform over the range: whole numbers if both its ends are, else one of 101 evenly spaced values.
    Random,
    /// Counts up from the low end, and starts again only where the type or the allowed range ends.
    Ramp,
    Ones,
    /// One value in four is random, and the rest are the nearest to zero that the range has.
    Sparse,
    /// The two ends of the range in turn.
    Alternating,
};

inline constexpr std::array patterns{Pattern::Random, Pattern::Ramp, Pattern::Ones, Pattern::Sparse,
                                     Pattern::Alternating};

std::string_view nameOf(Pattern pattern);
/// Throws InputError listing the patterns there are.
Pattern patternNamed(std::string_view name);

struct GeneratedInput {
    Pattern pattern = Pattern::Random;
    std::size_t size = 16;
    std::uint64_t seed = 1;

    bool operator==(const GeneratedInput&) const = default;
};

/// Numbers that the user typed or pasted.
struct TypedInput {
    std::string text;
    /// Of the data that the numbers were edited from. It holds while they are as many.
    ArrayShape shape;

    bool operator==(const TypedInput&) const = default;
};

struct FileInput {
    std::filesystem::path path;
    /// A header's name, a position counted from 1, "all" for every cell row by row, or "lines" for one number a
    /// line. For an image, "grey", "rgb" or "rgba". Empty if the file needs no choice.
    std::string column;

    bool operator==(const FileInput&) const = default;
};

using Input = std::variant<GeneratedInput, TypedInput, FileInput>;

/// Both ends are included.
struct ValueRange {
    double low = 0;
    double high = 99;

    bool operator==(const ValueRange&) const = default;
};

/// What an experiment asks of its input.
struct InputRules {
    ScalarType type = ScalarType::Int;
    /// Where generated values fall.
    ValueRange generated;
    /// A value outside this range is refused, and the message ends with the sentence `whyAllowed`.
    std::optional<ValueRange> allowed;
    std::string whyAllowed;
    /// Longer input is refused before it is read whole, and the message ends with the sentence `whyLimited`.
    std::size_t maxLength = maxElements;
    std::string whyLimited;
    /// The numbers that a pixel gives: 1 for grey, 3 for colour, and 4 with its opacity.
    std::size_t channels = 1;
    /// A table of nothing but numbers is read whole, with no choice of column.
    bool takesMatrix = false;
};

/// The input has more elements than InputRules::maxLength.
class InputTooLong : public InputError {
public:
    using InputError::InputError;
};

/// Throws InputError with the line and column of whatever is wrong.
ShapedArray loadShapedInput(const Input& input, const InputRules& rules);
Array loadInput(const Input& input, const InputRules& rules);

} // namespace lanescope
