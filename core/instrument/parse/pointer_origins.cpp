#include "core/instrument/parse/pointer_origins.h"

#include "core/instrument/parse/syntax_walk.h"
#include "core/instrument/parse/type_model.h"

namespace lanescope::instrumenter {
namespace {

const clang::Expr* addressedBy(const clang::Expr& pointer) {
    const auto* address = llvm::dyn_cast<clang::UnaryOperator>(pointer.IgnoreParens());
    const bool isAddress = address != nullptr && address->getOpcode() == clang::UO_AddrOf;
    return isAddress ? address->getSubExpr()->IgnoreParens() : nullptr;
}

/// What a field or an element is a part of, unless it is reached through a pointer.
const clang::Expr* wholeOf(const clang::Expr& part) {
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&part)) {
        return member->isArrow() ? nullptr : member->getBase()->IgnoreParens();
    }
    const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&part);
    return element == nullptr ? nullptr : arrayBehind(*element->getBase());
}

const clang::RecordDecl* structOf(const clang::MemberExpr& member) {
    return llvm::cast<clang::RecordDecl>(member.getMemberDecl()->getDeclContext());
}

void addOrigin(const clang::Expr* pointedAt, PointerOrigins& origins) {
    for (; pointedAt != nullptr; pointedAt = wholeOf(*pointedAt)) {
        if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(pointedAt);
            member != nullptr && confinesPointers(*member)) {
            origins.structs.insert(structOf(*member));
        } else if (const clang::VarDecl* variable = variableNamedBy(*pointedAt)) {
            origins.variables.insert(variable);
        }
    }
}

} // namespace

PointerOrigins pointerOriginsIn(const clang::FunctionDecl& function) {
    PointerOrigins origins;
    std::set<const clang::Expr*> indexed;
    forEachNode(function, [&](const clang::Stmt& node) {
        const auto* cast = llvm::dyn_cast<clang::CastExpr>(&node);
        if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&node)) {
            indexed.insert(element->getBase()->IgnoreParens());
        } else if (const auto* operation = llvm::dyn_cast<clang::UnaryOperator>(&node)) {
            addOrigin(addressedBy(*operation), origins);
        } else if (cast != nullptr && !indexed.contains(cast)) {
            addOrigin(arrayBehind(*cast), origins);
            if (const clang::MemberExpr* member = fieldBehind(*cast)) {
                origins.structs.insert(structOf(*member));
            }
        }
    });
    return origins;
}

bool holdsAnyOf(const std::set<const clang::RecordDecl*>& structs, clang::QualType type) {
    const clang::RecordDecl* record = type->getBaseElementTypeUnsafe()->getAsRecordDecl();
    return record != nullptr &&
           (structs.contains(record) ||
            std::any_of(record->field_begin(), record->field_end(),
                        [&](const clang::FieldDecl* field) { return holdsAnyOf(structs, field->getType()); }));
}

const clang::Expr* arrayBehind(const clang::Expr& pointer) {
    const auto* decay = llvm::dyn_cast<clang::CastExpr>(pointer.IgnoreParens());
    const bool isArray = decay != nullptr && decay->getCastKind() == clang::CK_ArrayToPointerDecay;
    return isArray ? decay->getSubExpr()->IgnoreParens() : nullptr;
}

bool isOpenEnded(const clang::Expr& array) {
    const auto* member = llvm::dyn_cast<clang::MemberExpr>(&array);
    if (member == nullptr || !llvm::isa<clang::FieldDecl>(member->getMemberDecl())) {
        return false;
    }
    const auto& field = llvm::cast<clang::FieldDecl>(*member->getMemberDecl());
    const clang::ConstantArrayType* sized = field.getASTContext().getAsConstantArrayType(field.getType());
    const auto fields =
        static_cast<unsigned>(std::distance(field.getParent()->field_begin(), field.getParent()->field_end()));
    return sized == nullptr || (sized->getSize().ule(1) && field.getFieldIndex() + 1 == fields);
}

bool confinesPointers(const clang::MemberExpr& member) {
    return member.getMemberDecl()->getType()->isArrayType() && variableNamedBy(member) == nullptr &&
           !isOpenEnded(member);
}

const clang::MemberExpr* fieldBehind(const clang::CastExpr& cast) {
    const auto* member = llvm::dyn_cast_or_null<clang::MemberExpr>(addressedBy(*cast.getSubExpr()->IgnoreParenCasts()));
    if (member == nullptr || variableNamedBy(*member) != nullptr || !cast.getType()->isPointerType()) {
        return nullptr;
    }
    const auto& field = llvm::cast<clang::FieldDecl>(*member->getMemberDecl());
    const clang::QualType pointee = cast.getType()->getPointeeType();
    const auto isNumber = [](clang::QualType type) { return type->isArithmeticType() || type->isVectorType(); };
    if (!isNumber(pointee) || !isNumber(field.getType()) || field.getParent()->isUnion()) {
        return nullptr;
    }
    const clang::ASTContext& context = field.getASTContext();
    const std::size_t numberBytes = sizeOf(describeType(context, pointee).scalar);
    const bool staysInStep = numberBytes == sizeOf(describeType(context, field.getType()).scalar);
    return staysInStep || (numberBytes == 1 && field.getFieldIndex() == 0) ? nullptr : member;
}

} // namespace lanescope::instrumenter
