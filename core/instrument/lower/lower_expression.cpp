#include "core/instrument/lower/handles.h"
#include "core/instrument/lower/lowering.h"
#include "core/instrument/lower/mishaps.h"
#include "core/instrument/parse/pointer_origins.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

/// Compilers limit how deeply brackets nest.
constexpr std::size_t longestCode = 400;

/// Whether Clang is asked for the value, rather than the device.
bool isFolded(const clang::Expr& expression) {
    using namespace clang;
    if (const auto* reference = dyn_cast<DeclRefExpr>(&expression)) {
        return isa<EnumConstantDecl>(reference->getDecl());
    }
    if (const auto* call = dyn_cast<CallExpr>(&expression)) {
        return call->getDirectCallee() != nullptr &&
               call->getDirectCallee()->getNameAsString().starts_with("__builtin_");
    }
    return isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr, UnaryExprOrTypeTraitExpr,
               OffsetOfExpr, ConstantExpr, TypeTraitExpr>(expression);
}

std::string floatLiteral(llvm::APFloat number, bool isDouble) {
    bool losesInformation = false;
    number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &losesInformation);
    if (number.isNaN()) {
        return "NAN";
    }
    if (number.isInfinity()) {
        return number.isNegative() ? "-INFINITY" : "INFINITY";
    }
    return fmt::format("{:a}{}", number.convertToDouble(), isDouble ? "" : "f");
}

/// Adds an expression whose value nothing uses, and the parts that would have given that value.
void markDiscarded(const clang::Expr& expression, std::set<const clang::Expr*>& discarded) {
    const clang::Expr* plain = expression.IgnoreParenImpCasts();
    discarded.insert(plain);
    if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(plain)) {
        markDiscarded(*choice->getTrueExpr(), discarded);
        markDiscarded(*choice->getFalseExpr(), discarded);
    } else if (const auto* pair = llvm::dyn_cast<clang::BinaryOperator>(plain); pair != nullptr && pair->isCommaOp()) {
        markDiscarded(*pair->getRHS(), discarded);
    }
}

} // namespace

Value Lowering::value(const clang::Expr& expression) {
    const Value result = compute(*expression.IgnoreParens());
    // A product is left in place, since the device may fuse it with an addition.
    return result.code.size() > longestCode * (result.operation == "*" ? 2 : 1) ? m_writer.settle(result) : result;
}

Value Lowering::compute(const clang::Expr& expression) {
    using namespace clang;
    if (isFolded(expression)) {
        if (auto folded = constant(expression)) {
            return *folded;
        }
    }
    if (isHandle(expression.getType())) {
        return handle(expression);
    }
    if (const auto* conversion = dyn_cast<CastExpr>(&expression)) {
        return cast(*conversion);
    }
    if (isa<StringLiteral>(expression)) {
        return aggregate(expression);
    }
    if (expression.isGLValue() || isa<MemberExpr, ExtVectorElementExpr, ArraySubscriptExpr>(expression)) {
        return read(place(expression, Use::Access));
    }
    if (const auto* operation = dyn_cast<BinaryOperator>(&expression)) {
        return binary(*operation);
    }
    if (const auto* operation = dyn_cast<UnaryOperator>(&expression)) {
        return unary(*operation);
    }
    if (const auto* choice = dyn_cast<ConditionalOperator>(&expression)) {
        return conditional(*choice);
    }
    if (const auto* invocation = dyn_cast<CallExpr>(&expression)) {
        return call(*invocation);
    }
    if (const auto* elements = dyn_cast<InitListExpr>(&expression)) {
        return list(*elements);
    }
    if (const auto* literal = dyn_cast<CompoundLiteralExpr>(&expression)) {
        return value(*literal->getInitializer());
    }
    if (const auto* bits = dyn_cast<AsTypeExpr>(&expression)) {
        return reinterpreted(value(*bits->getSrcExpr()), expression.getType());
    }
    if (const auto* block = dyn_cast<StmtExpr>(&expression)) {
        return statementExpression(*block);
    }
    if (isa<ImplicitValueInitExpr>(expression)) {
        return m_writer.convert({"0", m_writer.context().IntTy}, expression.getType());
    }
    throw Untraceable(expression.getExprLoc(), fmt::format("the expression {}", m_program.parsed().textOf(expression)));
}

std::optional<Value> Lowering::constant(const clang::Expr& expression) {
    clang::Expr::EvalResult result;
    if (!expression.EvaluateAsRValue(result, m_writer.context()) || result.HasSideEffects) {
        return std::nullopt;
    }
    const clang::QualType type = bareType(expression.getType());
    const std::string name = m_program.deviceType(type).name;
    if (result.Val.isInt()) {
        const std::uint64_t bits = result.Val.getInt().extOrTrunc(64).getZExtValue();
        const bool plain = name == "int" && bits <= INT32_MAX;
        return Value{plain ? std::to_string(bits) : fmt::format("(({}){:#x}UL)", name, bits), type};
    }
    if (result.Val.isFloat()) {
        return Value{fmt::format("(({}){})", name, floatLiteral(result.Val.getFloat(), name == "double")), type};
    }
    return std::nullopt;
}

