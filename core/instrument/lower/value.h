#pragma once

#include "core/program/dependence.h"

#include <clang/AST/Type.h>

namespace lanescope::instrumenter {

/// An expression of the instrumented source. It has no side effects: those have been written out already.
struct Value {
    std::string code;
    clang::QualType type;
    std::vector<Source> sources;
    /// What chose between the branches of a `?:` in it.
    std::vector<Source> choosers;
    std::string operation;
    /// Which of its bytes are made from what. Empty if all of its sources have a say in all of it.
    std::vector<Ingredient> ingredients;
    /// For a pointer that may have been made from a field of a struct, the code of that field's ls_field.
    std::string field;
    /// For a pointer: the memory objects that it may point into, and the variables that it may be a copy of. Empty if
    /// that is not known.
    std::vector<ObjectId> targets;

    /// The value of a variable or of a site's event, unchanged.
    static Value copyOf(Source source, std::string code, clang::QualType type);

    /// Adds the sources of an operand, which has a say in all of the value.
    void drawOn(const Value& operand);
    /// Adds the sources of an operand, whose bytes are used as `used` says.
    void drawOn(const Value& operand, const std::vector<Ingredient>& used);
    /// Adds something that has a say in all of the value, but is no source for the picture.
    void dependOn(SiteId site);
    /// The same value, worked on without combining it with another.
    [[nodiscard]] Value becomes(std::string newCode, clang::QualType newType) const;
    /// Some bytes of the value, as a value of their own.
    [[nodiscard]] Value part(std::string newCode, clang::QualType newType, std::uint64_t offset,
                             std::uint64_t bytes) const;

    [[nodiscard]] std::vector<Ingredient> allIngredients() const;
    /// The ingredients of `bytes` bytes at `offset`, once those have been copied to `target` in another value.
    [[nodiscard]] std::vector<Ingredient> moved(std::uint64_t offset, std::uint64_t bytes, std::uint64_t target) const;
    /// What it gives to a vector of `resultType` that is worked out lane by lane.
    [[nodiscard]] std::vector<Ingredient> laneByLane(const clang::ASTContext& context,
                                                     clang::QualType resultType) const;
};

/// Sources that each have a say in all of a value.
std::vector<Ingredient> ingredientsOf(const std::vector<Source>& sources);

template <class Element>
void append(std::vector<Element>& to, const std::vector<Element>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

} // namespace lanescope::instrumenter
