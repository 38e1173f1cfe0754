#include "core/instrument/lower/handles.h"
#include "core/instrument/lower/lowering.h"
#include "core/instrument/opencl_c/builtins.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

bool isStraightArithmetic(const ProgramWriter& program, const clang::Stmt& node) {
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&node)) {
        const clang::FunctionDecl* callee = call->getDirectCallee();
        if (callee == nullptr) {
            return false;
        }
        return callee->hasBody() && !isLibrary(*callee) ? program.lowered(*callee->getDefinition()).silent
                                                        : !isSynchronising(callee->getNameAsString());
    }
    return !llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt, clang::GotoStmt>(node);
}

/// A supplied function that only computes a value from values has nothing to show and nothing to check.
bool isSilent(const ProgramWriter& program, const clang::FunctionDecl& function) {
    const auto isMemory = [](const clang::ParmVarDecl* parameter) {
        return parameter->getType()->isPointerType() || parameter->getType()->isImageType();
    };
    bool silent = program.map().files[program.parsed().locate(function.getLocation()).file].supplied &&
                  std::ranges::none_of(function.parameters(), isMemory);
    forEachNode(function.getBody(),
                [&](const clang::Stmt& node) { silent = silent && isStraightArithmetic(program, node); });
    return silent;
}

} // namespace

Lowering::Lowering(ProgramWriter& program, const clang::FunctionDecl& function, bool silent)
    : m_program(program), m_function(function), m_writer(program, program.parsed().nameOf(function), silent),
      m_exit(program.newLabel()) {}

void Lowering::lowerFunction(ProgramWriter& program, const clang::FunctionDecl& function) {
    Lowering lowering(program, function, isSilent(program, function));
    FunctionWriter& writer = lowering.m_writer;
    const std::string name = fmt::format("ls_function{}", lowering.m_exit.value);
    const std::string signature = lowering.signature(name);
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
        lowering.initialiseMembers(*constructor);
    }
    lowering.statement(function.getBody());
    const bool mayMissReturn = !function.getReturnType()->isVoidType() && writer.flow().reachesEnd();
    if (mayMissReturn) {
        const Label end = program.newLabel();
        writer.flow().run("c->missedReturn = 1");
        writer.flow().jump(end);
        lowering.arriveAt(lowering.m_exit);
        writer.flow().run("c->missedReturn = 0");
        writer.flow().place(end);
    } else {
        lowering.arriveAt(lowering.m_exit);
    }
    lowering.closeScope(0);
    if (!program.isGuarded() && !program.hasWarps() && writer.flow().passesMeetingTo(lowering.m_exit)) {
        throw Untraceable(function.getLocation(), "a return before a barrier");
    }

    std::string ending;
    if (!function.getReturnType()->isVoidType()) {
        const ObjectId result = program.survey().objects.at(&function);
        ending = fmt::format("    return {};\n", writer.variable(result, function.getReturnType()));
    }
    program.addFunction(
        function, {name, writer.flow().meets(), writer.isSilent(), mayMissReturn},
        fmt::format("\n// {}\n{} {{\n{}{}}}\n", function.getNameAsString(), signature, writer.body(), ending));
}

/// The caller logs the parameters, as part of its own statement, and itself stores those that live in memory.
std::string Lowering::signature(const std::string& name) {
    std::string parameters = "LS_CONTEXT";
    begin(Statement::Kind::Entry, m_function.getLocation());
    unsigned position = 0;
    for (const clang::VarDecl* parameter : m_program.parsed().parametersOf(m_function)) {
        const std::string argument = fmt::format("p{}", position++);
        parameters += fmt::format(", {} {}", m_program.deviceType(parameter->getType()).name, argument);
        if (isHandle(parameter->getType())) {
            parameters += ", " + declareDeviceHandle({argument, parameter->getType()});
            continue;
        }
        beginLifetime(*parameter);
        const Place home = placeOfVariable(m_writer, *parameter, nullptr);
        if (home.kind == Place::Kind::Variable) {
            m_writer.flow().run(fmt::format("{} = {}", m_writer.variable(home.variable, home.type), argument));
        } else if (m_writer.isSilent()) {
            writePlace(m_writer, home, {argument, home.type});
        }
    }
    return fmt::format("LS_FUNCTION {} {}({})", m_program.deviceType(m_function.getReturnType()).name, name,
                       parameters);
}

void Lowering::initialiseMembers(const clang::CXXConstructorDecl& constructor) {
    const clang::ASTContext& context = m_writer.context();
    for (const clang::CXXCtorInitializer* initialiser : constructor.inits()) {
        const clang::SourceRange range = initialiser->getSourceRange();
        begin(Statement::Kind::Plain, range.isValid() ? range : constructor.getLocation());
        const Place whole = ownObject(nullptr);
        const clang::Expr& source = *initialiser->getInit();
        if (const clang::FieldDecl* field = initialiser->getAnyMember()) {
            const clang::ValueDecl* member =
                initialiser->isIndirectMemberInitializer()
                    ? static_cast<const clang::ValueDecl*>(initialiser->getIndirectMember())
                    : field;
            Place part = partOf(m_writer, whole, context.getFieldOffset(member) / context.getCharWidth(),
                                heldType(context, field->getType()), nullptr);
            part.name = field->getNameAsString();
            initialise(part, source);
        } else {
            const std::uint64_t offset =
                initialiser->isBaseInitializer() ? offsetOfBase(context, whole.type, source.getType()) : 0;
            initialise(partOf(m_writer, whole, offset, source.getType(), nullptr), source);
        }
    }
}

void Lowering::returnFrom(const clang::ReturnStmt& statement) {
    begin(Statement::Kind::Plain, statement.getSourceRange());
    if (const clang::Expr* returned = statement.getRetValue()) {
        const Value result = held(*returned);
        if (!result.type->isVoidType()) {
            const ObjectId id = m_program.survey().objects.at(&m_function);
            const Place home{.kind = Place::Kind::Variable,
                             .type = heldType(m_writer.context(), m_function.getReturnType()),
                             .variable = id,
                             .name = m_program.map().objects[id].name};
            writePlace(m_writer, home, result);
        }
    }
    jumpTo(m_exit, "return");
}

} // namespace lanescope::instrumenter
