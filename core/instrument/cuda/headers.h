#pragma once

#include "core/program/source.h"

/// How Clang is set up to read CUDA, with Lanescope's own headers in place of NVIDIA's.
namespace lanescope::instrumenter::cuda {

/// Each with the name that includes it.
std::vector<std::pair<std::string, std::string>> headers();

/// Where this computer keeps the headers of C and C++.
const std::vector<std::filesystem::path>& systemFolders();

/// What Clang's front end needs for either side of a program, once headers() lie in a system folder before these.
std::vector<std::string> commonArguments(const ProgramSource& source);

std::vector<std::string> deviceArguments(const ProgramSource& source);

/// The `inclusion` of a file. Definitions that are written in OpenCL C, such as `combine`, become the device's.
std::string framed(const std::string& inclusion, const SourceFile& file);

/// The text that has these kernel templates instantiated, in variables whose names start with `instancePrefix`.
std::string instantiations(const std::vector<std::string>& instances);
inline constexpr std::string_view instancePrefix = "__lanescope_instance_";

/// The name of the library that a header belongs to, which Lanescope lacks. Empty for a header of no known one.
std::string_view libraryOfHeader(std::string_view header);

} // namespace lanescope::instrumenter::cuda
