#include "ui/plot/study/gauge.h"

#include "ui/kit/controls/controls.h"

#include <set>

namespace lanescope {
namespace {

class LiveGauge : public Gauge {
public:
    LiveGauge(const QString& label, const DeviceInfo& device, const Measurements& known,
              std::optional<BenchQuestion>& wanted)
        : Gauge(label, label.startsWith('#') ? label + " is " + toQt(device.name) + "." : "", device.type == "CPU"),
          m_device(device), m_known(known), m_wanted(wanted) {}

    const Measured* outcomeOf(RunRequest request) override {
        request.device = m_device;
        const Measured* outcome = m_known.find(request);
        if (outcome == nullptr && !m_wanted) {
            m_wanted = std::move(request);
        }
        return outcome;
    }

    std::optional<Baseline> baseline() override {
        const std::optional<Baseline> found = m_known.baselineOf(m_device);
        if (!found && !m_wanted) {
            m_wanted = m_device;
        }
        return found;
    }

    std::optional<std::vector<std::size_t>> sizesOf(const RunRequest& /*request*/) override { return {}; }

private:
    DeviceInfo m_device;
    const Measurements& m_known;
    std::optional<BenchQuestion>& m_wanted;
};

QString describe(const NamedSurvey& stored) {
    const QString device = toQt(stored.survey->device);
    return (device.contains(stored.name) ? device : stored.name + " is " + device) + ", on " +
           toQt(stored.survey->date) + ".";
}

class StoredGauge : public Gauge {
public:
    explicit StoredGauge(const NamedSurvey& stored)
        : Gauge(stored.name, describe(stored), stored.survey->deviceType == "CPU"), m_survey(stored.survey) {}

    const Measured* outcomeOf(RunRequest request) override {
        const auto* input = request.settings.input ? std::get_if<GeneratedInput>(&*request.settings.input) : nullptr;
        Measured& outcome = m_outcomes.emplace_back();
        for (const Measurement* measurement : resultsOf(request)) {
            if (input == nullptr || measurement->size == input->size) {
                outcome.measurement = *measurement;
            }
        }
        return &outcome;
    }

    std::optional<Baseline> baseline() override { return m_survey->baseline; }

    std::optional<std::vector<std::size_t>> sizesOf(const RunRequest& request) override {
        std::set<std::size_t> sizes;
        for (const Measurement* measurement : resultsOf(request)) {
            sizes.insert(measurement->size);
        }
        return std::vector(sizes.begin(), sizes.end());
    }

private:
    std::vector<const Measurement*> resultsOf(const RunRequest& request) {
        std::string& surveyedName = m_names[request.experiment.id];
        if (surveyedName.empty()) {
            surveyedName = surveyedNameOf(request.experiment);
        }
        const SurveyedSettings settings = surveyedSettingsOf(request.settings);
        std::vector<const Measurement*> found;
        for (const SurveyResult& result : m_survey->results) {
            if (result.settings == settings && (result.measurement.effort || !request.countsEffort) &&
                result.isOf(surveyedName)) {
                found.push_back(&result.measurement);
            }
        }
        return found;
    }

    std::shared_ptr<const Survey> m_survey;
    std::map<std::string, std::string> m_names;
    std::list<Measured> m_outcomes;
};

} // namespace

std::unique_ptr<Gauge> liveGauge(const DeviceInfo& device, bool isOnShow, const Measurements& known,
                                 std::optional<BenchQuestion>& wanted) {
    // Other devices go by the numbers that `lanescope devices` gives them, since their names are long.
    const QString name = isOnShow ? "this " + toQt(device.type) : "#" + QString::number(device.index);
    return std::make_unique<LiveGauge>(name, device, known, wanted);
}

std::unique_ptr<Gauge> storedGauge(const NamedSurvey& stored) {
    return std::make_unique<StoredGauge>(stored);
}

std::unique_ptr<Gauge> gaugeOnShow(const Bench& bench, std::optional<BenchQuestion>& wanted) {
    return bench.carried().empty() ? liveGauge(bench.subject().value().device, true, bench.measurements(), wanted)
                                   : storedGauge(bench.carried().front());
}

} // namespace lanescope
