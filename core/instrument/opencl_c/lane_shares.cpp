#include "core/instrument/opencl_c/lane_shares.h"

#include "core/instrument/parse/type_model.h"

namespace lanescope::instrumenter {

std::vector<Ingredient> shareOf(const clang::ASTContext& context, const BuiltinCall& call, std::size_t argument) {
    const Value& operand = call.arguments[argument];
    const auto toAllLanes = [&](const Value& value) { return value.laneByLane(context, context.IntTy); };
    if (call.name == "cross") {
        return toAllLanes(operand.part({}, operand.type, 0, 3 * sizeOf(describeType(context, operand.type).scalar)));
    }
    const bool mixesLanes = call.name.ends_with("normalize") || call.name.starts_with("shuffle");
    return mixesLanes ? toAllLanes(operand) : operand.laneByLane(context, call.type());
}

} // namespace lanescope::instrumenter
