#pragma once

#include "core/recording/recording.h"

namespace lanescope::debug {

/// Why an expression has no value.
struct Unknown {
    std::string why;
};

/// Memory that an expression has reached and not yet read.
struct Reference {
    /// A buffer, where the kernel was not given it under that name.
    std::variant<ObjectId, BufferIndex> memory;
    std::int64_t offset = 0;
    /// It points to a run of elements, and is none itself.
    bool isPointer = false;
    /// How many there are, if it is an array. Zero for a pointer.
    std::uint32_t length = 0;
    /// The dimensions of each element, if that is an array.
    std::span<const std::uint32_t> extents;
    /// A struct, a pointer or something opaque. Null for numbers.
    const ValueType* type = nullptr;
    /// In a struct, the way to a struct that is nested in it: "box.".
    std::string fieldPath;
    ScalarType scalar = ScalarType::Int;
    std::uint32_t lanes = 1;

    /// Takes the type of its elements, which must outlive it.
    Reference& of(const ValueType& element);
    [[nodiscard]] std::uint32_t elementBytes() const;
    /// Moves a pointer by some of the things that it points to.
    [[nodiscard]] Reference movedBy(std::int64_t count) const;
};

using Operand = std::variant<Unknown, Scalar, Reference>;

/// `pointer[index]`, or a lane of a vector.
Operand elementOf(const Reference& pointer, std::int64_t index);
/// `value.name`: a field of a struct, or one lane of a vector.
Operand memberOf(const Reference& value, const std::string& name);
/// What a logged pointer of some type points to.
Operand pointerIn(const ProgramMap& program, const ValueType& type, std::uint64_t logged);

} // namespace lanescope::debug
