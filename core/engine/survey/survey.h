#pragma once

#include "core/engine/measurement.h"
#include "core/experiment/experiment.h"

namespace lanescope {

/// Charts have the powers of four from this on.
inline constexpr std::size_t smallestStudySize = 256;

/// The parameters that the user set, and under "input" anything but generated random values.
using SurveyedSettings = std::map<std::string, std::string>;

struct SurveyResult {
    /// A lesson's id, or a file.
    std::string target;
    SurveyedSettings settings;
    Measurement measurement;

    /// `name` is as surveyedNameOf() gives it.
    [[nodiscard]] bool isOf(const std::string& name) const;
};

/// Measurements of one device, which can be kept and shown on a computer that lacks it.
struct Survey {
    std::string device;
    /// As DeviceInfo::type.
    std::string deviceType;
    /// "2027-01-31".
    std::string date;
    Baseline baseline;
    std::vector<SurveyResult> results;
};

/// Has no results yet, and today's date.
Survey startSurvey(const DeviceInfo& device);

/// The id of a lesson as it is shipped. Anything else goes by a name that is the same on every computer.
std::string surveyedNameOf(const Experiment& experiment);

SurveyedSettings surveyedSettingsOf(const Settings& settings);

} // namespace lanescope
