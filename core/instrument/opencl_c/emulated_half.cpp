#include "core/instrument/opencl_c/emulated_half.h"

#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

std::string callText(std::string_view function, const std::vector<std::string>& arguments) {
    return fmt::format("{}({})", function, fmt::join(arguments, ", "));
}

/// Applies a function of single floats to each lane.
std::string inEachLane(FunctionWriter& writer, const DeviceType& result, std::string_view function,
                       const std::vector<std::pair<std::string, ScalarType>>& arguments) {
    const std::uint32_t lanes = result.described.lanes;
    std::vector<std::string> held;
    for (const auto& [code, scalar] : arguments) {
        held.push_back(writer.temporary(numberTypeName(scalar, lanes)));
        writer.flow().run(fmt::format("{} = {}", held.back(), code));
    }
    std::vector<std::string> results;
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
        std::vector<std::string> operands = held;
        for (std::string& operand : operands) {
            operand += lanes == 1 ? "" : swizzleSuffix({&lane, 1});
        }
        results.push_back(callText(function, operands));
    }
    return fmt::format("(({})({}))", result.name, fmt::join(results, ", "));
}

void defineNextAfter(ProgramWriter& program) {
    program.halfHelper("to", "");
    program.define("LS_HALF_NEXTAFTER");
}

std::string conversionToHalves(FunctionWriter& writer, const BuiltinCall& call, const std::string& argument) {
    ProgramWriter& program = writer.program();
    const DeviceType result = program.deviceType(call.type());
    // An integer that a float cannot hold exactly is beyond every half.
    std::string floats = callText("convert_" + result.name, {argument});
    if (program.deviceType(call.arguments[0].type).described.scalar == ScalarType::Double) {
        program.define("LS_HALF_FROM_DOUBLE");
        floats = inEachLane(writer, result, "ls_half_from_double", {{argument, ScalarType::Double}});
    }
    static const std::map<std::string, std::string> directions{{"rtz", "0"}, {"rtp", "INFINITY"}, {"rtn", "-INFINITY"}};
    const auto direction = directions.find(call.name.substr(call.name.rfind('_') + 1));
    if (direction == directions.end()) {
        return floats;
    }
    defineNextAfter(program);
    program.define(fmt::format("LS_HALF_ROUND({}, {})", direction->first, direction->second));
    return inEachLane(writer, result, "ls_half_" + direction->first, {{floats, ScalarType::Float}});
}

/// Functions that only move bits are given the halves' own.
std::string callOnBits(FunctionWriter& writer, const BuiltinCall& call) {
    std::vector<std::string> bits;
    bits.reserve(call.arguments.size());
    for (const Value& argument : call.arguments) {
        bits.push_back(writer.toStorage(argument));
    }
    return writer.fromStorage(callText(call.name, bits), call.type());
}

} // namespace

bool involvesEmulatedHalf(FunctionWriter& writer, const BuiltinCall& call) {
    const auto isEmulated = [&](clang::QualType type) { return writer.program().deviceType(type).isEmulatedHalf(); };
    return isEmulated(call.type()) || std::ranges::any_of(call.arguments, isEmulated, &Value::type);
}

std::string callOnEmulatedHalves(FunctionWriter& writer, const BuiltinCall& call, std::vector<std::string> arguments) {
    const DeviceType result = writer.program().deviceType(call.type());
    const auto onFloats = [&](const std::string& function) {
        std::vector<std::pair<std::string, ScalarType>> floats;
        floats.reserve(arguments.size());
        for (const std::string& argument : arguments) {
            floats.emplace_back(argument, ScalarType::Float);
        }
        return inEachLane(writer, result, function, floats);
    };
    if (call.name.starts_with("convert_half")) {
        return conversionToHalves(writer, call, arguments[0]);
    }
    if (call.name == "select" || call.name == "bitselect" || call.name.starts_with("shuffle")) {
        return callOnBits(writer, call);
    }
    if (call.name == "nan") {
        return fmt::format("(({})NAN)", result.name);
    }
    if (call.name == "nextafter") {
        defineNextAfter(writer.program());
        return onFloats("ls_half_nextafter");
    }
    if (call.name == "fma") {
        writer.program().define("LS_HALF_FMA");
        return onFloats("ls_half_fma");
    }
    if (call.name == "fract") {
        return inEachLane(writer, result, "ls_half_fraction", {{callText(call.name, arguments), ScalarType::Float}});
    }
    const std::string code = callText(call.name == "isnormal" ? "ls_half_isnormal" : call.name, arguments);
    // Tests on vectors of halves give shorts, where those on floats give ints.
    return result.described.scalar == ScalarType::Short ? callText("convert_" + result.name, {code}) : code;
}

} // namespace lanescope::instrumenter
