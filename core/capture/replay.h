#pragma once

#include "core/capture/journal_file.h"
#include "core/experiment/definition.h"
#include "core/experiment/file/new_files.h"

#include <functional>

namespace lanescope::capture {

using KernelFinder = std::function<const KernelSignature&(const journal::Launch&)>;

/// Gives the definition the buffers, steps and result that repeat the journal, and the reads that it should agree with.
/// Writes their data into the folder.
void writeReplay(const Journal& journal, const KernelFinder& kernelOf, NewFiles& files, spec::Definition& definition,
                 std::vector<std::string>& notes);

} // namespace lanescope::capture
