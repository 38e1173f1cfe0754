#pragma once

#include "core/base/error.h"
#include "core/data/scalar.h"
#include "core/program/schedule.h"

#include <compare>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace lanescope {

/// For each file of a program, and each that it includes.
inline constexpr std::uint64_t maxSourceBytes = std::uint64_t{4} << 20;

struct SourceFile {
    /// As shown to the user, such as "sequential.cl".
    std::string name;
    /// Empty for text that has no file.
    std::filesystem::path path;
    /// The file's bytes, in whatever encoding it has.
    std::string text;
    /// Definitions that Lanescope supplies, such as `T` and `combine`. They are never stepped into.
    bool supplied = false;

    bool operator==(const SourceFile&) const = default;
};

/// A kernel's parameter is given an image with pixels of this type.
struct ImageUse {
    std::string kernel;
    std::uint32_t parameter = 0;
    ScalarType scalar = ScalarType::Float;
    std::uint32_t channels = 1;

    bool operator==(const ImageUse&) const = default;
};

/// An OpenCL program: its files, compiled as if joined in order.
struct ProgramSource {
    std::vector<SourceFile> files;
    /// Build options, one word each: "-DSIZE=8", "-cl-std=CL2.0".
    std::vector<std::string> options;
    /// The kernels that will be launched. Only they are instrumented.
    std::vector<std::string> kernels;
    /// Work-items per sub-group, or 0 to leave it to the kernel and the device.
    std::uint32_t subGroupWidth = 0;
    /// Traces also tell of each operation that overflows, drops a fraction, or makes a NaN or an infinity.
    bool watchesArithmetic = false;
    /// Even where the device has sub-groups of that width.
    bool emulateSubGroups = false;
    /// Image accesses are instrumented for these. The engine fills them in from the plan.
    std::vector<ImageUse> images;
    /// It holds in guarded runs, and not where kernels are timed or run unmodified.
    Schedule schedule = Schedule::Device;

    bool operator==(const ProgramSource&) const = default;
};

struct SourceLocation {
    /// A position in ProgramMap::files.
    std::uint32_t file = 0;
    /// Both count from 1.
    std::uint32_t line = 0;
    std::uint32_t column = 0;

    auto operator<=>(const SourceLocation&) const = default;
};

struct Diagnostic {
    std::string fileName;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::string message;
    bool isError = true;
};

/// The source does not compile.
class BuildError : public InputError {
public:
    BuildError(const std::string& message, std::vector<Diagnostic> diagnostics)
        : InputError(message), m_diagnostics(std::move(diagnostics)) {}

    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return m_diagnostics; }

private:
    std::vector<Diagnostic> m_diagnostics;
};

/// The source is sound, but needs an extension that the device lacks.
class MissingExtension : public BuildError {
public:
    using BuildError::BuildError;
};

} // namespace lanescope
