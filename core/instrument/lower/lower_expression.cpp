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
    if (const auto* member = dyn_cast<MemberExpr>(&expression)) {
        return isa<EnumConstantDecl>(member->getMemberDecl());
    }
    if (const auto* call = dyn_cast<CallExpr>(&expression)) {
        return isFoldedCall(*call) || (call->getDirectCallee() != nullptr &&
                                       call->getDirectCallee()->getNameAsString().starts_with("__builtin_"));
    }
    return isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr, UnaryExprOrTypeTraitExpr,
               OffsetOfExpr, ConstantExpr, TypeTraitExpr, SizeOfPackExpr, CXXNoexceptExpr>(expression);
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
    const clang::Expr* plain = &unwrapped(*expression.IgnoreParenImpCasts());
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
    const Value result = compute(unwrapped(expression));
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
    if (const auto* operation = dyn_cast<BinaryOperator>(&expression); operation && !operation->isPtrMemOp()) {
        return binary(*operation);
    }
    if (const auto* operation = dyn_cast<UnaryOperator>(&expression); operation && operation->getOpcode() != UO_Deref) {
        return unary(*operation);
    }
    if (const auto* choice = dyn_cast<ConditionalOperator>(&expression)) {
        return conditional(*choice);
    }
    if (const auto assignment = bytewiseAssignment(expression)) {
        const Value assigned = value(*assignment->second);
        return writePlace(m_writer, place(*assignment->first, Use::Access), assigned);
    }
    if (expression.isGLValue() || isa<MemberExpr, ExtVectorElementExpr, ArraySubscriptExpr>(expression)) {
        return read(place(expression, Use::Access));
    }
    if (const auto* made = dyn_cast<CXXConstructExpr>(&expression)) {
        return construction(*made);
    }
    if (const std::optional<Invocation> invocation = invocationOf(expression)) {
        return read(call(*invocation));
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
    if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr, CXXNullPtrLiteralExpr, GNUNullExpr>(expression)) {
        return isCompound(expression.getType())
                   ? assemble(expression.getType(), {})
                   : m_writer.convert({"0", m_writer.context().IntTy}, expression.getType());
    }
    if (const auto* lambda = dyn_cast<LambdaExpr>(&expression)) {
        return closure(*lambda);
    }
    if (isa<CXXThisExpr>(expression)) {
        return addressOf(objectOf(expression, Use::Address), expression.getType());
    }
    if (const auto* copy = dyn_cast<ArrayInitLoopExpr>(&expression)) {
        return value(*copy->getCommonExpr()->getSourceExpr());
    }
    throw Untraceable(expression.getExprLoc(), fmt::format("the expression {}", m_program.parsed().textOf(expression)));
}

std::optional<Value> Lowering::constant(const clang::Expr& expression) {
    clang::Expr::EvalResult result;
    if (!expression.EvaluateAsRValue(result, m_writer.context()) || result.HasSideEffects ||
        !(result.Val.isInt() || result.Val.isFloat())) {
        return std::nullopt;
    }
    const clang::QualType type = bareType(expression.getType());
    const std::string name = m_program.deviceType(type).name;
    if (result.Val.isInt()) {
        const std::uint64_t bits = result.Val.getInt().extOrTrunc(64).getZExtValue();
        const bool plain = name == "int" && bits <= INT32_MAX;
        return Value{plain ? std::to_string(bits) : fmt::format("(({}){:#x}UL)", name, bits), type};
    }
    return Value{fmt::format("(({}){})", name, floatLiteral(result.Val.getFloat(), name == "double")), type};
}

Value Lowering::cast(const clang::CastExpr& cast) {
    const clang::Expr& operand = *cast.getSubExpr();
    const clang::QualType type = bareType(cast.getType());
    if (cast.isGLValue()) {
        const bool onlyAddsConst = cast.getCastKind() == clang::CK_NoOp && !cast.getType().isVolatileQualified();
        return onlyAddsConst ? value(operand) : read(place(cast, Use::Access));
    }
    switch (cast.getCastKind()) {
    case clang::CK_LValueToRValue:
        return value(operand);
    case clang::CK_DerivedToBase:
    case clang::CK_UncheckedDerivedToBase:
    case clang::CK_BaseToDerived: {
        const Value pointer = value(operand);
        const std::int64_t offset = offsetAcross(cast);
        return pointer.becomes(offset == 0 ? pointer.code : fmt::format("({0} ? {0} + {1} : 0L)", pointer.code, offset),
                               type);
    }
    case clang::CK_LValueToRValueBitCast:
        return read(partOf(m_writer, computedPlace(value(operand), &cast), 0, type, &cast));
    case clang::CK_FunctionToPointerDecay:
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
    // Nothing is read through a reference that a call returns.
    if (const std::optional<Invocation> invocation = invocationOf(unwrapped(expression));
        invocation && expression.isGLValue()) {
        call(*invocation);
    } else {
        value(expression);
    }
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
    if (isCompound(type)) {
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
    Parts parts;
    forEachInitialiser(m_writer.context(), initialiser, 0,
                       [&](const clang::Expr& part, std::uint64_t offset) { parts.emplace_back(&part, offset); });
    return assemble(initialiser.getType(), parts);
}

Value Lowering::assemble(clang::QualType type, const Parts& parts) {
    if (isStateless(type)) {
        return {"0", bareType(type)};
    }
    const DeviceType device = m_program.deviceType(type);
    Value whole{m_writer.temporary(device), bareType(type)};
    Flow& flow = m_writer.flow();
    flow.run(fmt::format("ls_clear_bytes(&{}, {})", whole.code, device.described.bytes));
    for (auto [expression, offset] : parts) {
        if (llvm::isa<clang::StringLiteral>(expression->IgnoreParens())) {
            for (const std::uint8_t letter : constantBytes(m_writer.context(), *expression)) {
                flow.run(fmt::format("{}.bytes[{}] = {}", whole.code, offset++, letter));
            }
            continue;
        }
        const std::size_t mark = m_writer.markTemporaries();
        if (const Value part = held(*expression); !isStateless(part.type)) {
            const DeviceType partType = m_program.deviceType(part.type);
            const std::string kept = m_writer.temporary(partType.storage, partType.isBlock);
            flow.run(fmt::format("{} = {}", kept, m_writer.toStorage(part)));
            flow.run(
                fmt::format("ls_copy_bytes(&{}, {}, &{}, 0, {})", whole.code, offset, kept, partType.described.bytes));
            whole.drawOn(part, part.moved(0, partType.described.bytes, offset));
        }
        m_writer.releaseTemporaries(mark);
    }
    return whole;
}

} // namespace lanescope::instrumenter
