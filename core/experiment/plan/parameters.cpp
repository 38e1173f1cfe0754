#include "core/experiment/plan/parameters.h"

#include "core/base/ascii.h"
#include "core/data/image.h"
#include "core/data/number_text.h"
#include "core/experiment/plan/operators.h"
#include "core/experiment/reference/selection.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

bool isWorded(const Variable& variable) {
    return variable.kind == Parameter::Kind::Choice || variable.kind == Parameter::Kind::Text;
}

/// Empty if the name has no standard choices.
std::vector<std::string> standardChoices(const Variable& variable) {
    std::vector<std::string> choices;
    if (!isWorded(variable)) {
        if (variable.name.ends_with("group_size")) {
            choices = {"2", "4", "8", "16", "32", "64", "128", "256", "512", "1024"};
        }
    } else if (variable.name == "type") {
        for (const auto type : scalarTypes) {
            choices.emplace_back(nameOf(type));
        }
    } else if (variable.name == "op") {
        for (const auto& each : operators()) {
            choices.emplace_back(each.name);
        }
    } else if (variable.name == "mode") {
        choices = {"exclusive", "inclusive"};
    }
    return choices;
}

std::string labelFromName(std::string name) {
    if (name == "op") {
        return "Operator";
    }
    std::ranges::replace(name, '_', ' ');
    return name.size() > 1 ? capitalised(name) : name;
}

/// 32 where that is on offer, as on NVIDIA, which lists no widths, and where any width would be emulated.
std::uint32_t ownSubGroupWidth(const DeviceInfo& device) {
    constexpr std::uint32_t usual = 32;
    const auto distance = [](std::uint32_t width) { return std::max(width, +usual) / std::clamp(width, 1U, +usual); };
    return device.subGroupWidths.empty() ? usual : std::ranges::min(device.subGroupWidths, {}, distance);
}

Values deviceValues(const DeviceInfo& device) {
    const auto widest = std::min(device.maxGroupSize, device.maxItemSizes[0]);
    return {{"device.max_group_size", std::to_string(widest)},
            {"device.local_bytes", std::to_string(device.localMemoryBytes)},
            {"device.compute_units", std::to_string(device.computeUnits)},
            {"device.sub_group_width", std::to_string(ownSubGroupWidth(device))},
            {"device.cpu", device.type == "CPU" ? "1" : "0"}};
}

std::string checkedNumber(const Variable& variable, const Text& value, const Values& values) {
    const bool whole = variable.kind == Parameter::Kind::Integer;
    const auto type = !whole ? ScalarType::Double : value.text.starts_with('-') ? ScalarType::Long : ScalarType::ULong;
    const auto parsed = parseNumber(type, value.text);
    const auto complain = [&](const std::string& rule) {
        refuse(value.place, fmt::format("{} must be {}, not {}.", variable.name, rule, quoteText(value.text)));
    };
    if (parsed.misfit != Misfit::None) {
        complain(whole ? "a whole number of up to 64 bits" : "a number");
    }
    if (!variable.min.empty() && !(parsed.value.toDouble() >= evaluate(variable.min, values))) {
        complain("at least " + valueOf(variable.min, values));
    }
    if (!variable.max.empty() && !(parsed.value.toDouble() <= evaluate(variable.max, values))) {
        complain("at most " + valueOf(variable.max, values));
    }
    return whole ? parsed.value.toString() : value.text;
}

void define(const Variable& variable, const Text& value, Values& values) {
    const auto parameter = describe(variable);
    values[variable.name] = isWorded(variable) ? value.text : checkedNumber(variable, value, values);
    if (parameter.kind != Parameter::Kind::Choice) {
        return;
    }
    if (std::ranges::find(parameter.choices, value.text) == parameter.choices.end()) {
        refuse(value.place, fmt::format("{} cannot be {} here. Choose from: {}.", variable.name, quoteText(value.text),
                                        fmt::join(parameter.choices, ", ")));
    }
    for (const auto& choices : {standardChoices(variable), parameter.choices}) {
        for (const auto& choice : choices) {
            values[variable.name + "." + choice] = choice == value.text ? "1" : "0";
        }
    }
    if (variable.name == "type") {
        const auto type = typeNamed(value);
        values["type.bytes"] = std::to_string(sizeOf(type));
        values["type.floating"] = isFloating(type) ? "1" : "0";
        values["type.signed"] = isSigned(type) ? "1" : "0";
    }
}

/// The user did not choose it, so it is brought within its limits and not refused.
std::string fittedValue(const Variable& variable, const Values& values) {
    if (!variable.min.empty() && evaluate(variable.fit, values) < evaluate(variable.min, values)) {
        return valueOf(variable.min, values);
    }
    const bool tooHigh = !variable.max.empty() && evaluate(variable.fit, values) > evaluate(variable.max, values);
    return valueOf(tooHigh ? variable.max : variable.fit, values);
}

