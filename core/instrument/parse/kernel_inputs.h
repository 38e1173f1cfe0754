#pragma once

#include "core/instrument/parse/syntax_walk.h"

namespace lanescope::instrumenter {

/// One argument of the kernel that the host launches. In OpenCL C, these are the source's own parameters.
struct KernelInput {
    enum class Kind : std::uint8_t {
        /// The value of a parameter or a variable, or of a part of one.
        Value,
        /// The same, and it is a pointer: the host gives the memory that it points to.
        Pointer,
        /// The host gives the memory that the variable itself stands for.
        Memory,
        /// The host gives all that the pointers at `offset` in the elements of another input lead to.
        Pointee,
    };

    Kind kind = Kind::Value;
    const clang::VarDecl* variable = nullptr;
    std::string name;
    /// Of the value, or of what lies in the memory.
    clang::QualType type;
    std::uint64_t offset = 0;
    Space space = Space::Private;
    /// The field of the variable that holds it, if it is a part.
    const clang::FieldDecl* field = nullptr;
    /// The position of that other input.
    std::uint32_t holder = 0;
};

std::vector<KernelInput> inputsOf(const clang::FunctionDecl& kernel);

/// The values that follow those where the program asks for pointer offsets: one for each pointer, in their order.
std::vector<KernelInput> offsetInputsOf(const clang::FunctionDecl& kernel);

/// A variable outside any kernel whose value a launch brings. Each thread keeps a copy.
bool isGivenValue(const clang::VarDecl& variable);

/// One whose memory a launch brings.
bool isGivenMemory(const clang::VarDecl& variable);

/// What tells such memories apart: every `extern __shared__` array is the same one.
const clang::VarDecl* memoryKeyOf(const clang::VarDecl& variable);

/// Null if it has none that does anything.
const clang::Expr* initialiserOf(const clang::VarDecl& variable);

bool holdsPointers(clang::QualType type);

} // namespace lanescope::instrumenter
