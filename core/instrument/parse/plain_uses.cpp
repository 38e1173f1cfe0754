#include "core/instrument/parse/plain_uses.h"

namespace lanescope::instrumenter {
namespace {

/// Marks an expression, and those that give it its value.
void markRead(const clang::Expr& expression, PlainUses& uses) {
    using namespace clang;
    const Expr& plain = unwrapped(expression);
    uses.read.insert(&plain);
    const auto* cast = dyn_cast<CastExpr>(&plain);
    const auto* pair = dyn_cast<BinaryOperator>(&plain);
    const auto* member = dyn_cast<MemberExpr>(&plain);
    if (const auto* swizzle = dyn_cast<ExtVectorElementExpr>(&plain)) {
        markRead(*swizzle->getBase(), uses);
    } else if (const auto* choice = dyn_cast<ConditionalOperator>(&plain); choice != nullptr && choice->isGLValue()) {
        markRead(*choice->getTrueExpr(), uses);
        markRead(*choice->getFalseExpr(), uses);
    } else if (cast != nullptr && cast->getCastKind() == CK_NoOp && cast->isGLValue()) {
        markRead(*cast->getSubExpr(), uses);
    } else if (pair != nullptr && pair->isCommaOp() && pair->isGLValue()) {
        markRead(*pair->getRHS(), uses);
    } else if (member != nullptr && !member->isArrow()) {
        markRead(*member->getBase(), uses);
    }
}

void markBuiltInPlace(const clang::Expr* initialiser, PlainUses& uses) {
    if (initialiser != nullptr && ownConstructionOf(*initialiser) != nullptr) {
        uses.read.insert(&unwrapped(*initialiser));
    }
}

void markOperands(const clang::Stmt& node, PlainUses& uses) {
    using namespace clang;
    const auto* cast = dyn_cast<CastExpr>(&node);
    const auto* copy = dyn_cast<CXXConstructExpr>(&node);
    const std::optional<Invocation> call = invocationOf(node);
    if (const Expr* target = targetOf(node)) {
        uses.assigned.insert(&unwrapped(*target));
    } else if (cast != nullptr && (cast->getCastKind() == CK_LValueToRValue || cast->getCastKind() == CK_ToVoid)) {
        markRead(*cast->getSubExpr(), uses);
    } else if (const auto assignment = bytewiseAssignment(node)) {
        markRead(*assignment->second, uses);
    } else if (call && call->callee != nullptr && isLibrary(*call->callee)) {
        for (const Expr* argument : call->arguments) {
            markRead(*argument, uses);
        }
    } else if (copy != nullptr && !call && copy->getNumArgs() == 1) {
        markRead(*copy->getArg(0), uses);
    }
}

} // namespace

PlainUses plainUsesIn(const clang::FunctionDecl& function) {
    PlainUses uses;
    forEachNode(function, [&](const clang::Stmt& node) {
        markOperands(node, uses);
        if (const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(&node);
            temporary != nullptr && !uses.contains(node)) {
            markBuiltInPlace(temporary->getSubExpr(), uses);
        }
    });
    for (const clang::VarDecl* variable : variablesDeclaredIn(function)) {
        markBuiltInPlace(variable->getInit(), uses);
    }
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
        for (const clang::CXXCtorInitializer* initialiser : constructor->inits()) {
            markBuiltInPlace(initialiser->getInit(), uses);
        }
    }
    return uses;
}

} // namespace lanescope::instrumenter
