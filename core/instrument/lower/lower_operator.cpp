#include "core/instrument/lower/division.h"
#include "core/instrument/lower/lowering.h"
#include "core/instrument/lower/mishaps.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lanescope::instrumenter {
namespace {

/// A choice between constants, such as `keep(x) ? 1 : 0`, has its value from the condition.
void addChooser(Value& chosen, const Value& condition) {
    if (chosen.sources.empty()) {
        chosen.drawOn(condition);
        chosen.operation = condition.operation;
        return;
    }
    append(chosen.choosers, condition.sources);
    append(chosen.choosers, condition.choosers);
    chosen.ingredients = chosen.allIngredients();
    append(chosen.ingredients, condition.allIngredients());
}

/// Each arm of a `?:` has reads of its own, so where the arms do different things, those tell which was done.
std::string operationOfArms(ProgramMap& map, const Value& first, const Value& second) {
    constexpr const char* either = " or ";
    if (first.operation == second.operation || first.sources.empty() || second.sources.empty() ||
        first.operation == "combine" || second.operation == "combine") {
        return first.operation.empty() ? second.operation : first.operation;
    }
    for (const Value* arm : {&first, &second}) {
        for (const Source& source : arm->sources) {
            const SiteId* id = std::get_if<SiteId>(&source);
            Site* site = id != nullptr && *id < map.sites.endKey() ? &map.sites[*id] : nullptr;
            if (site != nullptr && (site->kind == SiteKind::Load || site->kind == SiteKind::Read) &&
                arm->operation.find(either) == std::string::npos) {
                site->operation = arm->operation;
            }
        }
    }
    return first.operation + either + second.operation;
}

/// Whether an operand is a comparison, negated or not, with a truth for each lane of a type.
bool isComparisonFor(clang::QualType type, const clang::Expr& operand) {
    const clang::Expr* plain = operand.IgnoreParenCasts();
    if (const auto* negation = llvm::dyn_cast<clang::UnaryOperator>(plain);
        negation != nullptr && negation->getOpcode() == clang::UO_Minus) {
        plain = type->isVectorType() ? plain : negation->getSubExpr()->IgnoreParenCasts();
    }
    const auto* comparison = llvm::dyn_cast<clang::BinaryOperator>(plain);
    return comparison != nullptr && comparison->isComparisonOp() &&
           plain->getType()->isVectorType() == type->isVectorType();
}

} // namespace

Value Lowering::unary(const clang::UnaryOperator& unary) {
    const clang::QualType type = bareType(unary.getType());
    if (unary.isIncrementDecrementOp()) {
        return increment(unary);
    }
    if (unary.getOpcode() == clang::UO_AddrOf) {
        return addressOf(*unary.getSubExpr(), type);
    }
    const Value operand = value(*unary.getSubExpr());
    if (!unary.isArithmeticOp()) {
        throw Untraceable(unary.getExprLoc(), fmt::format("the expression {}", m_program.parsed().textOf(unary)));
    }
    const std::string symbol = clang::UnaryOperator::getOpcodeStr(unary.getOpcode()).str();
    Value result = operand.becomes(fmt::format("({}{})", symbol, operand.code), type);
    if (unary.getOpcode() == clang::UO_LNot) {
        result.code = truthVector(result.code, operand, type);
    }
    if (result.operation.empty() && !result.sources.empty()) {
        result.operation = symbol;
    }
    return result;
}

Value Lowering::increment(const clang::UnaryOperator& unary) {
    const clang::QualType type = bareType(unary.getType());
    const Place target = place(*unary.getSubExpr(), Use::Access);
    Value before = m_writer.settle(read(target, true));
    const char* symbol = unary.isIncrementOp() ? "+" : "-";
    const std::string typeName = m_program.deviceType(type).name;
    const std::string step = fmt::format("({}){}", typeName, type->isPointerType() ? pointeeBytes(type) : 1);
    std::string code = fmt::format("({} {} {})", before.code, symbol, step);
    code = type->isBooleanType() ? fmt::format("((uchar)({} != 0))", code) : fmt::format("(({}){})", typeName, code);
    Value after = before.becomes(m_writer.rounded(code, type), type);
    after.operation = symbol;
    after = watchedOperation(m_writer, unary, symbol, {before, {step, type}}, after);
    after = writePlace(m_writer, target, after, true);
    return unary.isPrefix() ? after : before;
}

