#pragma once

#include "core/experiment/definition.h"

/// What a form needs to let the user describe, run and save an experiment. All of these throw InputError.
namespace lanescope {

/// A launch that suits one kernel's signature. It has no sources yet.
spec::Definition propose(const KernelSignature& kernel);

/// Chains another launch, sharing the buffers and parameters that have its arguments' names and proposing the rest.
void appendProposal(spec::Definition& definition, const KernelSignature& kernel);

/// What the experiment's file or the .sim file says or, for a bare kernel, what is proposed for the chosen one.
spec::Definition definitionOf(const Experiment& experiment, const Settings& settings,
                              const std::vector<KernelSignature>& kernels);

/// Reads the sources, relative to `folder`, and gives an experiment that can run.
Experiment experimentOf(spec::Definition definition, const std::filesystem::path& folder);

/// The same target, with another definition.
Experiment redefined(const Experiment& original, spec::Definition definition);

/// Writes an experiment that has a definition as a .toml file, and opens that. Edited sources, and sources and data
/// files from outside the file's folder, are copied beside it. No file but the .toml itself is ever overwritten, and a
/// failure leaves nothing new behind. This is also how a lesson is saved as a copy.
Experiment saveExperiment(const Experiment& experiment, const std::filesystem::path& path);

} // namespace lanescope
