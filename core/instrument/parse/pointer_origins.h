#pragma once

#include "core/instrument/parse/parsed_program.h"

#include <set>

namespace lanescope::instrumenter {

/// What a function makes pointers to, other than to index an array on the spot.
struct PointerOrigins {
    std::set<const clang::VarDecl*> variables;
    /// The structs that have a field to which a pointer is confined.
    std::set<const clang::RecordDecl*> structs;
};

PointerOrigins pointerOriginsIn(const clang::FunctionDecl& function);

/// Whether a type is one of these structs, or has one inside it.
bool holdsAnyOf(const std::set<const clang::RecordDecl*>& structs, clang::QualType type);

/// The array that a pointer is the start of, if it is written as one.
const clang::Expr* arrayBehind(const clang::Expr& pointer);

/// A last field of at most one element is the old way to write an array with an open end.
bool isOpenEnded(const clang::Expr& array);

/// Whether pointers into this member must stay inside it.
bool confinesPointers(const clang::MemberExpr& member);

/// The field whose address is cast to a pointer to other numbers, as in `(long*)&pair.low`, if that confines the
/// pointer to it. It does not where the cast only makes a vector of neighbouring fields, or bytes of the whole struct.
const clang::MemberExpr* fieldBehind(const clang::CastExpr& cast);

} // namespace lanescope::instrumenter
