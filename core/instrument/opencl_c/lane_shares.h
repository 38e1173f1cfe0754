#pragma once

#include "core/instrument/opencl_c/builtins.h"

namespace lanescope::instrumenter {

/// What an argument of a built-in function gives to each lane of the result.
std::vector<Ingredient> shareOf(const clang::ASTContext& context, const BuiltinCall& call, std::size_t argument);

} // namespace lanescope::instrumenter
