#include "core/instrument/opencl_c/builtins.h"

#include "core/instrument/lower/mishaps.h"
#include "core/instrument/opencl_c/emulated_half.h"
#include "core/instrument/opencl_c/lane_shares.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

/// Ids and sizes come from the runtime, since the launch may be a slice and the sub-groups emulated.
std::optional<Value> lowerQuery(FunctionWriter& writer, const BuiltinCall& call) {
    static const std::set<std::string> launch{
        "get_work_dim",        "get_global_size",         "get_global_id",        "get_local_size",
        "get_local_id",        "get_num_groups",          "get_group_id",         "get_global_offset",
        "get_local_linear_id", "get_enqueued_local_size", "get_global_linear_id", "get_local_linear_size",
        "get_group_linear_id", "get_linear_num_groups"};
    static const std::set<std::string> subGroup{"get_sub_group_id",       "get_sub_group_local_id",
                                                "get_sub_group_size",     "get_num_sub_groups",
                                                "get_max_sub_group_size", "get_enqueued_num_sub_groups"};
    if (subGroup.contains(call.name)) {
        writer.program().result().usesSubGroups = true;
    } else if (!launch.contains(call.name)) {
        return std::nullopt;
    }
    if (call.arguments.empty()) {
        return Value{fmt::format("ls_{}(c)", call.name), call.type()};
    }
    return call.arguments[0].becomes(fmt::format("ls_{}(c, {})", call.name, call.arguments[0].code), call.type());
}

std::optional<Value> lowerSpaceTest(FunctionWriter& writer, const BuiltinCall& call) {
    static const std::map<std::string, std::pair<Space, std::string>> spaces{
        {"to_global", {Space::Global, "LS_FIRST_CONSTANT"}},
        {"to_local", {Space::Local, "LS_FIRST_PRIVATE"}},
        {"to_private", {Space::Private, "LS_OBJECTS"}}};
    if (call.name == "get_fence") {
        const Value pointer = writer.settle(call.arguments[0]);
        return pointer.becomes(fmt::format("(ls_object_of({0}) < LS_FIRST_LOCAL ? LS_GLOBAL_FENCE : "
                                           "ls_object_of({0}) < LS_FIRST_PRIVATE ? LS_LOCAL_FENCE : 0)",
                                           pointer.code),
                               call.type());
    }
    const auto space = spaces.find(call.name);
    if (space == spaces.end()) {
        return std::nullopt;
    }
    const Value pointer = writer.settle(call.arguments[0]);
    return pointer.becomes(fmt::format("(ls_object_of({0}) >= {1} && ls_object_of({0}) < {2} ? {0} : 0L)", pointer.code,
                                       firstObjectIn(writer.program().map(), space->second.first),
                                       space->second.second),
                           call.type());
}

Value lowerPrint(FunctionWriter& writer, const BuiltinCall& call) {
    std::vector<std::string> arguments;
    for (unsigned index = 0; index < call.arguments.size(); ++index) {
        const clang::Expr* argument = call.expression.getArg(index)->IgnoreParenImpCasts();
        if (const auto* text = llvm::dyn_cast<clang::StringLiteral>(argument)) {
            llvm::raw_string_ostream stream(arguments.emplace_back());
            text->outputString(stream);
        } else if (argument->getType()->isPointerType() || argument->getType()->isArrayType()) {
            throw Untraceable(argument->getExprLoc(), "a pointer given to printf");
        } else {
            arguments.push_back(call.arguments[index].code);
        }
    }
    logOutput(writer, call);
    return writer.settle({fmt::format("printf({})", fmt::join(arguments, ", ")), call.type()});
}

