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
        return callee->hasBody() ? program.lowered(*callee->getDefinition()).silent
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
    : m_program(program), m_function(function), m_writer(program, function.getNameAsString(), silent),
      m_exit(program.newLabel()) {}

void Lowering::lowerFunction(ProgramWriter& program, const clang::FunctionDecl& function) {
    Lowering lowering(program, function, isSilent(program, function));
    FunctionWriter& writer = lowering.m_writer;
    const std::string name = fmt::format("ls_function{}", lowering.m_exit.value);
    const std::string signature = lowering.signature(name);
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
    for (const clang::ParmVarDecl* parameter : m_function.parameters()) {
        const std::string argument = fmt::format("p{}", parameter->getFunctionScopeIndex());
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
    return fmt::format("static {} {}({})", m_program.deviceType(m_function.getReturnType()).name, name, parameters);
}

Value Lowering::call(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr) {
        throw Untraceable(call.getExprLoc(), "a call of a block");
    }
    std::vector<Value> arguments;
    for (const clang::Expr* argument : call.arguments()) {
        arguments.push_back(value(*argument));
    }
    if (!callee->hasBody()) {
        return lowerBuiltin(m_writer, {call, callee->getNameAsString(), std::move(arguments)});
    }

    Value result = callHelper(call, *callee->getDefinition(), std::move(arguments));
    if (callee->getNameAsString() == "combine" && !result.type->isVoidType()) {
        result.operation = "combine";
        result =
            Value::copyOf(m_writer.traceValue({.kind = SiteKind::Operation}, &call, result), result.code, result.type);
        result.operation = "combine";
    }
    return result;
}

Value Lowering::callHelper(const clang::CallExpr& call, const clang::FunctionDecl& helper,
                           std::vector<Value> arguments) {
    if (arguments.size() != helper.getNumParams()) {
        throw Untraceable(call.getExprLoc(), "a call whose arguments do not match the function's parameters");
    }
    const LoweredFunction& lowered = m_program.lowered(helper);
    Value result{.type = bareType(helper.getReturnType())};
    if (lowered.silent) {
        result.operation = helper.getNameAsString();
        for (const Value& argument : arguments) {
            result.drawOn(argument);
        }
    } else {
        for (unsigned index = 0; index < arguments.size(); ++index) {
            arguments[index] =
                passArgument(m_writer, *helper.getParamDecl(index), arguments[index], call.getArg(index));
        }
        m_writer.traceMark({.kind = SiteKind::Enter, .operation = helper.getNameAsString()}, &call);
    }

    std::string code = lowered.name + "(c";
    for (const Value& argument : arguments) {
        code += ", " + argument.code + (isHandle(argument.type) ? ", " + deviceHandle(argument) : "");
    }
    code += ")";
    if (!result.type->isVoidType()) {
        result.code = m_writer.temporary(m_program.deviceType(result.type));
        code = fmt::format("{} = {}", result.code, code);
    }
    if (lowered.meets) {
        m_writer.flow().meet(code);
    } else {
        m_writer.flow().run(code);
        if (lowered.silent) {
            checkReturned(call, helper, result);
            return result;
        }
        m_writer.flow().leaveIfStopped();
    }

    m_writer.traceMark({.kind = SiteKind::Leave, .operation = helper.getNameAsString()}, &call);
    if (!result.type->isVoidType()) {
        const ObjectId returned = m_program.survey().objects.at(&helper);
        result = logRead(m_writer, returned, result, &call);
        checkReturned(call, helper, result);
    }
    // The next call of the helper overwrites the field of its result.
    return result.field.empty() ? result : m_writer.settle(result);
}

/// A helper may end without a `return`, as long as nothing uses its value.
void Lowering::checkReturned(const clang::CallExpr& call, const clang::FunctionDecl& helper, Value& result) {
    if (!m_program.lowered(helper).mayMissReturn || m_discarded.contains(&call)) {
        return;
    }
    const SiteId site = m_writer.addFaultSite({.kind = SiteKind::MissingReturn,
                                               .operation = helper.getNameAsString(),
                                               .variable = m_program.survey().objects.at(&helper)},
                                              &call);
    m_writer.flow().run(fmt::format("if (c->missedReturn) ls_log_fault(c, {})", site.value));
    if (!m_writer.isSilent()) {
        result.dependOn(site);
    }
}

void Lowering::returnFrom(const clang::ReturnStmt& statement) {
    begin(Statement::Kind::Plain, statement.getSourceRange());
    if (const clang::Expr* returned = statement.getRetValue()) {
        const Value result = value(*returned);
        if (!result.type->isVoidType()) {
            const ObjectId id = m_program.survey().objects.at(&m_function);
            const Place home{.kind = Place::Kind::Variable,
                             .type = m_function.getReturnType(),
                             .variable = id,
                             .name = m_program.map().objects[id].name};
            writePlace(m_writer, home, result);
        }
    }
    jumpTo(m_exit, "return");
}

} // namespace lanescope::instrumenter
