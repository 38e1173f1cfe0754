#include "core/instrument/parse/syntax_walk.h"

#include <llvm/ADT/SetVector.h>

namespace lanescope::instrumenter {

void forEachNode(const clang::Stmt* root, const std::function<void(const clang::Stmt&)>& visit) {
    if (root == nullptr || llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr>(root) ||
        isFoldedCall(*root)) {
        return;
    }
    if (const auto* expression = llvm::dyn_cast<clang::Expr>(root)) {
        root = &unwrapped(*expression);
    }
    visit(*root);
    const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(root);
    if (const auto* copy = llvm::dyn_cast<clang::ArrayInitLoopExpr>(root)) {
        return forEachNode(copy->getCommonExpr()->getSourceExpr(), visit);
    }
    for (const clang::Stmt* child : root->children()) {
        forEachNode(lambda != nullptr && child == lambda->getBody() ? nullptr : child, visit);
    }
    if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(root)) {
        forEachNode(list->getArrayFiller(), visit);
    }
}

void forEachNode(const clang::FunctionDecl& function, const std::function<void(const clang::Stmt&)>& visit) {
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
        for (const clang::CXXCtorInitializer* initialiser : constructor->inits()) {
            forEachNode(initialiser->getInit(), visit);
        }
    }
    forEachNode(function.getBody(), visit);
}

const clang::VarDecl* variableNamedBy(const clang::Expr& expression) {
    const clang::Expr& plain = unwrapped(expression);
    const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&plain);
    const auto* member = llvm::dyn_cast<clang::MemberExpr>(&plain);
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(reference != nullptr ? reference->getDecl()
                                                                  : member != nullptr  ? member->getMemberDecl()
                                                                                       : nullptr);
    return variable == nullptr ? nullptr : variable->getCanonicalDecl();
}

const clang::Expr* targetOf(const clang::Stmt& statement) {
    if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&statement)) {
        return binary->isAssignmentOp() ? binary->getLHS() : nullptr;
    }
    if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&statement)) {
        return unary->isIncrementDecrementOp() ? unary->getSubExpr() : nullptr;
    }
    return nullptr;
}

void CallTree::add(const clang::FunctionDecl& function) {
    std::vector<const clang::FunctionDecl*>& list = isLibrary(function) ? library : functions;
    if (std::ranges::find(list, &function) != list.end()) {
        return;
    }
    m_open.insert(&function);
    forEachNode(function, [&](const clang::Stmt& node) {
        const std::optional<Invocation> call = invocationOf(node);
        if (call && m_open.contains(call->callee)) {
            recursion = call->at;
        } else if (call && call->callee != nullptr && call->callee->hasBody()) {
            add(*call->callee);
        }
    });
    m_open.erase(&function);
    list.push_back(&function);
}

std::vector<const clang::VarDecl*> variablesDeclaredIn(const clang::FunctionDecl& function) {
    std::vector<const clang::VarDecl*> variables;
    forEachNode(function.getBody(), [&](const clang::Stmt& node) {
        if (const auto* statement = llvm::dyn_cast<clang::DeclStmt>(&node)) {
            for (const clang::Decl* declaration : statement->decls()) {
                if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) {
                    variables.push_back(variable);
                }
            }
        }
    });
    return variables;
}

std::vector<const clang::VarDecl*> variablesOf(const CallTree& calls) {
    llvm::SetVector<const clang::VarDecl*> variables;
    for (const clang::FunctionDecl* function : calls.functions) {
        for (const clang::VarDecl* variable : variablesDeclaredIn(*function)) {
            variables.insert(variable->getCanonicalDecl());
        }
        forEachNode(*function, [&](const clang::Stmt& node) {
            const auto* expression = llvm::dyn_cast<clang::Expr>(&node);
            const clang::VarDecl* variable = expression == nullptr ? nullptr : variableNamedBy(*expression);
            if (variable != nullptr && variable->hasGlobalStorage()) {
                variables.insert(variable);
            }
        });
    }
    return {variables.begin(), variables.end()};
}

} // namespace lanescope::instrumenter
