#pragma once

#include "core/instrument/lower/runtime_source.h"
#include "core/instrument/parse/syntax_walk.h"

namespace lanescope::instrumenter {

/// The functions that the launched kernels reach, and an object for all that holds a value in them.
struct Survey {
    /// Each after those it calls.
    std::vector<const clang::FunctionDecl*> functions;
    /// By variable, string literal, or function for its result.
    std::map<const void*, ObjectId> objects;
    /// What each pointer parameter of a launched kernel points to.
    std::map<const clang::ParmVarDecl*, ObjectId> arguments;
    /// The pixels of each image parameter, as each type that it is launched with; and all those types, each once.
    std::multimap<const clang::ParmVarDecl*, ObjectId> images;
    std::vector<ValueType> pixelTypes;
    /// Of each Declared object.
    std::map<ObjectId, std::uint64_t> alignments;
    std::map<ObjectId, const clang::Expr*> constantInitialisers;
    /// The private objects that pointers are made to.
    std::set<ObjectId> pointedAt;
    /// The structs with a field that pointers are confined to. If there are any, each pointer Variable and Result has a
    /// slot for its field.
    std::set<const clang::RecordDecl*> confiningStructs;
    std::map<ObjectId, std::size_t> fieldSlots;
    Arena arena;

    [[nodiscard]] ObjectId objectOf(const clang::VarDecl& variable) const {
        return objects.at(variable.getCanonicalDecl());
    }
};

/// Fills in the map's objects.
Survey surveyProgram(const ParsedProgram& program, const std::vector<const clang::FunctionDecl*>& kernels,
                     const std::vector<ImageUse>& images, ProgramMap& map);

} // namespace lanescope::instrumenter
