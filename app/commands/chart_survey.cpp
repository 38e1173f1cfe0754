#include "app/commands/chart_survey.h"

#include "app/commands/terminal.h"

namespace lanescope {

std::vector<std::string> chartedLessons() {
    std::vector<std::string> ids;
    for (const Experiment& lesson : catalogue()) {
        if (!lesson.isPitfall) {
            ids.push_back(lesson.id);
        }
    }
    return ids;
}

std::vector<SurveyResult> surveyForCharts(Engine& engine, RunRequest request) {
    constexpr double slowMicroseconds = 50'000;
    constexpr std::size_t largestCountedSize = std::size_t{1} << 22;
    const Experiment& experiment = request.experiment;
    const auto resultNow = [&] {
        return SurveyResult{experiment.id, surveyedSettingsOf(request.settings),
                            engine.measure(request, ProgressLine().supervision())};
    };
    if (!experiment.defaultInput) {
        request.countsEffort = true;
        return {resultNow()};
    }
    std::size_t& size = std::get<GeneratedInput>(request.settings.input.value()).size;
    const std::size_t last = lengthToTime(experiment, request.settings, request.device, size);
    std::vector<SurveyResult> results;
    for (size = smallestStudySize; size <= last; size *= 4) {
        try {
            results.push_back(resultNow());
        } catch (const LimitError&) {
            break;
        } catch (const DeviceError& error) {
            if (results.empty()) {
                throw;
            }
            warn(experiment.id + " ends before " + std::to_string(size) + " values. " + error.what());
            break;
        }
        const Measurement& latest = results.back().measurement;
        if (!latest.isSound() || latest.wallMicroseconds() > slowMicroseconds) {
            break;
        }
    }
    // The longest runs have work-groups too long to trace.
    request.countsEffort = true;
    for (auto result = results.rbegin(); result != results.rend() && result->measurement.isSound(); ++result) {
        size = smallestStudySize << 2 * (results.rend() - result - 1);
        if (size > largestCountedSize) {
            continue;
        }
        *result = resultNow();
        if (result->measurement.effort) {
            break;
        }
    }
    return results;
}

} // namespace lanescope
