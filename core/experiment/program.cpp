#include "core/experiment/program.h"

#include "core/data/number_text.h"
#include "core/experiment/operators.h"
#include "core/experiment/parameters.h"
#include "core/program/several_programs.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <sstream>

namespace lanescope::spec {
namespace {

/// Notation from mathematics that C accepts with another meaning. The brackets must match.
std::string_view misreadingOf(std::string_view condition) {
    struct Clause {
        int comparisons = 0;
        bool hasCaret = false;
    };
    std::vector<Clause> open(1);
    for (std::size_t at = 0; at < condition.size(); ++at) {
        const char character = condition[at];
        const std::string_view pair = condition.substr(at, 2);
        if (pair == "<<" || pair == ">>") {
            ++at;
        } else if (character == '(') {
            open.emplace_back();
        } else if (character == ')') {
            open.pop_back();
        } else if (std::string_view("&|?:,").find(character) != std::string_view::npos) {
            open.back() = {};
        } else if (character == '^') {
            open.back().hasCaret = true;
        } else if (character == '<' || character == '>' || pair == "==" || pair == "!=") {
            ++open.back().comparisons;
        }
        if (open.back().hasCaret && open.back().comparisons > 0) {
            return "has ^, which is exclusive or; write x * x for a square, or add brackets";
        }
        if (open.back().comparisons > 1) {
            return "chains comparisons; join them with &&";
        }
    }
    return "";
}

/// Says what would make the condition leave its function, or compile to something that the user did not mean.
std::string_view flawOf(std::string_view condition) {
    if (condition.empty()) {
        return "is empty";
    }
    if (condition.find_first_of(";{}#\"\\\r\n") != std::string_view::npos ||
        condition.find("//") != std::string::npos || condition.find("/*") != std::string_view::npos) {
        return "must be one expression";
    }
    int depth = 0;
    for (std::size_t at = 0; at < condition.size() && depth >= 0; ++at) {
        const char character = condition[at];
        depth += static_cast<int>(character == '(') - static_cast<int>(character == ')');
        if (character == ',' && depth == 0) {
            return "has a comma; write a decimal point, or join conditions with &&";
        }
        const bool follows = at > 0 && std::string_view("=!<>").find(condition[at - 1]) != std::string_view::npos;
        if (character == '=' && !follows && !condition.substr(at).starts_with("==")) {
            return "assigns with =; compare with ==, <= or >=";
        }
    }
    for (const std::string_view word : {" and ", " or ", " mod ", "not "}) {
        if (condition.find(word) != std::string_view::npos) {
            return "has an operator in words; write &&, ||, ! or %";
        }
    }
    return depth == 0 ? misreadingOf(condition) : "has brackets that do not match";
}

SourceFile suppliedFile(std::string name, std::string text) {
    return {.name = std::move(name), .text = std::move(text), .supplied = true};
}

SourceFile operatorFile(const Text& name, ScalarType type) {
    return suppliedFile("the operator", operatorNamed(name, type).source(type));
}

SourceFile startOfProgram(const Source& source, const Values& values) {
    std::string definitions;
    for (const Text& option : source.options) {
        const std::string word = expand(option, values);
        if (!source.startsProgram || !word.starts_with("-D") || word.find('\n') != std::string::npos) {
            refuse(option.place, "A source's own options need program = true, and each is one -DNAME=VALUE.");
        }
        const auto equals = word.find('=');
        definitions += fmt::format("#define {} {}\n", word.substr(2, equals - 2),
                                   equals == std::string::npos ? "1" : word.substr(equals + 1));
    }
    return programStart(std::move(definitions));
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

/// Where the next raw string opens, and where its contents begin.
std::optional<std::pair<std::size_t, std::size_t>> findRawString(std::string_view text, std::size_t from) {
    constexpr std::size_t longestDelimiter = 16;
    for (auto at = text.find("R\"", from); at != std::string_view::npos; at = text.find("R\"", at + 1)) {
        const auto lineStart = text.rfind('\n', at) + 1;
        const auto before = text.substr(lineStart, at - lineStart);
        const auto delimiter = text.substr(at + 2, longestDelimiter + 1);
        const auto end = delimiter.find_first_of("() \\\t\r\n\"");
        const bool isCode = before.find('"') == std::string_view::npos && before.find("//") == std::string_view::npos;
        if (isCode && end != std::string_view::npos && delimiter[end] == '(') {
            return std::pair(at, at + 2 + end + 1);
        }
    }
    return std::nullopt;
}

/// Leaves line ends, and lines that are only a comment.
void blankOut(std::string& text, std::size_t from, std::size_t to) {
    for (auto at = from; at < to; ++at) {
        if ((at == 0 || text[at - 1] == '\n') && text.compare(at, 2, "//") == 0) {
            at = std::min(text.find('\n', at), to);
        } else if (text[at] != '\n' && text[at] != '\r') {
            text[at] = ' ';
        }
    }
}

} // namespace

SourceFile typeFile(ScalarType type) {
    const std::string_view extension = type == ScalarType::Half ? "fp16" : type == ScalarType::Double ? "fp64" : "";
    const auto pragma =
        extension.empty() ? "" : fmt::format("#pragma OPENCL EXTENSION cl_khr_{} : enable\n", extension);
    return suppliedFile("the type", fmt::format("{}#undef T\n#define T {}\n", pragma, nameOf(type)));
}

SourceFile conditionFile(const std::string& condition) {
    if (const auto flaw = flawOf(condition); !flaw.empty()) {
        throw InputError(fmt::format("The condition {} {}. An example: x > 10 && x < 50", quoteText(condition), flaw));
    }
    return suppliedFile("the condition", fmt::format("int keep(T x) {{ return ({}) != 0; }}\n", condition));
}

SourceFile unwrapped(SourceFile file) {
    std::size_t outside = 0;
    while (const auto opening = findRawString(file.text, outside)) {
        const auto [start, contents] = *opening;
        const auto closer = ")" + file.text.substr(start + 2, contents - start - 3) + "\"";
        const auto close = file.text.find(closer, contents);
        if (close == std::string::npos) {
            throw InputError(fmt::format("{} opens a C++ raw string and never closes it with {}.", file.name, closer));
        }
        blankOut(file.text, outside, contents);
        outside = close;
    }
    if (outside > 0) {
        blankOut(file.text, outside, file.text.size());
    }
    return file;
}

std::vector<std::string> wordsIn(std::string_view text) {
    std::istringstream stream{std::string(text)};
    return {std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>()};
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
        if (source.startsProgram || !source.options.empty()) {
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

} // namespace lanescope::spec
