#pragma once

#include "core/capture/journal_file.h"
#include "core/experiment/definition.h"
#include "core/experiment/file/new_files.h"

namespace lanescope::capture {

/// Writes the source of each launched program into the folder, with the headers it includes, and gives the definition
/// its sources and options. The answer says which of the experiment's programs each has become, counting from 1.
std::map<journal::Id, std::size_t> writePrograms(const Journal& journal, NewFiles& files, spec::Definition& definition,
                                                 std::vector<std::string>& notes);

} // namespace lanescope::capture