/// Empty unless the input comes from a file.
std::filesystem::path inputFileOf(const Definition& definition, const Settings& settings) {
    if (!settings.input) {
        return definition.input ? definition.input->data.file : "";
    }
    const auto* file = std::get_if<FileInput>(&*settings.input);
    return file != nullptr ? file->path : "";
}

void defineShape(const std::string& name, const ShapedArray& data, Values& values) {
    const ArrayShape shape = data.shape.covering(data.values.size());
    values[name + ".dimensions"] = std::to_string(shape.extents.size());
    values[name + ".slices"] = std::to_string(shape.slices());
    values[name + ".rows"] = std::to_string(shape.rows());
    values[name + ".columns"] = std::to_string(shape.columns());
    values[name + ".channels"] = std::to_string(shape.channels);
}

void defineGivenShapes(const Definition& definition, const GivenBuffers& given, Values& values) {
    for (const Storage& storage : definition.buffers) {
        const auto found = given.find(storage.name);
        defineShape(storage.name, found == given.end() ? ShapedArray() : found->second, values);
        if (found == given.end()) {
            values[storage.name + ".dimensions"] = "0";
        }
    }
}

void defineOperatorWords(const Definition& definition, Values& values) {
    const auto type = hasStandard(definition, "type") ? typeNamed(values.at("type")) : ScalarType::Int;
    const auto& chosen = operatorNamed(operatorOf(definition, values), type);
    values.emplace("noun", chosen.noun);
    values.emplace("verb", chosen.verb);
    values.emplace("verbs", chosen.verbs);
    values.emplace("IDENTITY", chosen.identity(type).toString());
}

} // namespace

Parameter describe(const Variable& variable) {
    Parameter parameter{variable.name, variable.label.empty() ? labelFromName(variable.name) : variable.label,
                        variable.kind, variable.value.text,
                        variable.choices.empty() ? standardChoices(variable) : variable.choices};
    if (isWorded(variable) && !standardChoices(variable).empty()) {
        parameter.kind = Parameter::Kind::Choice;
    }
    return parameter;
}

bool hasStandard(const Definition& definition, std::string_view name) {
    const auto found = std::ranges::find(definition.parameters, name, &Variable::name);
    return found != definition.parameters.end() && isWorded(*found);
}

std::string operatorOf(const Definition& definition, const Values& values) {
    std::string name = hasStandard(definition, "op") ? values.at("op") : "";
    for (const auto& source : definition.sources) {
        name = source.op.empty() ? name : expand(source.op, values);
    }
    return name;
}

void checkNames(const Settings& settings, const std::vector<Parameter>& parameters) {
    std::vector<std::string> names;
    std::ranges::transform(parameters, std::back_inserter(names), &Parameter::name);
    for (const auto& [name, value] : settings.parameters) {
        if (std::ranges::find(names, name) == names.end()) {
            const auto known = names.empty() ? "It has none" : fmt::format("It has: {}", fmt::join(names, ", "));
            throw InputError(fmt::format("This experiment has no parameter {}. {}.", quoteText(name), known));
        }
    }
}

Values resolve(const Definition& definition, const Settings& settings, const DeviceInfo& device,
               const ShapedArray& input, const GivenBuffers& given) {
    auto values = deviceValues(device);
    defineGivenShapes(definition, given, values);
    if (definition.input) {
        const auto [lowest, highest] = extremesOf(input.values);
        defineShape("input", input, values);
        values["n"] = std::to_string(input.values.size());
        values["input.min"] = lowest.toString();
        values["input.max"] = highest.toString();
        values["input.image"] = isImageFile(inputFileOf(definition, settings)) ? "1" : "0";
    }
    // What is fitted comes second, so that it can depend on any choice.
    std::vector<const Variable*> fitted;
    for (const auto& variable : definition.parameters) {
        if (const auto chosen = settings.parameters.find(variable.name); chosen != settings.parameters.end()) {
            define(variable, std::string(trimBlanks(chosen->second)), values);
        } else if (variable.fit.empty()) {
            define(variable, variable.value, values);
        } else {
            values[variable.name] = variable.value.text;
            fitted.push_back(&variable);
        }
    }
    for (const auto* variable : fitted) {
        define(*variable, {fittedValue(*variable, values), variable->fit.place}, values);
    }
    for (const Binding& binding : definition.let) {
        values[binding.name] = valueOf(binding.values.at(0), values);
    }
    if (!operatorOf(definition, values).empty()) {
        defineOperatorWords(definition, values);
    }
    return values;
}

} // namespace lanescope::spec
