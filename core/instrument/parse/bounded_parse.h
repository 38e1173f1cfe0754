#pragma once

#include <clang/Frontend/FrontendAction.h>

#include <memory>

namespace lanescope::instrumenter {

/// Parses a program, unless it is so large or so deeply nested that Clang would take minutes or run out of stack.
/// Clang has no way to stop a parse, so this throws InputError through it and leaks, in a process that is about to end.
std::unique_ptr<clang::FrontendAction> boundedParse();

} // namespace lanescope::instrumenter
