#include "core/instrument/lower/mishaps.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope::instrumenter {
namespace {

bool isWatchedNumber(const Value& value) {
    return !value.type->isBooleanType() &&
           (value.type->hasFloatingRepresentation() || value.type->hasIntegerRepresentation());
}

bool isWatching(const FunctionWriter& writer, const std::vector<Value>& operands, const Value& result) {
    return writer.program().watchesArithmetic() && !writer.isSilent() && isWatchedNumber(result) && !operands.empty() &&
           std::ranges::all_of(operands, isWatchedNumber);
}

std::string inAnyLane(const std::string& test, const Value& like) {
    return fmt::format("{}({})", like.type->isVectorType() ? "any" : "", test);
}

/// An infinity from finite values, or a NaN from values that are none.
std::string leavesTheNumbers(const std::vector<Value>& operands, const Value& result) {
    std::string infinite = inAnyLane(fmt::format("isinf({})", result.code), result);
    std::string undefined = inAnyLane(fmt::format("isnan({})", result.code), result);
    for (const Value& operand : operands) {
        if (operand.type->hasFloatingRepresentation()) {
            infinite += " && !" + inAnyLane(fmt::format("isinf({})", operand.code), operand);
            undefined += " && !" + inAnyLane(fmt::format("isnan({})", operand.code), operand);
        }
    }
    return fmt::format("({}) || ({})", infinite, undefined);
}

/// Empty for an operation that cannot go wrong.
std::string wholeOperationFails(const std::string& operation, const std::vector<Value>& operands, const Value& result,
                                const std::string& type) {
    static const std::map<std::string, std::string> tests{{"+", "add_sat(({0}){1}, ({0}){2}) != {3}"},
                                                          {"-", "sub_sat(({0}){1}, ({0}){2}) != {3}"},
                                                          {"*", "mad_sat(({0}){1}, ({0}){2}, ({0})0) != {3}"},
                                                          {"/", "{3} * ({0}){2} != ({0}){1}"}};
    if (operation == "<<") {
        // A count is taken modulo the width, so too large a one loses no bit that shifting back would miss.
        const std::string tooFar = fmt::format("{} >= 8 * sizeof({}) / vec_step({})", operands[1].code, type, type);
        return inAnyLane(fmt::format("({} >> {}) != {}", result.code, operands[1].code, operands[0].code), result) +
               (operands[1].type->isVectorType() ? "" : " || " + tooFar);
    }
    const auto test = tests.find(operation);
    if (test == tests.end() || operands.size() != 2) {
        return {};
    }
    return inAnyLane(fmt::format(fmt::runtime(test->second), type, operands[0].code, operands[1].code, result.code),
                     result);
}

/// The test and the log both name the result, so it has been settled.
Value loggedIf(FunctionWriter& writer, const std::string& test, const clang::Expr& at, const std::string& operation,
               const std::vector<Value>& operands, Value result) {
    std::string notes;
    const auto note = [&](Site site, const Value& value) {
        const DeviceType type = writer.program().deviceType(value.type);
        site.type = type.described;
        const SiteId id = writer.addSite(std::move(site), &at);
        notes += fmt::format("{}(c, {}, {}); ", writer.program().noteHelper(type), id.value, writer.toStorage(value));
        return id;
    };
    Site mishap{.kind = SiteKind::Mishap, .operation = operation};
    for (const Value& operand : operands) {
        mishap.valueSources.emplace_back(note({.kind = SiteKind::Operand}, operand));
    }
    result.sources.emplace_back(note(mishap, result));
    writer.flow().run(fmt::format("if (LS_LEVEL == LS_LEVEL_TRACE && ({})) {{ {}}}", test, notes));
    return result;
}

} // namespace

Value watchedOperation(FunctionWriter& writer, const clang::Expr& at, const std::string& operation,
                       const std::vector<Value>& operands, const Value& result) {
    if (!isWatching(writer, operands, result)) {
        return result;
    }
    if (operation.starts_with("convert_")) {
        const bool saysHowToRound = operation.find('_', sizeof "convert") != std::string::npos;
        return saysHowToRound ? result : watchedConversion(writer, at, operands.front(), result);
    }
    const Value settled = writer.settle(result);
    const std::string test =
        result.type->hasFloatingRepresentation()
            ? leavesTheNumbers(operands, settled)
            : wholeOperationFails(operation, operands, settled, writer.program().deviceType(result.type).name);
    return test.empty() ? settled : loggedIf(writer, test, at, operation, operands, settled);
}

Value watchedConversion(FunctionWriter& writer, const clang::Expr& at, const Value& from, const Value& result) {
    if (!isWatching(writer, {from}, result) || from.type->isVectorType() != result.type->isVectorType()) {
        return result;
    }
    const DeviceType source = writer.program().deviceType(from.type);
    const DeviceType target = writer.program().deviceType(result.type);
    const bool narrows = target.described.bytes < source.described.bytes;
    const bool toFloating = isFloating(target.described.scalar);
    // Between integers that lose no bits, arithmetic comes out the same.
    if (!narrows && (toFloating || !isFloating(source.described.scalar))) {
        return result;
    }
    const Value settled = writer.settle(result);
    const std::string test =
        toFloating ? leavesTheNumbers({from}, settled)
                   : inAnyLane(fmt::format("convert_{}({}) != {}", source.name, settled.code, from.code), from);
    const bool isWrittenOut = llvm::isa<clang::ExplicitCastExpr, clang::CallExpr>(at);
    return loggedIf(writer, test, at, isWrittenOut ? "cast" : "=", {from}, settled);
}

} // namespace lanescope::instrumenter
