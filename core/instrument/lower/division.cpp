#include "core/instrument/lower/division.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

std::optional<llvm::APSInt> knownInteger(const clang::ASTContext& context, const clang::Expr& operand) {
    clang::Expr::EvalResult known;
    if (!operand.IgnoreParenImpCasts()->EvaluateAsInt(known, context)) {
        return std::nullopt;
    }
    return known.Val.getInt();
}

/// Logs the site if `isFaulty` holds in any lane, and puts one in those lanes of the divisor.
void replaceWhere(FunctionWriter& writer, const std::string& isFaulty, SiteId site, Value& divisor) {
    writer.flow().run(fmt::format("if ({0}({1})) {{ ls_log_fault(c, {2}); {3} = ({1}) ? ({4})1 : {3}; }}",
                                  divisor.type->isVectorType() ? "any" : "", isFaulty, site.value, divisor.code,
                                  writer.program().deviceType(divisor.type).name));
    if (!writer.isSilent()) {
        divisor.dependOn(site);
    }
}

SiteId addDivisionSite(FunctionWriter& writer, SiteKind kind, const clang::BinaryOperator& division,
                       const Value& operands) {
    Site site{.kind = kind,
              .type = writer.program().deviceType(operands.type).described,
              .operation = writer.program().parsed().textOf(*division.getRHS())};
    if (writer.isSilent()) {
        return writer.addFaultSite(site, &division);
    }
    site.valueSources = operands.sources;
    const SiteId id = writer.addFaultSite(site, &division);
    writer.dependenceOf(id).value = operands.allIngredients();
    return id;
}

} // namespace

Value guardedDivisor(FunctionWriter& writer, const clang::BinaryOperator& division, const Value& dividend,
                     const Value& divisor) {
    const std::optional<llvm::APSInt> known = knownInteger(writer.context(), *division.getRHS());
    const bool mayBeZero = !known || known->isZero();
    // Scalars that are narrower than an int have been promoted, and so cannot overflow. Vectors have not.
    const bool mayOverflow = divisor.type->hasSignedIntegerRepresentation() && (!known || known->isAllOnes());
    if ((!mayBeZero && !mayOverflow) || !writer.program().isGuarded()) {
        return divisor;
    }
    Value safe = writer.settle(divisor);
    const DeviceType type = writer.program().deviceType(divisor.type);
    if (mayBeZero) {
        replaceWhere(writer, fmt::format("{} == ({})0", safe.code, type.name),
                     addDivisionSite(writer, SiteKind::DivisionByZero, division, divisor), safe);
    }
    if (mayOverflow) {
        Value both = divisor;
        both.drawOn(dividend, dividend.allIngredients());
        const ScalarType lane = type.described.scalar;
        replaceWhere(writer,
                     fmt::format("({1} == ({0})(-1)) & ({2} == ({0})(({3}){4:#x}UL))", type.name, safe.code,
                                 dividend.code, nameOf(lane), std::uint64_t{1} << (8 * sizeOf(lane) - 1)),
                     addDivisionSite(writer, SiteKind::DivisionOverflow, division, both), safe);
    }
    return safe;
}

} // namespace lanescope::instrumenter
