#include "core/instrument/parse/syntax_walk.h"

namespace lanescope::instrumenter {

void forEachNode(const clang::Stmt* root, const std::function<void(const clang::Stmt&)>& visit) {
    if (root == nullptr || llvm::isa<clang::UnaryExprOrTypeTraitExpr>(root)) {
        return;
    }
    visit(*root);
    for (const clang::Stmt* child : root->children()) {
        forEachNode(child, visit);
    }
}

const clang::VarDecl* variableNamedBy(const clang::Expr& expression) {
    const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(expression.IgnoreParens());
    const auto* variable = reference == nullptr ? nullptr : llvm::dyn_cast<clang::VarDecl>(reference->getDecl());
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
    if (std::ranges::find(functions, &function) != functions.end()) {
        return;
    }
    m_open.insert(&function);
    forEachNode(function.getBody(), [&](const clang::Stmt& node) {
        const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
        const clang::FunctionDecl* callee = call == nullptr ? nullptr : call->getDirectCallee();
        const clang::FunctionDecl* definition = callee == nullptr ? nullptr : callee->getDefinition();
        if (m_open.contains(definition)) {
            recursion = call;
        } else if (definition != nullptr && definition->hasBody()) {
            add(*definition);
        }
    });
    m_open.erase(&function);
    functions.push_back(&function);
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

} // namespace lanescope::instrumenter
