#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lanescope::capture {

/// A command such as `main.cu kernels.cu -I include -DN=4 input.txt`.
struct CudaCommand {
    std::vector<std::string> sources;
    /// One word each. Folders are absolute.
    std::vector<std::string> options;
    /// For the program.
    std::vector<std::string> arguments;
};

/// The sources and options end at `--`, or at the first word that is neither. Nothing if no source is a .cu file.
std::optional<CudaCommand> cudaCommandOf(const std::vector<std::string>& words);

/// Builds the host code in `folder`, and gives the words that run it. Throws InputError with the compiler's errors.
std::vector<std::string> buildCudaProgram(const CudaCommand& command, const std::filesystem::path& folder);

} // namespace lanescope::capture