Value Lowering::binary(const clang::BinaryOperator& binary) {
    if (const auto* assignment = llvm::dyn_cast<clang::CompoundAssignOperator>(&binary)) {
        return compoundAssignment(*assignment);
    }
    if (binary.getOpcode() == clang::BO_Assign) {
        const Value assigned = value(*binary.getRHS());
        return writePlace(m_writer, place(*binary.getLHS(), Use::Access), assigned);
    }
    if (binary.isLogicalOp() && !binary.getType()->isVectorType()) {
        return logical(binary);
    }
    if (binary.isCommaOp()) {
        discard(*binary.getLHS());
        return value(*binary.getRHS());
    }
    const Value left = value(*binary.getLHS());
    return arithmetic(binary, binary.getOpcode(), left, value(*binary.getRHS()), bareType(binary.getType()));
}

Value Lowering::compoundAssignment(const clang::CompoundAssignOperator& assignment) {
    const Value right = value(*assignment.getRHS());
    const Place target = place(*assignment.getLHS(), Use::Access);
    const Value left = m_writer.convert(read(target, true), assignment.getComputationLHSType());
    const Value result =
        arithmetic(assignment, clang::BinaryOperator::getOpForCompoundAssignment(assignment.getOpcode()), left, right,
                   bareType(assignment.getComputationResultType()));
    return writePlace(m_writer, target,
                      watchedConversion(m_writer, assignment, result, m_writer.convert(result, target.type)), true);
}

Value Lowering::arithmetic(const clang::BinaryOperator& at, clang::BinaryOperatorKind kind, const Value& left,
                           Value right, clang::QualType type) {
    if (type->isPointerType() && left.type->isPointerType()) {
        return m_writer.advance(left, right, kind == clang::BO_Sub ? -pointeeBytes(type) : pointeeBytes(type));
    }
    if (type->isPointerType()) {
        return m_writer.advance(right, left, pointeeBytes(type));
    }
    if ((kind == clang::BO_Div || kind == clang::BO_Rem) && right.type->hasIntegerRepresentation()) {
        right = guardedDivisor(m_writer, at, left, right);
    }

    Value result{.type = type, .operation = clang::BinaryOperator::getOpcodeStr(kind).str()};
    result.code = fmt::format("({} {} {})", left.code, result.operation, right.code);
    if (clang::BinaryOperator::isShiftOp(kind) && m_program.parsed().isCuda()) {
        // A GPU shifts all bits out where OpenCL would take the count modulo their number.
        const std::uint64_t bits = m_writer.context().getTypeSize(type);
        const bool keepsSign = kind == clang::BO_Shr && type->isSignedIntegerType();
        result.code = fmt::format("((uint){} < {} ? {} : {})", right.code, bits, result.code,
                                  keepsSign ? fmt::format("{} >> {}", left.code, bits - 1) : "0");
    } else if (kind == clang::BO_Sub && left.type->isPointerType()) {
        result.code = fmt::format("({} / {})", result.code, pointeeBytes(left.type));
    } else if (clang::BinaryOperator::isComparisonOp(kind) || clang::BinaryOperator::isLogicalOp(kind)) {
        result.code = truthVector(result.code, left, type);
    } else {
        result.code = m_writer.rounded(result.code, type);
    }
    result.drawOn(left, left.laneByLane(m_writer.context(), type));
    result.drawOn(right, right.laneByLane(m_writer.context(), type));
    if ((kind == clang::BO_Mul || kind == clang::BO_And) && type->hasIntegerRepresentation()) {
        // With a comparison for an operand, these are the usual way to choose without a branch.
        if (isComparisonFor(type, *at.getRHS())) {
            m_writer.choose(result, right, {}, left, at);
        } else if (isComparisonFor(type, *at.getLHS())) {
            m_writer.choose(result, left, {}, right, at);
        }
    }
    const bool mayFuse = at.getFPFeaturesInEffect(m_writer.context().getLangOpts()).allowFPContractWithinStatement();
    return watchedOperation(m_writer, at, result.operation, {left, right},
                            type->hasFloatingRepresentation() && !mayFuse ? unfused(result) : result);
}

