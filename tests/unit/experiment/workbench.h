#pragma once

#include "core/experiment/experiment.h"
#include "tests/support/scratch_folder.h"

#include <gtest/gtest.h>

namespace lanescope {

/// Plans experiments for a kernel `k(global const int* input, global int* output, local int* scratch, uint n)`.
class Workbench : public testing::Test {
protected:
    Workbench() { std::ignore = m_folder.write("k.cl", ""); }

    /// `text` starts on line 3 of the file.
    [[nodiscard]] Experiment open(const std::string& text) const {
        return openExperiment(m_folder.write("e.toml", "format = 1\nsource = 'k.cl'\n" + text));
    }

    [[nodiscard]] Plan planOf(const Experiment& experiment, const Settings& settings = {}) const {
        const auto signaturesOf = [this](const ProgramSource& /*source*/) { return m_kernels; };
        return makePlan(experiment, settings, signaturesOf, m_device);
    }

    /// The message that `action` is refused with.
    template <class Refusal = InputError>
    static std::string refusal(const std::function<void()>& action) {
        try {
            action();
        } catch (const Refusal& error) {
            return error.what();
        }
        return "nothing was refused";
    }

    ScratchFolder m_folder;
    std::vector<KernelSignature> m_kernels{
        {.name = "k",
         .parameters = {{.name = "input", .kind = KernelParameter::Kind::Buffer, .readOnly = true},
                        {.name = "output", .kind = KernelParameter::Kind::Buffer},
                        {.name = "scratch", .kind = KernelParameter::Kind::Local},
                        {.name = "n", .type = {.scalar = ScalarType::UInt, .spelling = "uint"}}}}};
    DeviceInfo m_device{.name = "Tiny",
                        .maxGroupSize = 64,
                        .maxItemSizes = {64, 64, 4},
                        .localMemoryBytes = 1024,
                        .globalMemoryBytes = 1U << 22U,
                        .maxBufferBytes = 1U << 20U};
};

inline std::string textOf(const Array& array) {
    std::string text;
    for (std::size_t index = 0; index < array.size(); ++index) {
        text += (index > 0 ? " " : "") + array[index].toString();
    }
    return text;
}

inline testing::AssertionResult mentions(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos ? testing::AssertionSuccess()
                                                : testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
}

} // namespace lanescope
