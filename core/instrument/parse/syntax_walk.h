#pragma once

#include "core/instrument/parse/cxx_syntax.h"
#include "core/instrument/parse/parsed_program.h"

#include <set>

namespace lanescope::instrumenter {

/// Visits a statement and all that is evaluated inside it, outermost first.
void forEachNode(const clang::Stmt* root, const std::function<void(const clang::Stmt&)>& visit);

/// The same for a function's body, after a constructor's initialisers.
void forEachNode(const clang::FunctionDecl& function, const std::function<void(const clang::Stmt&)>& visit);

/// The variable that an expression names, if that is all it does.
const clang::VarDecl* variableNamedBy(const clang::Expr& expression);

/// What a statement assigns, increments or decrements, if it does.
const clang::Expr* targetOf(const clang::Stmt& statement);

/// A function with the helpers that it calls, each after those it calls itself.
struct CallTree {
    std::vector<const clang::FunctionDecl*> functions;
    /// Those that are written out where they are called, and are not among the others.
    std::vector<const clang::FunctionDecl*> library;
    /// A call that closes a cycle.
    const clang::Expr* recursion = nullptr;

    void add(const clang::FunctionDecl& function);

private:
    std::set<const clang::FunctionDecl*> m_open;
};

/// The variables that a function declares in its body.
std::vector<const clang::VarDecl*> variablesDeclaredIn(const clang::FunctionDecl& function);

/// Those that the functions declare or name, each once and without parameters.
std::vector<const clang::VarDecl*> variablesOf(const CallTree& calls);

} // namespace lanescope::instrumenter
