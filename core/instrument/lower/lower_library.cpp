// A library function is written out in place of its call. Its parameters and constants are no objects, but stand for
// the caller's values, so the picture shows the call as one operation on the user's own line.

#include "core/instrument/lower/lowering.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {

Place Lowering::expand(const Invocation& call) {
    const bool isOutermost = m_expansions.empty();
    const std::string name = call.callee->getNameAsString();
    bindArguments(call);
    Place result;
    try {
        const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(call.callee);
        if (constructor == nullptr) {
            expandStatement(call.callee->getBody(), true);
        }
        result = constructor != nullptr
                     ? computedPlace(expandConstructor(*constructor), call.at)
                     : m_expansions.back().result.value_or(computedPlace({.type = m_writer.context().VoidTy}, call.at));
    } catch (Untraceable& construct) {
        construct.location = call.at->getExprLoc();
        throw;
    }
    if (m_expansions.back().exit) {
        m_writer.flow().place(*m_expansions.back().exit);
    }
    m_expansions.pop_back();
    if (isOutermost) {
        m_writer.libraryCall() = {};
        result.expression = call.at;
        if (result.kind == Place::Kind::Computed && !result.value.operation.empty()) {
            result.value.operation = result.value.sources.empty() ? "" : name;
        }
    }
    return result;
}

void Lowering::bindArguments(const Invocation& call) {
    Expansion expansion;
    if (call.object != nullptr) {
        expansion.object = objectOf(*call.object, Use::Access);
    }
    for (unsigned index = 0; index < call.callee->getNumParams(); ++index) {
        const clang::Expr& argument = *call.arguments.at(index);
        expansion.variables[call.callee->getParamDecl(index)] =
            argument.isGLValue() ? place(argument, Use::Access)
                                 : computedPlace(m_writer.settle(value(argument)), &argument);
    }
    LibraryCall& outermost = m_writer.libraryCall();
    if (m_expansions.empty()) {
        outermost = {call.at, call.callee->getNameAsString(), {}};
    }
    for (unsigned index = 0; index < call.callee->getNumParams(); ++index) {
        const clang::Expr* argument = call.arguments[index];
        const auto passedOn = outermost.arguments.find(variableNamedBy(*argument->IgnoreParenCasts()));
        if (m_expansions.empty() ? !argument->isDefaultArgument() : passedOn != outermost.arguments.end()) {
            outermost.arguments[call.callee->getParamDecl(index)] = m_expansions.empty() ? argument : passedOn->second;
        }
    }
    m_expansions.push_back(std::move(expansion));
}

bool Lowering::expandStatement(const clang::Stmt* statement, bool isLast) {
    using namespace clang;
    if (statement == nullptr || isa<NullStmt>(statement)) {
        return false;
    }
    if (const auto* block = dyn_cast<CompoundStmt>(statement)) {
        return std::any_of(block->body_begin(), block->body_end(), [&](const Stmt* each) {
            return expandStatement(each, isLast && each == block->body_back());
        });
    }
    if (const auto* choice = dyn_cast<IfStmt>(statement)) {
        return expandBranch(*choice, isLast);
    }
    if (const auto* exit = dyn_cast<ReturnStmt>(statement)) {
        expandReturn(exit->getRetValue(), isLast);
        return true;
    }
    if (const auto* expression = dyn_cast<Expr>(statement)) {
        discard(*expression);
        return false;
    }
    const auto* declarations = dyn_cast<DeclStmt>(statement);
    if (declarations == nullptr) {
        throw Untraceable({}, fmt::format("the function {}", m_writer.libraryCall().name));
    }
    for (const Decl* declaration : declarations->decls()) {
        if (const auto* constant = dyn_cast<VarDecl>(declaration); constant != nullptr && constant->hasInit()) {
            const Expr& source = *constant->getInit();
            Place bound = source.isGLValue() ? place(source, Use::Access)
                                             : computedPlace(m_writer.settle(value(source)), &source);
            m_expansions.back().variables[constant] = std::move(bound);
        }
    }
    return false;
}

bool Lowering::expandBranch(const clang::IfStmt& choice, bool isLast) {
    if (choice.isConstexpr()) {
        return expandStatement(*choice.getNondiscardedCase(m_writer.context()), isLast);
    }
    Flow& flow = m_writer.flow();
    const Label otherwise = m_program.newLabel();
    const Label end = m_program.newLabel();
    flow.jump(otherwise, fmt::format("{} == 0", value(*choice.getCond()).code));
    const bool firstReturns = expandStatement(choice.getThen(), false);
    flow.jump(end);
    flow.place(otherwise);
    const bool secondReturns = expandStatement(choice.getElse(), false);
    flow.place(end);
    return firstReturns && secondReturns;
}

void Lowering::expandReturn(const clang::Expr* returned, bool isLast) {
    Expansion& expansion = m_expansions.back();
    if (returned != nullptr && isLast && !expansion.exit) {
        expansion.result = returned->isGLValue() && !returned->getType().isConstQualified()
                               ? place(*returned, Use::Access)
                               : computedPlace(value(*returned), returned);
        return;
    }
    if (returned != nullptr && returned->isGLValue() && !returned->getType().isConstQualified()) {
        throw Untraceable({}, fmt::format("the function {}", m_writer.libraryCall().name));
    }
    const Value given = returned != nullptr ? valueInBranch(*returned) : Value{.type = m_writer.context().VoidTy};
    if (!given.type->isVoidType()) {
        if (!expansion.result) {
            expansion.result =
                computedPlace({m_writer.temporary(m_program.deviceType(given.type)), given.type}, returned);
        }
        Value& result = expansion.result->value;
        m_writer.flow().run(fmt::format("{} = {}", result.code, given.code));
        result.drawOn(given, given.allIngredients());
        result.operation = m_writer.libraryCall().name;
    }
    if (!expansion.exit) {
        expansion.exit = m_program.newLabel();
    }
    m_writer.flow().jump(*expansion.exit);
}

Value Lowering::expandConstructor(const clang::CXXConstructorDecl& constructor) {
    const clang::QualType type = m_writer.context().getRecordType(constructor.getParent());
    if (!constructor.hasTrivialBody()) {
        throw Untraceable({}, fmt::format("the type {}", m_writer.libraryCall().name));
    }
    Parts parts;
    for (const clang::CXXCtorInitializer* initialiser : constructor.inits()) {
        const clang::Expr* source = initialiser->getInit();
        parts.emplace_back(
            source, initialiser->isMemberInitializer() ? offsetOf(m_writer.context(), *initialiser->getMember())
                    : initialiser->isBaseInitializer() ? offsetOfBase(m_writer.context(), type, source->getType())
                                                       : 0);
    }
    return assemble(type, parts);
}

} // namespace lanescope::instrumenter
