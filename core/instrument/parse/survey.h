#pragma once

#include "core/instrument/lower/runtime_source.h"
#include "core/instrument/parse/kernel_inputs.h"

namespace lanescope::instrumenter {

/// The functions that the launched kernels reach, and an object for all that holds a value in them.
struct Survey {
    /// Each after those it calls.
    std::vector<const clang::FunctionDecl*> functions;
    /// By variable, string literal, temporary, or function for its result.
    std::map<const void*, ObjectId> objects;
    /// The memory behind each input of a launched kernel that has any, by its position.
    std::map<std::pair<const clang::FunctionDecl*, std::size_t>, ObjectId> arguments;
    /// Where a work-item keeps its pointer to each variable whose memory the launch brings, by memoryKeyOf().
    std::map<const clang::VarDecl*, std::size_t> givenSlots;
    /// One more slot if memory holds pointers that the host has stored: what to add to them for this kernel.
    std::optional<std::size_t> relocationSlot;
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

    /// Some need none: a constant that is only read, or a struct without fields.
    [[nodiscard]] bool hasObject(const clang::VarDecl& variable) const {
        return objects.contains(variable.getCanonicalDecl());
    }
    [[nodiscard]] ObjectId objectOf(const clang::VarDecl& variable) const {
        return objects.at(variable.getCanonicalDecl());
    }
};

/// Fills in the map's objects.
Survey surveyProgram(const ParsedProgram& program, const std::vector<const clang::FunctionDecl*>& kernels,
                     const std::vector<ImageUse>& images, ProgramMap& map);

} // namespace lanescope::instrumenter
