#pragma once

#include "core/base/error.h"
#include "core/experiment/experiment.h"
#include "core/program/device_info.h"

namespace lanescope {

/// How far a large pass is checked where that takes its log. Any other is checked whole.
enum class Thoroughness : std::uint8_t {
    /// Its first groups, so that a picture is there soon.
    FirstLook,
    /// All of it, but only its first groups if the run has a finding by then.
    UntilFinding,
    Everything,
};

struct RunRequest {
    Experiment experiment;
    Settings settings;
    DeviceInfo device;
    Thoroughness thoroughness = Thoroughness::UntilFinding;
    /// Without a picture to draw, groups are traced only where lineage needs them.
    bool forPicture = true;
    /// For other people's kernels: throw CannotGuard where they would otherwise run unmodified.
    bool onlyGuarded = false;
    /// For other people's kernels too: the same experiment and settings with trusted sources. The reference comes from
    /// this plan, since a reference kernel that is compiled together with an answer is open to the answer's macros.
    std::optional<Plan> model;
    /// The result is to be saved with its shape, which may take a trace even without a picture.
    bool needsShapes = false;
    /// Look for the cause of a wrong or odd result, which takes further runs.
    bool seeksCause = false;
    /// A measurement is to have its Effort, which takes a traced run.
    bool countsEffort = false;
};

/// The message says what stands in the way.
class CannotGuard : public InputError {
public:
    using InputError::InputError;
};

} // namespace lanescope
