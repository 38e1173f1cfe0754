#pragma once

#include "core/program/program_map.h"

namespace lanescope {

/// The keyword of its kernels decides, so that CUDA may be pasted into any file. Without one, its name does.
Language languageOf(const SourceFile& file);

/// CUDA if any of its own files is.
Language languageOf(const ProgramSource& source);

/// Whether the file has the keyword of a kernel in OpenCL C, or a call that only such a kernel makes.
bool holdsOpenClKernels(const SourceFile& file);

} // namespace lanescope