/// Arithmetic and the like. A last argument that points to a second result, as in `fract`, gets a
/// private variable, which is then stored under guard.
Value lowerOrdinary(FunctionWriter& writer, const BuiltinCall& call) {
    // Like a cast, a conversion is no operation of its own, and its value is still made by its argument's.
    Value result{.type = call.type(),
                 .operation = call.name.starts_with("convert_") ? call.arguments.front().operation : call.name};
    std::vector<std::string> arguments;
    std::optional<Place> secondResult;
    std::string second;
    for (const Value& argument : call.arguments) {
        if (argument.type->isPointerType()) {
            static const std::set<std::string> withSecond{"fract", "frexp", "lgamma_r", "modf", "remquo", "sincos"};
            if (!withSecond.contains(call.name)) {
                throw Untraceable(call.expression.getExprLoc(), fmt::format("the function {}", call.name));
            }
            secondResult = pointee(argument, call.target(call.expression.getNumArgs() - 1));
            second = writer.temporary(writer.program().deviceType(secondResult->type));
            arguments.push_back("&" + second);
        } else {
            arguments.push_back(argument.code);
            result.drawOn(argument, shareOf(writer.context(), call, arguments.size() - 1));
        }
    }
    result.code = involvesEmulatedHalf(writer, call)
                      ? writer.rounded(callOnEmulatedHalves(writer, call, arguments), result.type)
                      : fmt::format("{}({})", call.name, fmt::join(arguments, ", "));
    if (call.name == "select") {
        writer.choose(result, call.arguments[2], call.arguments[0], call.arguments[1], call.expression);
    } else if (call.name == "shuffle" || call.name == "shuffle2") {
        writer.shuffle(result, call.arguments.back(), std::span(call.arguments).first(call.arguments.size() - 1),
                       call.expression);
    }
    if (result.type->isVoidType()) {
        logOutput(writer, call);
        writer.flow().run(result.code);
    } else if (secondResult) {
        result = writer.settle(result);
    }
    if (secondResult) {
        writePlace(writer, *secondResult, result.becomes(second, bareType(secondResult->type)));
    }
    return result;
}

} // namespace

const clang::Expr* BuiltinCall::target(unsigned argument) const {
    const clang::Expr* pointer = expression.getArg(argument)->IgnoreParenCasts();
    const auto* address = llvm::dyn_cast<clang::UnaryOperator>(pointer);
    return address != nullptr && address->getOpcode() == clang::UO_AddrOf ? address->getSubExpr() : pointer;
}

void logOutput(FunctionWriter& writer, const BuiltinCall& call) {
    Value given;
    for (const Value& argument : call.arguments) {
        given.drawOn(argument);
    }
    writer.noteValue(writer.traceMark({.kind = SiteKind::Output}, &call.expression), given);
}

bool isSynchronising(std::string_view name) {
    const auto mentions = [&](std::string_view word) { return name.find(word) != std::string_view::npos; };
    return !name.starts_with("get_") && (mentions("barrier") || mentions("fence") || mentions("_group_"));
}

Value lowerBuiltin(FunctionWriter& writer, const BuiltinCall& call) {
    const clang::FunctionDecl& callee = *call.expression.getDirectCallee();
    const bool declaredByUser = !callee.isImplicit() && callee.getBuiltinID() == 0 &&
                                writer.program().parsed().locate(callee.getLocation()).line != 0;
    if (call.name == "printf") {
        return lowerPrint(writer, call);
    }
    if (declaredByUser) {
        throw Untraceable(call.expression.getExprLoc(), fmt::format("a call of {}, which has no body", call.name));
    }
    if (call.name == "prefetch") {
        return {.type = call.type()};
    }
    if (call.name == "__builtin_nontemporal_store") {
        const Place target = pointee(call.arguments[1], call.target(1));
        writePlace(writer, target, writer.convert(call.arguments[0], target.type));
        return {.type = call.type()};
    }
    if (call.name == "__builtin_expect") {
        return call.arguments[0];
    }
    for (const auto family : {lowerQuery, lowerSpaceTest, lowerImage, lowerVectorAccess, lowerSynchronisation,
                              lowerAtomic, lowerCollective}) {
        if (auto lowered = family(writer, call)) {
            return *lowered;
        }
    }
    if (isSynchronising(call.name)) {
        throw Untraceable(call.expression.getExprLoc(), fmt::format("the function {}", call.name));
    }
    return watchedOperation(writer, call.expression, call.name, call.arguments, lowerOrdinary(writer, call));
}

} // namespace lanescope::instrumenter
