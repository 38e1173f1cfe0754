#include "ui/model/measurements.h"

#include "core/engine/run_failure.h"
#include "core/experiment/definition.h"

namespace lanescope {
namespace {

/// More than the largest chart asks for.
constexpr std::size_t mostOutcomesKept = 4096;

bool isSameExperiment(const Experiment& one, const Experiment& other) {
    return one.id == other.id && one.sources == other.sources && one.simulation == other.simulation &&
           (one.definition == other.definition ||
            (one.definition && other.definition && *one.definition == *other.definition));
}

bool runsTheSame(const RunRequest& left, const RunRequest& right) {
    return left.settings == right.settings && left.device == right.device &&
           isSameExperiment(left.experiment, right.experiment);
}

} // namespace

bool isSameQuestion(const BenchQuestion& left, const BenchQuestion& right) {
    const auto* one = std::get_if<RunRequest>(&left);
    const auto* other = std::get_if<RunRequest>(&right);
    if (one != nullptr && other != nullptr) {
        return runsTheSame(*one, *other) && one->countsEffort == other->countsEffort;
    }
    return one == other && std::get<DeviceInfo>(left) == std::get<DeviceInfo>(right);
}

BenchAnswer answerTo(Engine& engine, const BenchQuestion& question, const Supervision& supervision) {
    const auto* request = std::get_if<RunRequest>(&question);
    try {
        if (request == nullptr) {
            return engine.baseline(std::get<DeviceInfo>(question), supervision);
        }
        return Measured{engine.measure(*request, supervision)};
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        const RunFailure failure = RunFailure::from(error);
        // The first measurement on a device without a baseline fails likewise, and says why.
        return request == nullptr ? BenchAnswer(Baseline())
                                  : Measured{.refusal = failure.message, .isPastLimit = failure.isPastLimit};
    }
}

const Measured* Measurements::find(const RunRequest& request) const {
    for (const auto& [known, outcome] : m_outcomes) {
        if (runsTheSame(known, request) && (known.countsEffort || !request.countsEffort)) {
            return &outcome;
        }
    }
    return nullptr;
}

std::optional<Baseline> Measurements::baselineOf(const DeviceInfo& device) const {
    for (const auto& [known, baseline] : m_baselines) {
        if (known == device) {
            return baseline;
        }
    }
    return {};
}

void Measurements::keep(const BenchQuestion& question, const BenchAnswer& answer) {
    const auto* request = std::get_if<RunRequest>(&question);
    if (request == nullptr) {
        m_baselines.emplace_back(std::get<DeviceInfo>(question), std::get<Baseline>(answer));
        return;
    }
    std::erase_if(m_outcomes, [&](const auto& known) { return runsTheSame(known.first, *request); });
    if (m_outcomes.size() == mostOutcomesKept) {
        m_outcomes.pop_front();
    }
    m_outcomes.emplace_back(*request, std::get<Measured>(answer));
}

std::optional<Survey> Measurements::surveyFor(const RunRequest& subject) const {
    Survey survey = startSurvey(subject.device);
    survey.baseline = baselineOf(subject.device).value_or(Baseline());
    std::vector<SurveyResult> others;
    const std::string subjectName = surveyedNameOf(subject.experiment);
    for (const auto& [request, outcome] : m_outcomes) {
        if (request.device != subject.device || !outcome.measurement || !outcome.measurement->isSound()) {
            continue;
        }
        const SurveyedSettings settings = surveyedSettingsOf(request.settings);
        if (isSameExperiment(request.experiment, subject.experiment)) {
            auto& list = request.settings.parameters == subject.settings.parameters ? survey.results : others;
            list.push_back({subjectName, settings, *outcome.measurement});
        } else if (isKnownSafe(request.experiment, {})) {
            others.push_back({request.experiment.id, settings, *outcome.measurement});
        }
    }
    if (survey.results.empty()) {
        return {};
    }
    std::ranges::move(others, std::back_inserter(survey.results));
    return survey;
}

} // namespace lanescope
