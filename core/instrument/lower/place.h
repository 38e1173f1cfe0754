#pragma once

#include "core/instrument/lower/function_writer.h"

#include <span>

namespace lanescope::instrumenter {

/// What an expression that names storage stands for.
struct Place {
    enum class Kind : std::uint8_t {
        Variable,
        Memory,
        /// A part of a value that has no address, such as a lane of a variable. It can only be read.
        Computed,
    };

    Kind kind = Kind::Memory;
    clang::QualType type;
    /// Memory: the address. Computed: the value.
    Value value;
    ObjectId variable;
    /// For a swizzle of several lanes in memory, their positions from the address.
    std::vector<std::uint32_t> lanes;
    /// Inside a packed struct, so at any address.
    bool packed = false;
    /// What its sites point at and are called. Without an expression, the statement and `name`.
    const clang::Expr* expression = nullptr;
    std::string name;
};

Place computedPlace(Value value, const clang::Expr* expression);

/// What lies `offset` bytes into a place.
Place partOf(FunctionWriter& writer, Place whole, std::uint64_t offset, clang::QualType type, const clang::Expr* part);

/// What a pointer points to.
Place pointee(const Value& pointer, const clang::Expr* expression);

/// Where a variable lives, for a function that owns it or that passes it as an argument.
Place placeOfVariable(FunctionWriter& writer, const clang::VarDecl& variable, const clang::Expr* expression);

/// `update` marks both accesses of a compound assignment.
Value readPlace(FunctionWriter& writer, const Place& place, bool update = false);

/// Gives the value of the assignment.
Value writePlace(FunctionWriter& writer, const Place& place, const Value& value, bool update = false);

/// Logs an argument as the parameter's first value, and gives what to pass.
Value passArgument(FunctionWriter& writer, const clang::VarDecl& parameter, const Value& argument,
                   const clang::Expr* at);

/// Notes what a pointer variable is given, for a program without guards.
void followPointer(FunctionWriter& writer, ObjectId variable, const Value& pointer);

/// Logs that a Variable or Result was read, and gives what it `held` as the value of that event.
Value logRead(FunctionWriter& writer, ObjectId variable, const Value& held, const clang::Expr* at);

/// The code of a pointer's ls_field, even if it has none.
std::string fieldOf(const Value& pointer);

/// The lanes of a vector, as ".s013" selects them.
std::string swizzleSuffix(std::span<const std::uint32_t> lanes);

} // namespace lanescope::instrumenter
