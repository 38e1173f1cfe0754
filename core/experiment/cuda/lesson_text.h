#pragma once

#include <optional>
#include <string>

/// The lessons are written once, in a small and tidy part of OpenCL C. This prints that part as a CUDA textbook would.
/// It is no translator for other kernels.
namespace lanescope::spec {

/// Nothing if the file uses what CUDA lacks or writes quite differently, such as images and vectors.
std::optional<std::string> cudaTextOf(const std::string& file);

/// For a statement, or the start of one.
std::string cudaStatementOf(const std::string& code);

/// For an explanation, which may quote code.
std::string cudaProseOf(const std::string& prose);

} // namespace lanescope::spec
