#pragma once

#include "core/program/instrumented_program.h"

namespace lanescope::instrumenter {

/// What a program is written in unless it says otherwise.
inline constexpr std::uint32_t defaultVersion = 120;

/// A version of OpenCL C with a set of extensions.
struct Dialect {
    /// As __OPENCL_C_VERSION__ gives it: 120, 300.
    std::uint32_t version = defaultVersion;
    std::vector<std::string> extensions;
    /// Whether the device's own compiler speaks it. If not, only the instrumented program can run.
    bool native = true;
    /// For CUDA, none of the above matters.
    Language language = Language::OpenClC;
    /// Kernel templates to instantiate, each with its arguments.
    std::vector<std::string> instances = {};
};

bool hasExtension(const DeviceInfo& device, std::string_view name);

/// The version that -cl-std names.
std::optional<std::uint32_t> versionAskedFor(const ProgramSource& source);

/// The dialects to read a program in until one fits: the one it asks for, the device's newest, and last one with
/// all that the instrumenter can emulate.
std::vector<Dialect> dialectsToTry(const InstrumentRequest& request);

/// The arguments that make Clang see what the device's compiler would.
std::vector<std::string> clangArguments(const InstrumentRequest& request, const Dialect& dialect);

/// The -D, -U and -I options, one word each.
std::vector<std::string> preprocessorOptions(const ProgramSource& source);

/// The folders that the build options name with -I.
std::vector<std::filesystem::path> includeFolders(const ProgramSource& source);

/// The -D and -U options as directives, in which spaces and quotes are safe on every driver.
std::string definitionsOf(const ProgramSource& source);

/// The options that are left for the device's compiler, with the language version.
std::vector<std::string> deviceOptions(const ProgramSource& source, std::optional<std::uint32_t> version);

/// Names that conditional directives test, that a compiler might predefine, and that the request does not settle.
std::vector<std::string> unknownMacros(const InstrumentRequest& request, const std::vector<SourceFile>& files);

} // namespace lanescope::instrumenter
