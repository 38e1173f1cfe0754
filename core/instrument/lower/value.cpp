#include "core/instrument/lower/value.h"

#include "core/instrument/parse/cxx_syntax.h"

#include <clang/AST/ASTContext.h>

namespace lanescope::instrumenter {
namespace {

bool hasParts(clang::QualType type) {
    return type->isVectorType() || isCompound(type);
}

std::vector<Ingredient> spreadOver(ByteRange range, std::vector<Ingredient> ingredients) {
    for (Ingredient& ingredient : ingredients) {
        ingredient.to = range;
        ingredient.bytewise = false;
    }
    return ingredients;
}

ByteRange byteRange(std::uint64_t first, std::uint64_t bytes) {
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(first + bytes)};
}

/// Stands for a value's ingredients where none of its sources is one.
Ingredient nothingOf(Source source) {
    return {source, {0, 0}, {0, 0}};
}

} // namespace

std::vector<Ingredient> ingredientsOf(const std::vector<Source>& sources) {
    std::vector<Ingredient> ingredients;
    ingredients.reserve(sources.size());
    for (const Source& source : sources) {
        ingredients.push_back({source});
    }
    return ingredients;
}

Value Value::copyOf(Source source, std::string code, clang::QualType type) {
    return {.code = std::move(code),
            .type = type,
            .sources = {source},
            .ingredients = {{.source = source, .bytewise = hasParts(type)}}};
}

std::vector<Ingredient> Value::allIngredients() const {
    return ingredients.empty() ? ingredientsOf(sources) : ingredients;
}

void Value::drawOn(const Value& operand) {
    drawOn(operand, spreadOver({}, operand.allIngredients()));
}

void Value::drawOn(const Value& operand, const std::vector<Ingredient>& used) {
    ingredients = allIngredients();
    append(ingredients, used);
    append(sources, operand.sources);
    append(choosers, operand.choosers);
    if (ingredients.empty() && !sources.empty()) {
        ingredients = {nothingOf(sources.front())};
    }
}

void Value::dependOn(SiteId site) {
    ingredients = allIngredients();
    ingredients.push_back({site});
}

Value Value::becomes(std::string newCode, clang::QualType newType) const {
    return {std::move(newCode),
            newType,
            sources,
            choosers,
            operation,
            hasParts(newType) ? ingredients : spreadOver({}, ingredients),
            newType->isPointerType() ? field : "",
            newType->isPointerType() ? targets : std::vector<ObjectId>()};
}

Value Value::part(std::string newCode, clang::QualType newType, std::uint64_t offset, std::uint64_t bytes) const {
    Value cut{.operation = operation};
    cut.drawOn(*this, moved(offset, bytes, 0));
    return cut.becomes(std::move(newCode), newType);
}

std::vector<Ingredient> Value::moved(std::uint64_t offset, std::uint64_t bytes, std::uint64_t target) const {
    std::vector<Ingredient> kept;
    for (Ingredient ingredient : allIngredients()) {
        const std::uint64_t first = std::max<std::uint64_t>(ingredient.to.first, offset);
        const std::uint64_t end = std::min<std::uint64_t>(ingredient.to.end, offset + bytes);
        if (first >= end) {
            continue;
        }
        if (ingredient.bytewise) {
            ingredient.from = byteRange(ingredient.from.first + first - ingredient.to.first, end - first);
        }
        ingredient.to = byteRange(target + first - offset, end - first);
        kept.push_back(ingredient);
    }
    return kept;
}

std::vector<Ingredient> Value::laneByLane(const clang::ASTContext& context, clang::QualType resultType) const {
    const auto* own = type->getAs<clang::VectorType>();
    const auto* result = resultType->getAs<clang::VectorType>();
    if (own == nullptr || result == nullptr || own->getNumElements() != result->getNumElements()) {
        return spreadOver({}, allIngredients());
    }
    const std::uint64_t ownBytes = context.getTypeSizeInChars(own->getElementType()).getQuantity();
    const std::uint64_t resultBytes = context.getTypeSizeInChars(result->getElementType()).getQuantity();
    if (ownBytes == resultBytes) {
        return allIngredients();
    }
    std::vector<Ingredient> used;
    for (std::uint64_t lane = 0; lane < own->getNumElements(); ++lane) {
        append(used, spreadOver(byteRange(lane * resultBytes, resultBytes), moved(lane * ownBytes, ownBytes, 0)));
    }
    return used;
}

} // namespace lanescope::instrumenter
