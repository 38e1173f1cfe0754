#include "tests/support/running.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {

Array arrayOf(const Numbers& numbers, ScalarType type) {
    std::vector<Scalar> values(numbers.size());
    std::ranges::transform(numbers, values.begin(),
                           [&](std::int64_t number) { return Scalar::fromInteger(type, number); });
    return Array::of(type, values);
}

Numbers numbersOf(const Array& array) {
    Numbers numbers(array.size());
    for (std::size_t index = 0; index < array.size(); ++index) {
        numbers[index] = array[index].toInteger();
    }
    return numbers;
}

RunRequest requestFor(const std::string& target, Settings settings) {
    return {openExperiment(target), std::move(settings), testDevice()};
}

std::shared_ptr<const Recording> runTarget(const std::string& target, Settings settings) {
    return sharedEngine().run(requestFor(target, std::move(settings)));
}

Buffer bufferOf(std::string name, const Numbers& numbers, ScalarType type) {
    return {std::move(name), type, numbers.size(), arrayOf(numbers, type)};
}

Buffer unsetBuffer(std::string name, std::size_t length, ScalarType type) {
    return {std::move(name), type, length};
}

NdRange lineOf(std::size_t items, std::size_t groupSize) {
    return {.global = {items, 1, 1}, .local = {groupSize, 1, 1}};
}

Plan kernelPlan(std::string text, const std::string& kernel, const NdRange& range,
                const std::vector<TestArgument>& arguments) {
    Plan plan{.title = kernel};
    plan.source = {.files = {{.name = "test.cl", .text = std::move(text)}}, .kernels = {kernel}};
    Pass pass{.kernel = kernel, .label = kernel, .range = range};
    for (const TestArgument& argument : arguments) {
        const auto* buffer = std::get_if<Buffer>(&argument);
        pass.arguments.push_back(buffer != nullptr ? plan.buffers.add(*buffer) : std::get<PassArgument>(argument));
    }
    plan.passes.add(std::move(pass));
    return plan;
}

std::shared_ptr<const Recording> runPlan(const Plan& plan, const DeviceInfo& device) {
    return sharedEngine().record(plan, device);
}

const Array& finalBuffer(const Recording& recording, std::string_view name) {
    const auto& buffers = recording.plan.buffers;
    return recording.finalBuffers.at(std::ranges::find(buffers, name, &Buffer::name) - buffers.begin()).values;
}

std::string findingsOf(const Recording& recording) {
    std::string lines;
    for (const Finding& finding : recording.findings) {
        lines += fmt::format("{}: {}\n", nameOf(finding.kind), finding.message);
    }
    return lines;
}

std::string notesOf(const Recording& recording) {
    std::string lines;
    for (const Note& note : recording.notes) {
        lines += fmt::format("{}{}\n", note.incomplete ? "incomplete: " : "", note.text);
    }
    return lines;
}

} // namespace lanescope
