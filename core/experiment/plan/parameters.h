#pragma once

#include "core/experiment/plan/expression.h"

namespace lanescope::spec {

/// As the user sees it, with the label and choices that a standard parameter brings.
Parameter describe(const Variable& variable);

/// Whether the experiment has the standard parameter `type`, `op`, `mode` or `keep`.
bool hasStandard(const Definition& definition, std::string_view name);

/// The name of the operator behind `combine`, from a source or the parameter `op`. Empty if there is none.
std::string operatorOf(const Definition& definition, const Values& values);

/// Throws InputError if the settings name a parameter that is not among these.
void checkNames(const Settings& settings, const std::vector<Parameter>& parameters);

/// What the user or a file gave for buffers other than the input, by name.
using GivenBuffers = std::map<std::string, ShapedArray>;

/// The value of every name that an experiment starts with, for this input.
/// Throws InputError for a setting that its parameter does not allow.
Values resolve(const Definition& definition, const Settings& settings, const DeviceInfo& device,
               const ShapedArray& input, const GivenBuffers& given = {});

} // namespace lanescope::spec
