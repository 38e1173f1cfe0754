#pragma once

#include "core/instrument/parse/parsed_program.h"

namespace lanescope::instrumenter {

/// What the host is told about a type. An array is described as a vector of all its scalars.
ValueType describeType(const clang::ASTContext& context, clang::QualType type);

/// Without qualifiers, and with the value's type in place of an atomic one.
clang::QualType bareType(clang::QualType type);

/// "image2d_t", whatever its access and the name that the program has for it.
std::string imageTypeName(clang::QualType type);

bool isReadOnlyImage(clang::QualType type);

/// Images and samplers.
bool isHandle(clang::QualType type);

Space spaceOf(clang::QualType type);
Space spaceOf(const clang::VarDecl& variable);

/// "int", "float4".
std::string numberTypeName(ScalarType scalar, std::uint32_t lanes);

/// The position of a field in its struct, in bytes.
std::uint64_t offsetOf(const clang::ASTContext& context, const clang::FieldDecl& field);

/// The position of a direct base class in a class, in bytes.
std::uint64_t offsetOfBase(const clang::ASTContext& context, clang::QualType derived, clang::QualType base);

/// Each field with its position, those of base classes first.
std::vector<std::pair<const clang::FieldDecl*, std::uint64_t>> fieldsOf(const clang::ASTContext& context,
                                                                        const clang::RecordDecl& record);

/// Calls back with each expression in an initialiser that is not itself a list for a struct or an array,
/// and its position in the whole. What is left out is zero.
void forEachInitialiser(const clang::ASTContext& context, const clang::Expr& initialiser, std::uint64_t offset,
                        const std::function<void(const clang::Expr&, std::uint64_t)>& visit);

/// The bytes that a constant initialiser stands for.
std::vector<std::uint8_t> constantBytes(const clang::ASTContext& context, const clang::Expr& initialiser);

} // namespace lanescope::instrumenter
