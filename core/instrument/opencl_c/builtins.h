#pragma once

#include "core/instrument/lower/place.h"

namespace lanescope::instrumenter {

/// A call of one of OpenCL C's own functions, with its arguments evaluated.
struct BuiltinCall {
    const clang::CallExpr& expression;
    std::string name;
    std::vector<Value> arguments;

    [[nodiscard]] clang::QualType type() const { return expression.getType().getAtomicUnqualifiedType(); }
    /// The memory that a pointer argument names, as the user would call it: "bins[i]" for "&bins[i]".
    [[nodiscard]] const clang::Expr* target(unsigned argument) const;
};

Value lowerBuiltin(FunctionWriter& writer, const BuiltinCall& call);

/// Whether a built-in function involves other work-items.
bool isSynchronising(std::string_view name);

// Each of these gives nothing if the call is not of its family.

/// vloadN, vstoreN and their half forms.
std::optional<Value> lowerVectorAccess(FunctionWriter& writer, const BuiltinCall& call);
std::optional<Value> lowerAtomic(FunctionWriter& writer, const BuiltinCall& call);
/// Whatever takes an image.
std::optional<Value> lowerImage(FunctionWriter& writer, const BuiltinCall& call);
/// Barriers, fences and asynchronous copies.
std::optional<Value> lowerSynchronisation(FunctionWriter& writer, const BuiltinCall& call);
/// The sub_group_* and work_group_* functions that pass values.
std::optional<Value> lowerCollective(FunctionWriter& writer, const BuiltinCall& call);

/// Notes that the arguments leave the program, as those of printf do.
void logOutput(FunctionWriter& writer, const BuiltinCall& call);

} // namespace lanescope::instrumenter
