#include "core/experiment/plan/program.h"

#include "core/experiment/file/definition_file.h"
#include "core/experiment/file/source_file.h"
#include "core/experiment/plan/condition.h"
#include "core/experiment/plan/operators.h"
#include "core/experiment/plan/parameters.h"
#include "core/program/several_programs.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <sstream>

namespace lanescope::spec {
namespace {

SourceFile operatorFile(const Text& name, ScalarType type) {
    return {.name = "the operator", .text = operatorNamed(name, type).source(type), .supplied = true};
}

SourceFile startOfProgram(const Source& source, const Values& values) {
    std::string definitions;
    for (const Text& option : source.options) {
        const std::string word = expand(option, values);
        if (!(source.startsProgram || source.startsUnit) || !word.starts_with("-D") ||
            word.find('\n') != std::string::npos) {
            refuse(option.place,
                   "A source's own options need program = true or unit = true, and each is one -DNAME=VALUE.");
        }
        const auto equals = word.find('=');
        definitions += fmt::format("#define {} {}\n", word.substr(2, equals - 2),
                                   equals == std::string::npos ? "1" : word.substr(equals + 1));
    }
    return source.startsUnit ? unitStart(std::move(definitions)) : programStart(std::move(definitions));
}

void requireSupport(ScalarType type, const DeviceInfo& device) {
    if (type == ScalarType::Double && std::ranges::find(device.extensions, "cl_khr_fp64") == device.extensions.end()) {
        throw DeviceError(fmt::format("{} has no double precision (cl_khr_fp64). Choose float.", device.name));
    }
}

void addKernelName(const Step& step, const Values& values, std::vector<std::string>& names) {
    if (auto name = expand(step.kernel, values); std::ranges::find(names, name) == names.end()) {
        names.push_back(std::move(name));
    }
}

ProgramSource assembleProgram(const Definition& definition, const std::vector<SourceFile>& files, const Values& values,
                              const DeviceInfo& device) {
    ProgramSource program;
    auto type = ScalarType::Int;
    const auto setType = [&](const Text& name) {
        type = typeNamed(name);
        requireSupport(type, device);
        program.files.push_back(typeFile(type));
    };
    if (hasStandard(definition, "type")) {
        setType(values.at("type"));
    } else if (hasStandard(definition, "op") || hasStandard(definition, "keep")) {
        setType("int");
    }
    if (hasStandard(definition, "op")) {
        program.files.push_back(operatorFile(values.at("op"), type));
    }
    if (hasStandard(definition, "keep")) {
        program.files.push_back(conditionFile(values.at("keep")));
    }
    for (std::size_t index = 0; index < definition.sources.size(); ++index) {
        const auto& source = definition.sources[index];
        if (!source.when.empty() && !holds(source.when, values)) {
            continue;
        }
        if (source.startsProgram || source.startsUnit || !source.options.empty()) {
            program.files.push_back(startOfProgram(source, values));
        }
        if (!source.type.empty()) {
            setType({expand(source.type, values), source.type.place});
        }
        if (!source.op.empty()) {
            program.files.push_back(operatorFile({expand(source.op, values), source.op.place}, type));
        }
        program.files.push_back(unwrapped(files.at(index)));
    }
    for (const auto& option : definition.options) {
        std::ranges::move(wordsIn(expand(option, values)), std::back_inserter(program.options));
    }
    for (const auto* step : launchesOf(definition)) {
        addKernelName(*step, values, program.kernels);
    }
    if (!definition.subGroupWidth.empty()) {
        program.subGroupWidth = static_cast<std::uint32_t>(countOf(definition.subGroupWidth, values));
    }
    return program;
}

/// A folder named with -I is relative to the experiment's, and only the user, not a file, may point outside that.
void locateIncludeFolders(std::vector<std::string>& options, const Experiment& experiment) {
    for (std::size_t index = 0; index < options.size(); ++index) {
        if (options[index] == "-I" && index + 1 < options.size()) {
            options.erase(options.begin() + static_cast<std::ptrdiff_t>(index));
        } else if (options[index].starts_with("-I")) {
            options[index].erase(0, 2);
        } else {
            continue;
        }
        const std::filesystem::path folder = experiment.folder / options[index];
        if (!experiment.proposesLaunch() && !liesUnder(folder, experiment.folder)) {
            throw InputError("-I " + options[index] + " is outside the experiment's folder. Copy the headers there.");
        }
        options[index] = "-I" + folder.string();
    }
}

/// Drivers know no -include, so each becomes an #include ahead of the sources.
void spellOutIncludes(ProgramSource& program, const Experiment& experiment) {
    std::string directives;
    for (auto option = program.options.begin(); option != program.options.end();) {
        if (*option != "-include") {
            ++option;
        } else if (option + 1 == program.options.end()) {
            throw InputError("-include needs the name of a file.");
        } else {
            directives += fmt::format("#include \"{}\"\n", option[1]);
            option = program.options.erase(option, option + 2);
        }
    }
    if (!directives.empty()) {
        program.files.insert(program.files.begin(),
                             {.name = "the build options", .text = directives, .supplied = true});
        program.options.push_back("-I" + experiment.folder.string());
    }
}

} // namespace

SourceFile typeFile(ScalarType type) {
    const std::string_view extension = type == ScalarType::Half ? "fp16" : type == ScalarType::Double ? "fp64" : "";
    const auto pragma =
        extension.empty() ? "" : fmt::format("#pragma OPENCL EXTENSION cl_khr_{} : enable\n", extension);
    return {
        .name = "the type", .text = fmt::format("{}#undef T\n#define T {}\n", pragma, nameOf(type)), .supplied = true};
}

std::vector<std::string> wordsIn(std::string_view text) {
    std::istringstream stream{std::string(text)};
    return {std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>()};
}

ProgramSource programFor(const Experiment& experiment, const Definition& definition, const Values& values,
                         const DeviceInfo& device) {
    ProgramSource program = assembleProgram(definition, experiment.sources, values, device);
    locateIncludeFolders(program.options, experiment);
    spellOutIncludes(program, experiment);
    return program;
}

} // namespace lanescope::spec