Value Lowering::cast(const clang::CastExpr& cast) {
    const clang::Expr& operand = *cast.getSubExpr();
    const clang::QualType type = bareType(cast.getType());
    switch (cast.getCastKind()) {
    case clang::CK_LValueToRValue:
        return read(place(operand, Use::Access));
    case clang::CK_ArrayToPointerDecay:
        return addressOf(operand, type);
    case clang::CK_NullToPointer:
    case clang::CK_ZeroToOCLOpaqueType:
        return {"0L", type};
    case clang::CK_BooleanToSignedIntegral: {
        const Value truth = value(operand);
        return m_writer.convert(truth.becomes(fmt::format("(-{})", truth.code), m_writer.context().IntTy), type);
    }
    case clang::CK_ToVoid:
        // `(void)unused` must not count as a read.
        if (operand.HasSideEffects(m_writer.context())) {
            discard(operand);
        }
        return {.type = type};
    case clang::CK_AddressSpaceConversion:
    case clang::CK_BitCast:
        return type->isPointerType() ? pointerCast(cast) : reinterpreted(value(operand), type);
    case clang::CK_ToUnion:
        throw Untraceable(cast.getExprLoc(), "a cast to a union");
    default: {
        const Value from = value(operand);
        return watchedConversion(m_writer, cast, from, m_writer.convert(from, type));
    }
    }
}

Value Lowering::pointerCast(const clang::CastExpr& cast) {
    Value pointer = m_writer.convert(value(*cast.getSubExpr()), cast.getType());
    if (const clang::MemberExpr* field = fieldBehind(cast)) {
        confine(pointer, *field);
    } else if (llvm::isa<clang::ExplicitCastExpr>(cast) &&
               holdsAnyOf(m_program.survey().confiningStructs, cast.getType()->getPointeeType())) {
        // That is how one gets from a field back to its struct.
        pointer.field.clear();
    }
    return pointer;
}

void Lowering::discard(const clang::Expr& expression) {
    markDiscarded(expression, m_discarded);
    value(expression);
}

Value Lowering::handle(const clang::Expr& expression) {
    const clang::Expr& plain = *expression.IgnoreParenCasts();
    const clang::VarDecl* variable = variableNamedBy(plain);
    if (const auto* parameter = llvm::dyn_cast_or_null<clang::ParmVarDecl>(variable)) {
        return {fmt::format("p{}", parameter->getFunctionScopeIndex()), expression.getType()};
    }
    if (variable != nullptr && variable->getAnyInitializer() != nullptr) {
        return handle(*variable->getAnyInitializer());
    }
    clang::Expr::EvalResult flags;
    if (!plain.EvaluateAsInt(flags, m_writer.context())) {
        throw Untraceable(expression.getExprLoc(), "an image or sampler that is computed");
    }
    return constantSampler(m_program, static_cast<std::uint32_t>(flags.Val.getInt().getZExtValue()));
}

Value Lowering::reinterpreted(const Value& operand, clang::QualType type) {
    const std::string bits = fmt::format("as_{}({})", m_program.deviceType(type).storage, m_writer.toStorage(operand));
    return operand.becomes(m_writer.fromStorage(bits, type), bareType(type));
}

Value Lowering::list(const clang::InitListExpr& list) {
    const clang::QualType type = bareType(list.getType());
    if (type->isAggregateType()) {
        return aggregate(list);
    }
    Value whole{.type = type};
    std::vector<std::string> parts;
    std::uint32_t lanes = 0;
    for (const clang::Expr* element : list.inits()) {
        const Value part = value(*element);
        parts.push_back(part.code);
        const ValueType described = describeType(m_writer.context(), part.type);
        const std::uint64_t laneBytes = sizeOf(described.scalar);
        whole.drawOn(part, part.moved(0, described.lanes * laneBytes, lanes * laneBytes));
        lanes += described.lanes;
    }
    const DeviceType device = m_program.deviceType(type);
    parts.resize(parts.size() + device.described.lanes - std::min(lanes, device.described.lanes), "0");
    whole.code = fmt::format("(({})({}))", device.name, fmt::join(parts, ", "));
    return whole;
}

Value Lowering::aggregate(const clang::Expr& initialiser) {
    const DeviceType type = m_program.deviceType(initialiser.getType());
    Value whole{m_writer.temporary(type), bareType(initialiser.getType())};
    Flow& flow = m_writer.flow();
    flow.run(fmt::format("ls_clear_bytes(&{}, {})", whole.code, type.described.bytes));
    forEachInitialiser(m_writer.context(), initialiser, 0, [&](const clang::Expr& expression, std::uint64_t offset) {
        if (llvm::isa<clang::StringLiteral>(expression.IgnoreParens())) {
            for (const std::uint8_t letter : constantBytes(m_writer.context(), expression)) {
                flow.run(fmt::format("{}.bytes[{}] = {}", whole.code, offset++, letter));
            }
            return;
        }
        const std::size_t mark = m_writer.markTemporaries();
        const Value part = value(expression);
        const DeviceType partType = m_program.deviceType(part.type);
        const std::string held = m_writer.temporary(partType.storage, partType.isBlock);
        flow.run(fmt::format("{} = {}", held, m_writer.toStorage(part)));
        flow.run(fmt::format("ls_copy_bytes(&{}, {}, &{}, 0, {})", whole.code, offset, held, partType.described.bytes));
        whole.drawOn(part, part.moved(0, partType.described.bytes, offset));
        m_writer.releaseTemporaries(mark);
    });
    return whole;
}

} // namespace lanescope::instrumenter
