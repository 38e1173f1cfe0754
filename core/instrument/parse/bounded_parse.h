#pragma once

#include <clang/Frontend/FrontendAction.h>

#include <memory>

namespace lanescope::instrumenter {

/// An identifier that the parser met outside the system's headers, after macros were expanded.
struct Mention {
    clang::SourceLocation location;
    const clang::IdentifierInfo* name = nullptr;
};

/// Parses a program, unless it is so large or so deeply nested that Clang would take minutes or run out of stack.
/// Clang has no way to stop a parse, so this throws InputError through it and leaks, in a process that is about to end.
std::unique_ptr<clang::FrontendAction> boundedParse(std::vector<Mention>& mentions);

} // namespace lanescope::instrumenter
