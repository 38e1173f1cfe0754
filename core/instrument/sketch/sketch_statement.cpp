#include "core/instrument/parse/syntax_walk.h"
#include "core/instrument/parse/type_model.h"
#include "core/instrument/sketch/sketcher.h"

namespace lanescope::sketch {

Sketch Sketcher::sketchOf(const clang::ASTContext& context, const clang::FunctionDecl& kernel) {
    Sketcher sketcher(context, kernel);
    sketcher.walk(kernel.getBody());
    return std::move(sketcher.m_algebra).finish();
}

Sketcher::Part Sketcher::valueOfInput(std::uint32_t position) {
    const instrumenter::KernelInput& input = m_inputs[position];
    if (input.kind == instrumenter::KernelInput::Kind::Value) {
        return {m_algebra.unknown({Unknown::Kind::Argument, position})};
    }
    return {{}, Memory{.holder = input.variable, .argument = position, .isLocal = input.space == Space::Local}};
}

/// An argument of the kernel becomes an unknown only once it is mentioned.
Sketcher::Value& Sketcher::valueOfVariable(const clang::VarDecl& variable) {
    const auto [place, isNew] = m_variables.try_emplace(&variable);
    Value& value = place->second;
    bool isInput = false;
    for (std::uint32_t position = 0; isNew && position < m_inputs.size(); ++position) {
        if (instrumenter::memoryKeyOf(*m_inputs[position].variable) != instrumenter::memoryKeyOf(variable)) {
            continue;
        }
        isInput = true;
        const Part part = valueOfInput(position);
        if (const clang::FieldDecl* field = m_inputs[position].field) {
            value.parts.emplace(field->getFieldIndex(), part);
        } else {
            value = {part.sum, part.memory};
        }
    }
    if (isNew && !isInput && variable.hasGlobalStorage() && variable.hasInit()) {
        value = valueOf(variable.getInit());
    }
    return value;
}

void Sketcher::bind(const clang::VarDecl& variable, const Place& place) {
    if (variable.getType()->isReferenceType()) {
        m_references[variable.getCanonicalDecl()] = place;
    } else {
        m_variables[variable.getCanonicalDecl()] = place.value;
    }
}

Sketcher::Value Sketcher::either(const Value& first, const Value& second) const {
    const bool gainsMemory = second.memory && !first.memory;
    return gainsMemory || second.parts.size() > first.parts.size() || m_algebra.saysMore(first.sum, second.sum) ? second
                                                                                                                : first;
}

void Sketcher::walk(const clang::Stmt* statement) {
    if (statement == nullptr) {
        return;
    }
    if (const auto* expression = llvm::dyn_cast<clang::Expr>(statement)) {
        valueOf(expression);
    } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(statement)) {
        for (const clang::Decl* declaration : declarations->decls()) {
            if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) {
                declare(*variable);
            }
        }
    } else if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement)) {
        walkBranches(*choice);
    } else if (const auto* selection = llvm::dyn_cast<clang::SwitchStmt>(statement)) {
        test(selection->getCond());
        walk(selection->getBody());
    } else if (const auto* counted = llvm::dyn_cast<clang::ForStmt>(statement)) {
        walk(counted->getInit());
        walkLoop(counted->getCond(), counted->getBody(), counted->getInc());
    } else if (const auto* testFirst = llvm::dyn_cast<clang::WhileStmt>(statement)) {
        walkLoop(testFirst->getCond(), testFirst->getBody(), nullptr);
    } else if (const auto* testLast = llvm::dyn_cast<clang::DoStmt>(statement)) {
        walkLoop(testLast->getCond(), testLast->getBody(), nullptr);
    } else if (const auto* exit = llvm::dyn_cast<clang::ReturnStmt>(statement)) {
        if (exit->getRetValue() != nullptr && exit->getRetValue()->isGLValue()) {
            m_referred = placeOf(*exit->getRetValue());
            return;
        }
        const Value returned = valueOf(exit->getRetValue());
        m_returned = either(m_returned, returned);
    } else {
        for (const clang::Stmt* child : statement->children()) {
            walk(child);
        }
    }
}