/// Keeps the device from fusing an operation with another, where the source forbids that.
Value Lowering::unfused(const Value& result) {
    const std::string name = m_writer.temporary(m_program.deviceType(result.type));
    m_writer.flow().run(fmt::format("{{\n#pragma OPENCL FP_CONTRACT OFF\n    {} = {}; }}", name, result.code));
    return result.becomes(name, result.type);
}

/// Comparing vectors of halves gives shorts, where comparing the floats that stand in for them gives ints.
std::string Lowering::truthVector(const std::string& code, const Value& operand, clang::QualType type) {
    const bool narrows = type->isVectorType() && m_program.deviceType(operand.type).isEmulatedHalf();
    return narrows ? fmt::format("convert_{}{}", m_program.deviceType(type).name, code) : code;
}

Value Lowering::logical(const clang::BinaryOperator& binary) {
    const auto truthOf = [&](const Value& operand) {
        return operand.becomes(fmt::format("({} != 0)", operand.code), bareType(binary.getType()));
    };
    Value result = m_writer.settle(truthOf(value(*binary.getLHS())));
    const Label end = m_program.newLabel();
    m_writer.flow().jump(end, binary.getOpcode() == clang::BO_LAnd ? "!" + result.code : result.code);
    const Value right = truthOf(valueInBranch(*binary.getRHS()));
    m_writer.flow().run(fmt::format("{} = {}", result.code, right.code));
    m_writer.flow().place(end);
    result.drawOn(right);
    result.operation = binary.getOpcodeStr().str();
    return result;
}

Value Lowering::conditional(const clang::ConditionalOperator& conditional, Use use) {
    const Value condition = value(*conditional.getCond());
    Value result{.type = use == Use::Address ? m_writer.context().getPointerType(conditional.getType())
                                             : bareType(conditional.getType())};
    if (condition.type->isVectorType()) {
        const Value first = value(*conditional.getTrueExpr());
        const Value second = value(*conditional.getFalseExpr());
        const DeviceType type = m_program.deviceType(result.type);
        const std::string widening = type.isEmulatedHalf() ? "convert_int" + type.lanesSuffix() : "";
        result.code = fmt::format("({}({}) ? {} : {})", widening, condition.code, first.code, second.code);
        result.drawOn(first);
        result.drawOn(second);
        addChooser(result, condition);
        m_writer.choose(result, condition, second, first, conditional);
        return result;
    }

    Flow& flow = m_writer.flow();
    if (!result.type->isVoidType()) {
        result.code = m_writer.temporary(m_program.deviceType(result.type));
    }
    if (result.type->isPointerType() && !m_program.survey().confiningStructs.empty()) {
        result.field = m_writer.temporary("ls_field");
    }
    const auto take = [&](const clang::Expr& branch) {
        Value taken = valueInBranch(branch, use);
        if (!result.type->isVoidType()) {
            flow.run(fmt::format("{} = {}", result.code, taken.code));
        }
        if (!result.field.empty()) {
            flow.run(fmt::format("{} = {}", result.field, fieldOf(taken)));
        }
        result.drawOn(taken, taken.allIngredients());
        return taken;
    };
    const Label otherwise = m_program.newLabel();
    const Label end = m_program.newLabel();
    flow.jump(otherwise, fmt::format("{} == 0", condition.code));
    const Value first = take(*conditional.getTrueExpr());
    flow.jump(end);
    flow.place(otherwise);
    const Value second = take(*conditional.getFalseExpr());
    flow.place(end);
    result.operation = operationOfArms(m_program.map(), first, second);
    if (!first.targets.empty() && !second.targets.empty()) {
        result.targets = first.targets;
        append(result.targets, second.targets);
    }
    addChooser(result, condition);
    return result;
}

Value Lowering::valueInBranch(const clang::Expr& expression, Use use) {
    const llvm::SaveAndRestore<bool> inBranch(m_inBranch, true);
    return use == Use::Address ? addressOf(expression, m_writer.context().getPointerType(expression.getType()))
                               : value(expression);
}

} // namespace lanescope::instrumenter
