#include "core/instrument/parse/cxx_syntax.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>

namespace lanescope::instrumenter {
namespace {

const clang::Expr* stoodFor(const clang::Expr& expression) {
    using namespace clang;
    if (const auto* cleanups = dyn_cast<ExprWithCleanups>(&expression)) {
        return cleanups->getSubExpr();
    }
    if (const auto* temporary = dyn_cast<CXXBindTemporaryExpr>(&expression)) {
        return temporary->getSubExpr();
    }
    if (const auto* parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(&expression)) {
        return parameter->getReplacement();
    }
    if (const auto* argument = dyn_cast<CXXDefaultArgExpr>(&expression)) {
        return argument->getExpr();
    }
    if (const auto* initialiser = dyn_cast<CXXDefaultInitExpr>(&expression)) {
        return initialiser->getExpr();
    }
    if (const auto* property = dyn_cast<PseudoObjectExpr>(&expression)) {
        return property->getResultExpr();
    }
    if (const auto* list = dyn_cast<InitListExpr>(&expression)) {
        return list->isSemanticForm() && list->isTransparent() ? list->getInit(0) : nullptr;
    }
    if (const auto* cast = dyn_cast<CastExpr>(&expression)) {
        const CastKind kind = cast->getCastKind();
        const bool passesOn = kind == CK_ConstructorConversion || kind == CK_UserDefinedConversion ||
                              (kind == CK_NoOp && cast->isPRValue() && cast->getType()->isRecordType());
        return passesOn ? cast->getSubExpr() : nullptr;
    }
    const auto* call = dyn_cast<CallExpr>(&expression);
    const FunctionDecl* callee = call != nullptr && call->getNumArgs() == 1 ? call->getDirectCallee() : nullptr;
    const bool onlyCasts = callee != nullptr && callee->isInStdNamespace() && callee->getIdentifier() != nullptr &&
                           (callee->getName() == "move" || callee->getName() == "forward");
    return onlyCasts ? call->getArg(0) : nullptr;
}

const clang::FunctionDecl* definitionOf(const clang::FunctionDecl* function) {
    const clang::FunctionDecl* definition = nullptr;
    return function != nullptr && function->hasBody(definition) ? definition : function;
}

} // namespace

const clang::Expr& unwrapped(const clang::Expr& expression) {
    const clang::Expr& plain = *expression.IgnoreParens();
    const clang::Expr* inner = stoodFor(plain);
    return inner == nullptr ? plain : unwrapped(*inner);
}

std::optional<Invocation> invocationOf(const clang::Stmt& node) {
    using namespace clang;
    if (const auto* construction = dyn_cast<CXXConstructExpr>(&node)) {
        if (construction->getConstructor()->isTrivial()) {
            return std::nullopt;
        }
        return Invocation{construction,
                          definitionOf(construction->getConstructor()),
                          nullptr,
                          {construction->getArgs(), construction->getArgs() + construction->getNumArgs()}};
    }
    const auto* call = dyn_cast<CallExpr>(&node);
    if (call == nullptr || stoodFor(*call) != nullptr) {
        return std::nullopt;
    }
    Invocation invocation{
        call, definitionOf(call->getDirectCallee()), nullptr, {call->getArgs(), call->getArgs() + call->getNumArgs()}};
    const auto* method = dyn_cast_or_null<CXXMethodDecl>(invocation.callee);
    if (const auto* member = dyn_cast<CXXMemberCallExpr>(call)) {
        invocation.object = member->getImplicitObjectArgument();
    } else if (method != nullptr && isa<CXXOperatorCallExpr>(call)) {
        invocation.object = invocation.arguments.front();
        invocation.arguments.erase(invocation.arguments.begin());
    }
    return bytewiseAssignment(node) ? std::nullopt : std::optional(invocation);
}

std::optional<std::pair<const clang::Expr*, const clang::Expr*>> bytewiseAssignment(const clang::Stmt& node) {
    const auto* call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&node);
    if (call == nullptr || call->getOperator() != clang::OO_Equal || !call->getDirectCallee()->isTrivial()) {
        return std::nullopt;
    }
    return std::pair(call->getArg(0), call->getArg(1));
}

bool isFoldedCall(const clang::Stmt& node) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
    const clang::FunctionDecl* callee = call == nullptr ? nullptr : call->getDirectCallee();
    return callee != nullptr && callee->isConstexpr() && call->isPRValue() && call->getType()->isArithmeticType() &&
           call->isCXX11ConstantExpr(callee->getASTContext());
}

bool isLibrary(const clang::Decl& declaration) {
    return declaration.getASTContext().getSourceManager().isInSystemHeader(declaration.getLocation());
}

const clang::CXXConstructExpr* ownConstructionOf(const clang::Expr& expression) {
    const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&unwrapped(expression));
    const bool isOwn = construction != nullptr && !construction->getConstructor()->isTrivial() &&
                       !isLibrary(*construction->getConstructor());
    return isOwn ? construction : nullptr;
}

bool leavesUnset(const clang::Expr& initialiser) {
    const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&unwrapped(initialiser));
    return construction != nullptr && construction->getConstructor()->isTrivial() && construction->getNumArgs() == 0 &&
           !construction->requiresZeroInitialization();
}

bool isCompound(clang::QualType type) {
    return type->isRecordType() || type->isArrayType();
}

bool isStateless(clang::QualType type) {
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    return record != nullptr && record->hasDefinition() && record->isEmpty();
}

clang::QualType heldType(const clang::ASTContext& context, clang::QualType type) {
    return type->isReferenceType() ? context.getPointerType(type.getNonReferenceType()) : type;
}

const clang::FieldDecl* captureOf(const clang::FunctionDecl& function, const clang::VarDecl* variable) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    if (method == nullptr || !method->getParent()->isLambda()) {
        return nullptr;
    }
    auto field = method->getParent()->field_begin();
    for (const clang::LambdaCapture& capture : method->getParent()->captures()) {
        if (capture.capturesVariable() ? capture.getCapturedVar() == variable : variable == nullptr) {
            return *field;
        }
        ++field;
    }
    return nullptr;
}

} // namespace lanescope::instrumenter