void Sketcher::declare(const clang::VarDecl& variable) {
    if (variable.getType()->isReferenceType() && variable.hasInit()) {
        bind(variable, placeOf(*variable.getInit()));
    } else if (!instrumenter::isGivenMemory(variable)) {
        bind(variable, {.value = valueOf(variable.getInit())});
    }
}

Sketcher::Value Sketcher::test(const clang::Expr* condition) {
    Value value = valueOf(condition);
    if (!constantIn(value.sum)) {
        m_algebra.record({Use::Kind::Equality, value.sum});
    }
    return value;
}

void Sketcher::walkBranches(const clang::IfStmt& choice) {
    test(choice.getCond());
    m_visits += m_variables.size() / 4;
    Variables other = m_variables;
    walk(choice.getThen());
    std::swap(other, m_variables);
    walk(choice.getElse());
    for (const auto& [variable, value] : other) {
        Value& merged = valueOfVariable(*variable);
        merged = either(merged, value);
    }
}

void Sketcher::walkLoop(const clang::Expr* condition, const clang::Stmt* body, const clang::Expr* advance) {
    enterLoop({condition, body, advance});
    test(condition);
    walk(body);
    walk(advance);
}

/// What `change` adds to its variable, if that is the same in each iteration.
std::optional<Sum> Sketcher::fixedStepOf(const clang::Stmt& change, const std::set<const clang::VarDecl*>& changing) {
    if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&change)) {
        return constant(unary->isIncrementOp() ? 1 : -1);
    }
    const auto& assignment = llvm::cast<clang::BinaryOperator>(change);
    const clang::Expr* step = assignment.getRHS();
    clang::BinaryOperatorKind operation = assignment.getOpcode();
    if (const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(step->IgnoreParenImpCasts());
        operation == clang::BO_Assign && sum != nullptr && sum->getOpcode() == clang::BO_Add &&
        instrumenter::variableNamedBy(*sum->getLHS()->IgnoreImpCasts()) ==
            instrumenter::variableNamedBy(*assignment.getLHS())) {
        operation = clang::BO_AddAssign;
        step = sum->getRHS();
    }
    bool isFixed = operation == clang::BO_AddAssign || operation == clang::BO_SubAssign;
    instrumenter::forEachNode(step, [&](const clang::Stmt& node) {
        const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node);
        isFixed = isFixed && !llvm::isa<clang::ArraySubscriptExpr>(node) &&
                  (name == nullptr || !changing.contains(instrumenter::variableNamedBy(*name)));
    });
    if (!isFixed) {
        return std::nullopt;
    }
    return m_algebra.multiply(valueOf(step).sum, constant(operation == clang::BO_AddAssign ? 1 : -1));
}

/// Gives each variable that the loop changes the value that it has in some iteration.
void Sketcher::enterLoop(const std::vector<const clang::Stmt*>& repeated) {
    std::vector<std::pair<const clang::VarDecl*, const clang::Stmt*>> changes;
    std::set<const clang::VarDecl*> changing;
    for (const clang::Stmt* part : repeated) {
        instrumenter::forEachNode(part, [&](const clang::Stmt& node) {
            ++m_visits;
            const clang::Expr* target = instrumenter::targetOf(node);
            if (const auto* variable = target == nullptr ? nullptr : instrumenter::variableNamedBy(*target)) {
                changes.emplace_back(variable, &node);
                changing.insert(variable);
            } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&node)) {
                for (const clang::Decl* declaration : declarations->decls()) {
                    changing.insert(llvm::dyn_cast<clang::VarDecl>(declaration));
                }
            }
        });
    }
    changing.erase(nullptr);
    const Sum counter = m_algebra.fresh(Unknown::Kind::Counter);
    std::set<const clang::VarDecl*> done;
    for (const auto& [variable, change] : changes) {
        if (!done.insert(variable).second) {
            continue;
        }
        const std::optional<Sum> step = fixedStepOf(*change, changing);
        Sum& sum = valueOfVariable(*variable).sum;
        sum = step ? m_algebra.add(sum, m_algebra.multiply(*step, counter))
                   : m_algebra.fresh(Unknown::Kind::Changing, sum);
    }
}

} // namespace lanescope::sketch
