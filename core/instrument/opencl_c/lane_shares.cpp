#include "core/instrument/opencl_c/lane_shares.h"

#include "core/instrument/parse/type_model.h"

namespace lanescope::instrumenter {
namespace {

/// For `shuffle` and `shuffle2`, if their mask is a constant.
std::optional<std::vector<Ingredient>> shuffledShare(const clang::ASTContext& context, const BuiltinCall& call,
                                                     std::size_t argument) {
    const auto vectors = static_cast<unsigned>(call.arguments.size() - 1);
    clang::Expr::EvalResult mask;
    if (argument == vectors || !call.expression.getArg(vectors)->EvaluateAsRValue(mask, context) ||
        !mask.Val.isVector()) {
        return std::nullopt;
    }
    const ValueType type = describeType(context, call.arguments[argument].type);
    const std::uint64_t laneBytes = sizeOf(type.scalar);
    std::vector<Ingredient> used;
    for (unsigned lane = 0; lane < mask.Val.getVectorLength(); ++lane) {
        const std::uint64_t picked =
            mask.Val.getVectorElt(lane).getInt().getZExtValue() % (std::uint64_t{vectors} * type.lanes);
        if (picked / type.lanes == argument) {
            append(used, call.arguments[argument].moved(picked % type.lanes * laneBytes, laneBytes, lane * laneBytes));
        }
    }
    return used;
}

} // namespace

std::vector<Ingredient> shareOf(const clang::ASTContext& context, const BuiltinCall& call, std::size_t argument) {
    const Value& operand = call.arguments[argument];
    const auto toAllLanes = [&](const Value& value) { return value.laneByLane(context, context.IntTy); };
    if (call.name.starts_with("shuffle")) {
        return shuffledShare(context, call, argument).value_or(toAllLanes(operand));
    }
    if (call.name == "cross") {
        return toAllLanes(operand.part({}, operand.type, 0, 3 * sizeOf(describeType(context, operand.type).scalar)));
    }
    return call.name.ends_with("normalize") ? toAllLanes(operand) : operand.laneByLane(context, call.type());
}

} // namespace lanescope::instrumenter
