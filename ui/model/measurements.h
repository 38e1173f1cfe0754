#pragma once

#include "core/engine/engine.h"
#include "core/engine/survey/survey.h"

#include <list>

namespace lanescope {

struct Measured {
    std::optional<Measurement> measurement;
    /// Why there is none.
    std::string refusal;
    /// The input or the settings are past a limit of the experiment.
    bool isPastLimit = false;
};

/// A device stands for its baseline.
using BenchQuestion = std::variant<RunRequest, DeviceInfo>;
/// A baseline is zeros if the device could not be measured.
using BenchAnswer = std::variant<Measured, Baseline>;

bool isSameQuestion(const BenchQuestion& left, const BenchQuestion& right);

/// A failure is an answer too. It throws only Cancelled.
BenchAnswer answerTo(Engine& engine, const BenchQuestion& question, const Supervision& supervision);

/// What has been measured on this computer's devices.
class Measurements {
public:
    /// Null until it has been measured.
    [[nodiscard]] const Measured* find(const RunRequest& request) const;
    [[nodiscard]] std::optional<Baseline> baselineOf(const DeviceInfo& device) const;

    void keep(const BenchQuestion& question, const BenchAnswer& answer);

    /// Those on the subject's device, of the lessons as shipped and of the subject as it is now. The subject's own
    /// come first. Absent if it has none.
    [[nodiscard]] std::optional<Survey> surveyFor(const RunRequest& subject) const;

private:
    std::list<std::pair<RunRequest, Measured>> m_outcomes;
    std::vector<std::pair<DeviceInfo, Baseline>> m_baselines;
};

} // namespace lanescope
