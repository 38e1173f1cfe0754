#pragma once

#include "core/experiment/experiment.h"

namespace lanescope {

/// A built-in lesson or exercise with its kernels and captions in CUDA. Nothing for any other experiment, and for a
/// lesson that is about something of OpenCL's own.
std::optional<Experiment> inCuda(const Experiment& lesson);

/// Opens a target, in CUDA if `model` is a lesson in CUDA and the target can be too.
Experiment openLike(const Experiment& model, const std::string& target);

/// The text of a lesson's .cu file, which exists only as the .cl file of that name. Nothing for any other path.
std::optional<std::string> derivedLessonFile(const std::filesystem::path& path);

} // namespace lanescope
