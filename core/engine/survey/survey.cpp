#include "core/engine/survey/survey.h"

#include <fmt/chrono.h>

namespace lanescope {

bool SurveyResult::isOf(const std::string& name) const {
    const std::filesystem::path file(target);
    return name == (file.has_extension() ? file.filename().string() : target);
}

Survey startSurvey(const DeviceInfo& device) {
    return {.device = device.name,
            .deviceType = device.type,
            .date = fmt::format("{:%Y-%m-%d}", fmt::localtime(std::time(nullptr)))};
}

std::string surveyedNameOf(const Experiment& experiment) {
    std::string file = std::filesystem::path(experiment.id).filename();
    if (experiment.origin != Origin::Lesson) {
        return file;
    }
    return isKnownSafe(experiment, {}) ? experiment.id : file + " (edited)";
}

SurveyedSettings surveyedSettingsOf(const Settings& settings) {
    SurveyedSettings surveyed = settings.parameters;
    const auto* generated = settings.input ? std::get_if<GeneratedInput>(&*settings.input) : nullptr;
    if ((settings.input && generated == nullptr) || !settings.buffers.empty()) {
        surveyed["input"] = "given";
    } else if (generated != nullptr && generated->pattern != Pattern::Random) {
        surveyed["input"] = nameOf(generated->pattern);
    }
    return surveyed;
}

} // namespace lanescope
