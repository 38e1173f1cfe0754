#pragma once

#include "core/recording/recording.h"

/// The ways in which an answer could make its task easier than the model's. Each gives a sentence for the student.
namespace lanescope {

/// An experiment with one case's choices made.
struct Preparation {
    std::shared_ptr<const ProgramMap> program;
    Plan plan;
};

/// Kernels decide their buffers' types, their group size and which buffer is the result.
std::optional<std::string> changedLaunch(const Plan& answer, const Plan& model);

std::optional<std::string> foreignInclude(const Preparation& answer, const Preparation& model);
/// The same, for the files that an answer included.
std::optional<std::string> foreignInclude(std::span<const SourceFile> included, const Preparation& model);

/// `reference` is the model's program with only the reference kernel launched. Its helpers in the same file count too,
/// unless the model calls them.
std::optional<std::string> callOfReference(const ProgramMap& answer, const ProgramMap& model,
                                           const ProgramMap& reference, const std::string& kernel);

/// A buffer that the answer changed in a launch where the model's kernel may only read it.
std::optional<std::string> overwrittenInput(const Recording& answer, const Preparation& model);

} // namespace lanescope
