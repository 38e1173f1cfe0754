#include "core/instrument/cuda/builtins.h"

#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter::cuda {
namespace {

bool isPrimitive(const clang::FunctionDecl& function) {
    const auto* scope = llvm::dyn_cast<clang::NamespaceDecl>(function.getDeclContext());
    return scope != nullptr && scope->getName() == "__cl";
}

/// memcpy and memset, as one access to each side.
Value lowerBytes(FunctionWriter& writer, const BuiltinCall& call) {
    constexpr std::uint64_t mostBytes = 4096;
    clang::Expr::EvalResult known;
    if (!call.expression.getArg(2)->EvaluateAsInt(known, writer.context()) || known.Val.getInt().ugt(mostBytes)) {
        throw Untraceable(
            call.expression.getExprLoc(),
            fmt::format("{} of more than {} bytes, or of a number that is not a constant", call.name, mostBytes));
    }
    const auto bytes = static_cast<std::uint32_t>(known.Val.getInt().getZExtValue());
    Value target = writer.settle(call.arguments[0]);
    if (bytes == 0) {
        return target;
    }
    const DeviceType block = writer.program().blockType(
        {.scalar = ScalarType::UChar, .lanes = bytes, .bytes = bytes, .spelling = "bytes"}, 1);
    const clang::QualType type =
        writer.context().getConstantArrayType(writer.context().UnsignedCharTy, llvm::APInt(32, bytes), nullptr, {}, 0);
    Value contents = call.arguments[1];
    if (call.name == "memcpy") {
        const auto [copy, site] = writer.load(call.arguments[1], block, {}, call.target(1));
        contents = Value::copyOf(site, copy, type);
    } else {
        contents.code = writer.temporary(block);
        writer.flow().run(fmt::format("for (uint i = 0; i < {}; ++i) {}.bytes[i] = {}", bytes, contents.code,
                                      call.arguments[1].code));
    }
    writer.store(target, block, contents, {}, call.target(0));
    return target;
}

} // namespace

bool ignoresArguments(std::string_view name) {
    return name == "__assert_fail" || name == "__builtin_assume" || name == "unsupported";
}

Value lowerBuiltin(FunctionWriter& writer, const BuiltinCall& call) {
    const clang::FunctionDecl& callee = *call.expression.getDirectCallee();
    if (call.name == "unsupported" && isPrimitive(callee)) {
        throw Untraceable(
            call.expression.getExprLoc(),
            llvm::cast<clang::StringLiteral>(call.expression.getArg(0)->IgnoreImpCasts())->getString().str());
    }
    if (call.name == "__assert_fail") {
        const auto* condition = llvm::dyn_cast<clang::StringLiteral>(call.expression.getArg(0)->IgnoreImpCasts());
        const bool isNamed = condition != nullptr && condition->getLength() > 0;
        const SiteId site =
            writer.addFaultSite({.kind = SiteKind::FailedAssertion,
                                 .text = isNamed ? fmt::format("assert({})", condition->getString().str()) : ""},
                                &call.expression);
        writer.flow().run(fmt::format("ls_log_fault(c, {})", site.value));
    }
    if (ignoresArguments(call.name) || call.name == "__builtin_unreachable") {
        return {.type = call.type()};
    }
    if (call.name == "memcpy" || call.name == "memset") {
        return lowerBytes(writer, call);
    }
    if (call.name == "printf") {
        return lowerPrint(writer, call);
    }
    if (!isPrimitive(callee) && call.name != "__builtin_expect") {
        throw Untraceable(
            call.expression.getExprLoc(),
            fmt::format(fmt::runtime(isLibrary(callee) || callee.isImplicit() ? "{} on the device"
                                                                              : "a call of {}, which has no body"),
                        call.name));
    }
    const std::optional<Value> met = lowerLanes(writer, call);
    return met ? *met : instrumenter::lowerBuiltin(writer, call);
}

} // namespace lanescope::instrumenter::cuda
