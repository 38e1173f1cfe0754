#include "core/instrument/cuda/builtins.h"
#include "core/instrument/lower/handles.h"
#include "core/instrument/lower/lowering.h"
#include "core/instrument/parse/type_model.h"

#include <clang/AST/Attr.h>
#include <fmt/format.h>

namespace lanescope::instrumenter {

Place Lowering::call(const Invocation& call) {
    const clang::FunctionDecl* callee = call.callee;
    if (callee == nullptr) {
        throw Untraceable(call.at->getExprLoc(),
                          m_program.parsed().isCuda() ? "a call through a pointer" : "a call of a block");
    }
    if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(callee); method != nullptr && method->isVirtual()) {
        throw Untraceable(call.at->getExprLoc(), "virtual functions");
    }
    if (callee->hasAttr<clang::CUDAGlobalAttr>()) {
        throw Untraceable(call.at->getExprLoc(), "a launch from the device");
    }
    if (!callee->hasBody()) {
        return computedPlace(callBuiltin(call), call.at);
    }
    if (isLibrary(*callee)) {
        return expand(call);
    }

    Value result = callHelper(call);
    if (callee->getNameAsString() == "combine" && !result.type->isVoidType()) {
        result.operation = "combine";
        result = Value::copyOf(m_writer.traceValue({.kind = SiteKind::Operation}, call.at, result), result.code,
                               result.type);
        result.operation = "combine";
    }
    return callee->getReturnType()->isReferenceType() ? pointee(result, call.at) : computedPlace(result, call.at);
}

Value Lowering::callBuiltin(const Invocation& call) {
    const std::string name = call.callee->getNameAsString();
    if (!llvm::isa<clang::CallExpr>(call.at) || call.object != nullptr) {
        throw Untraceable(call.at->getExprLoc(), fmt::format("a call of {}, which has no body", name));
    }
    BuiltinCall builtin{llvm::cast<clang::CallExpr>(*call.at), name, {}};
    for (const clang::Expr* argument : call.arguments) {
        builtin.arguments.push_back(cuda::ignoresArguments(name) ? Value() : held(*argument));
    }
    return m_program.parsed().isCuda() ? cuda::lowerBuiltin(m_writer, builtin) : lowerBuiltin(m_writer, builtin);
}

Value Lowering::callHelper(const Invocation& call, const std::optional<Value>& self) {
    const clang::FunctionDecl& helper = *call.callee;
    if (call.arguments.size() != helper.getNumParams()) {
        throw Untraceable(call.at->getExprLoc(), "a call whose arguments do not match the function's parameters");
    }
    const std::vector<const clang::VarDecl*> parameters = m_program.parsed().parametersOf(helper);
    std::vector<const clang::Expr*> written = call.arguments;
    std::vector<Value> arguments;
    const std::optional<Place> object =
        call.object == nullptr ? std::nullopt : std::optional(objectOf(*call.object, Use::Address));
    if (parameters.size() > written.size()) {
        const clang::QualType type = parameters.front()->getType();
        arguments.push_back(m_writer.settle(self ? self->becomes(self->code, type) : addressOf(object.value(), type)));
        written.insert(written.begin(), call.object != nullptr ? call.object : call.at);
    }
    for (const clang::Expr* argument : call.arguments) {
        arguments.push_back(held(*argument));
    }
    for (std::size_t index = 0; index < arguments.size() && !m_program.lowered(helper).silent; ++index) {
        arguments[index] = passArgument(m_writer, *parameters[index], arguments[index], written[index]);
    }
    return enter(call, arguments);
}

Value Lowering::enter(const Invocation& call, const std::vector<Value>& arguments) {
    const clang::FunctionDecl& helper = *call.callee;
    const std::string name = m_program.parsed().nameOf(helper);
    const LoweredFunction& lowered = m_program.lowered(helper);
    Value result{.type = heldType(m_writer.context(), bareType(helper.getReturnType()))};
    if (lowered.silent) {
        result.operation = name;
        for (const Value& argument : arguments) {
            result.drawOn(argument);
        }
    } else {
        m_writer.traceMark({.kind = SiteKind::Enter, .operation = name}, call.at);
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
            checkReturned(call, result);
            return result;
        }
        m_writer.flow().leaveIfStopped();
    }

    m_writer.traceMark({.kind = SiteKind::Leave, .operation = name}, call.at);
    if (!result.type->isVoidType() && !isStateless(result.type)) {
        const ObjectId returned = m_program.survey().objects.at(&helper);
        result = logRead(m_writer, returned, result, call.at);
        checkReturned(call, result);
    }
    // The next call of the helper overwrites the field of its result.
    return result.field.empty() ? result : m_writer.settle(result);
}

/// A helper may end without a `return`, as long as nothing uses its value.
void Lowering::checkReturned(const Invocation& call, Value& result) {
    if (!m_program.lowered(*call.callee).mayMissReturn || m_discarded.contains(call.at)) {
        return;
    }
    const SiteId site = m_writer.addFaultSite({.kind = SiteKind::MissingReturn,
                                               .operation = m_program.parsed().nameOf(*call.callee),
                                               .variable = m_program.survey().objects.at(call.callee)},
                                              call.at);
    m_writer.flow().run(fmt::format("if (c->missedReturn) ls_log_fault(c, {})", site.value));
    if (!m_writer.isSilent()) {
        result.dependOn(site);
    }
}

} // namespace lanescope::instrumenter
