#include "app/commands/run_options.h"

#include "app/commands/terminal.h"
#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/data/number_text.h"
#include "core/engine/engine.h"
#include "core/experiment/cuda/lesson_in_cuda.h"
#include "core/experiment/plan/staging.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

std::uint64_t parseCount(std::string_view option, std::string_view text) {
    const bool isPower = text.starts_with("2^");
    const auto [count, misfit] = parseNumber(ScalarType::ULong, isPower ? text.substr(2) : text);
    if (misfit != Misfit::None || (isPower && count.bits >= 64)) {
        throw InputError(
            fmt::format("{} takes a whole number from 0 to 2^64 - 1, such as 1000, 1e6 or 2^20, and not {}.", option,
                        quoteText(text)));
    }
    return isPower ? std::uint64_t{1} << count.bits : count.bits;
}

template <class Kind>
std::optional<Kind> defaultInputOf(const std::string& target) {
    const auto input = target.empty() ? std::nullopt : openExperiment(target).defaultInput;
    return input && std::holds_alternative<Kind>(*input) ? std::optional(std::get<Kind>(*input)) : std::nullopt;
}

GeneratedInput generatedInputOf(const RunOptions& options) {
    auto input = defaultInputOf<GeneratedInput>(options.target).value_or(GeneratedInput{});
    if (options.size) {
        input.size = parseCount("--size", *options.size);
    }
    if (options.pattern) {
        input.pattern = patternNamed(*options.pattern);
    }
    if (options.seed) {
        input.seed = parseCount("--seed", *options.seed);
    }
    return input;
}

FileInput fileInputOf(const RunOptions& options) {
    auto input = options.inputFile ? FileInput{*options.inputFile} : defaultInputOf<FileInput>(options.target);
    if (!input) {
        throw InputError("--column chooses from a file, so it needs --input.");
    }
    input->column = options.column.value_or("");
    return *input;
}

std::optional<Input> inputOf(const RunOptions& options) {
    std::vector<Input> inputs;
    if (options.values) {
        inputs.emplace_back(TypedInput{*options.values});
    }
    if (options.inputFile || (options.column && options.bufferFiles.empty())) {
        inputs.emplace_back(fileInputOf(options));
    }
    if (options.size || options.pattern || options.seed) {
        inputs.emplace_back(generatedInputOf(options));
    }
    if (inputs.size() > 1) {
        throw InputError("Give the input in one way: --input, or --values, or --size, --pattern and --seed.");
    }
    return inputs.empty() ? std::nullopt : std::optional(inputs.front());
}

/// A file may be called n=64.csv.
bool namesFile(const std::string& text) {
    std::error_code ignored;
    return std::filesystem::exists(text, ignored);
}

/// Splits BUFFER=FILE. The first is empty for a plain FILE.
std::pair<std::string, std::string> bufferAndFileOf(const std::string& text) {
    const std::string name = text.substr(0, text.find('='));
    const bool isName =
        std::ranges::all_of(name, [](char each) { return each == '_' || isAsciiLetter(each) || isDigit(each); });
    if (isName && !name.empty() && name != text && !namesFile(text)) {
        return {name, text.substr(name.size() + 1)};
    }
    return {"", text};
}

} // namespace

void RunOptions::addInput(const std::string& text) {
    if (const auto [buffer, file] = bufferAndFileOf(text); buffer.empty()) {
        inputFile = file;
    } else {
        bufferFiles[buffer] = file;
    }
}

void RunOptions::addExpectation(const std::string& text) {
    const auto [buffer, file] = bufferAndFileOf(text);
    const std::size_t colon = file.rfind(':');
    const bool hasPart = colon != std::string::npos && !namesFile(file) && namesFile(file.substr(0, colon));
    const Expectation expectation =
        hasPart ? Expectation{file.substr(0, colon), file.substr(colon + 1)} : Expectation{file};
    if (file.empty()) {
        throw InputError("--expect takes FILE or BUFFER=FILE, and was given no file.");
    }
    if (!expected.emplace(buffer, expectation).second) {
        throw InputError(fmt::format("--expect was given twice for {}.", buffer.empty() ? "the result" : buffer));
    }
}

Experiment experimentOf(const RunOptions& options) {
    Experiment experiment = openExperiment(options.target);
    if (!options.lessonsInCuda || experiment.origin != Origin::Lesson) {
        return experiment;
    }
    if (std::optional<Experiment> derived = inCuda(experiment)) {
        return std::move(*derived);
    }
    throw InputError(options.target + " uses what CUDA lacks or writes differently, so it is only in OpenCL C.");
}

Settings settingsOf(const RunOptions& options) {
    Settings settings{.input = inputOf(options), .expected = options.expected};
    if (options.schedule) {
        settings.schedule = spec::scheduleNamed(*options.schedule);
    }
    for (const auto& [name, file] : options.bufferFiles) {
        settings.buffers[name] = FileInput{file, options.inputFile ? "" : options.column.value_or("")};
    }
    for (const std::string_view assignment : options.assignments) {
        const auto equals = assignment.find('=');
        const auto name = trimBlanks(assignment.substr(0, equals));
        if (equals == std::string_view::npos || name.empty()) {
            throw InputError(fmt::format("--set takes NAME=VALUE, and not {}.", quoteText(assignment)));
        }
        settings.parameters[std::string(name)] = trimBlanks(assignment.substr(equals + 1));
    }
    return settings;
}

DeviceInfo deviceOf(const RunOptions& options, Engine& engine) {
    if (options.host.destination.empty()) {
        return engine.findDevice(options.device);
    }
    return chooseDevice(engine.scanHost(options.host.destination, ProgressLine().supervision()), options.device);
}

} // namespace lanescope
