#pragma once

#include <clang/AST/ExprCXX.h>

#include <optional>

/// What C++ adds to the syntax tree of C, in the terms that the rest of the instrumenter needs.
namespace lanescope::instrumenter {

/// Without brackets, and without the nodes that only stand for another.
const clang::Expr& unwrapped(const clang::Expr& expression);

/// A call of a function, a member, an operator or a constructor.
struct Invocation {
    const clang::Expr* at = nullptr;
    /// Its definition, if it has one. Null for a call through a pointer.
    const clang::FunctionDecl* callee = nullptr;
    /// What a member is called on: the object, or a pointer to it.
    const clang::Expr* object = nullptr;
    std::vector<const clang::Expr*> arguments;
};

/// Nothing for a trivial constructor or assignment, which only moves bytes.
std::optional<Invocation> invocationOf(const clang::Stmt& node);

/// The target and the source of a struct's trivial assignment.
std::optional<std::pair<const clang::Expr*, const clang::Expr*>> bytewiseAssignment(const clang::Stmt& node);

/// Whether it calls a `constexpr` function whose number Clang can work out.
bool isFoldedCall(const clang::Stmt& node);

/// Declared in Lanescope's CUDA headers or the system's. Such a function is written out where it is called.
bool isLibrary(const clang::Decl& declaration);

/// The call of a constructor that the program itself defines, and that so needs memory to work in.
const clang::CXXConstructExpr* ownConstructionOf(const clang::Expr& expression);

/// An initialiser that does nothing.
bool leavesUnset(const clang::Expr& initialiser);

/// A struct or an array.
bool isCompound(clang::QualType type);

/// A struct without fields, such as a lambda that captures nothing. It takes no object and is never accessed.
bool isStateless(clang::QualType type);

/// What is stored for a type: a reference is held as a pointer.
clang::QualType heldType(const clang::ASTContext& context, clang::QualType type);

/// The field in which a lambda keeps a variable, or with null its `this`.
const clang::FieldDecl* captureOf(const clang::FunctionDecl& function, const clang::VarDecl* variable);

} // namespace lanescope::instrumenter
