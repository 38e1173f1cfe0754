#pragma once

#include "core/instrument/opencl_c/dialect.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace lanescope::instrumenter {

/// The folder, in memory, of Clang's header and of the file that includes all others.
inline constexpr std::string_view builtInFolder = "/lanescope-built-in";
inline constexpr std::string_view mainFilePath = "/lanescope-built-in/program.cl";

/// The path under which Clang sees each file of a program: beside the real one, so that its includes are found.
std::vector<std::string> virtualPaths(const ProgramSource& source);

/// The program's own text from memory, and from disk only what lies under its folders and its -I folders,
/// and for CUDA the system's headers.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> sourceFileSystem(const ProgramSource& source, const Dialect& dialect);

} // namespace lanescope::instrumenter
