#pragma once

#include "core/experiment/file/file_locator.h"
#include "core/experiment/file/toml_table.h"

// The parts of an experiment file that hold data or launch kernels. All of these throw InputError.

namespace lanescope::spec {

UserInput readInput(const toml::node& node, const FileLocator& files);

/// The table's key `buffers`.
std::vector<Storage> readBuffers(TomlTable& owner, const FileLocator& files);

std::vector<Step> readSteps(const toml::node& node, const FileLocator& files, std::size_t depth = 1);

Reference readReference(const toml::node& node, const FileLocator& files);

ReadBack readReadBack(const toml::node& node, const FileLocator& files);

} // namespace lanescope::spec
