#pragma once

#include "core/instrument/parse/syntax_walk.h"

namespace lanescope::instrumenter {

/// The expressions of a function that need no address.
struct PlainUses {
    /// Those that are only read, or that build their object in another's memory.
    std::set<const clang::Stmt*> read;
    /// Those that are assigned whole.
    std::set<const clang::Stmt*> assigned;

    [[nodiscard]] bool contains(const clang::Stmt& node) const {
        return read.contains(&node) || assigned.contains(&node);
    }
};

PlainUses plainUsesIn(const clang::FunctionDecl& function);

} // namespace lanescope::instrumenter
