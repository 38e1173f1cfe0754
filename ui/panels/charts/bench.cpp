#include "ui/panels/charts/bench.h"

#include "core/experiment/definition.h"
#include "ui/kit/controls/controls.h"
#include "ui/plot/chart.h"

namespace lanescope {
namespace {

/// More than the largest chart asks for.
constexpr std::size_t mostOutcomesKept = 4096;

bool runsTheSame(const RunRequest& left, const RunRequest& right) {
    const Experiment& one = left.experiment;
    const Experiment& other = right.experiment;
    return one.id == other.id && left.settings == right.settings && left.device == right.device &&
           one.sources == other.sources && one.simulation == other.simulation &&
           (one.definition == other.definition ||
            (one.definition && other.definition && *one.definition == *other.definition));
}

} // namespace

bool Bench::isSame(const Question& left, const Question& right) {
    if (left.index() != right.index()) {
        return false;
    }
    const auto* request = std::get_if<RunRequest>(&left);
    return request != nullptr ? runsTheSame(*request, std::get<RunRequest>(right))
                              : std::get<DeviceInfo>(left) == std::get<DeviceInfo>(right);
}

void Bench::ask(Question question) {
    if (!m_wanted) {
        m_wanted = std::move(question);
    }
}

const Bench::Outcome* Bench::outcomeOf(const RunRequest& request) {
    for (const auto& [known, outcome] : m_outcomes) {
        if (runsTheSame(known, request)) {
            return &outcome;
        }
    }
    ask(request);
    return nullptr;
}

std::optional<Baseline> Bench::baselineOf(const DeviceInfo& device) {
    for (const auto& [known, baseline] : m_baselines) {
        if (known == device) {
            return baseline;
        }
    }
    ask(device);
    return {};
}

QString Bench::activity() const {
    const RunRequest* request = m_wanted ? std::get_if<RunRequest>(&*m_wanted) : nullptr;
    if (request == nullptr) {
        return "Measuring the device's copy bandwidth…";
    }
    const std::optional<Input>& input = request->settings.input;
    const GeneratedInput* generated = input ? std::get_if<GeneratedInput>(&*input) : nullptr;
    return "Measuring " + toQt(request->experiment.title) +
           (generated != nullptr ? " at " + formatSize(generated->size) : "") + "…";
}

void Bench::work() {
    if (!m_wanted) {
        rest();
        return;
    }
    if (m_inHand && isSame(*m_inHand, *m_wanted)) {
        return;
    }
    m_inHand = m_wanted;
    std::visit([this](const auto& question) { measure(question); }, *m_wanted);
}

void Bench::measure(const RunRequest& request) {
    const auto keep = [this, request](Outcome outcome) {
        if (m_outcomes.size() == mostOutcomesKept) {
            m_outcomes.pop_front();
        }
        m_outcomes.emplace_back(request, std::move(outcome));
        m_inHand.reset();
        m_arrived();
    };
    m_job.start([request](Engine& engine,
                          const Supervision& supervision) { return Outcome{engine.measure(request, supervision)}; },
                keep,
                [keep](const RunFailure& failure) {
                    keep({.refusal = toQt(failure.message), .isPastLimit = failure.isPastLimit});
                });
}

void Bench::measure(const DeviceInfo& device) {
    const auto keep = [this, device](const Baseline& baseline) {
        m_baselines.emplace_back(device, baseline);
        m_inHand.reset();
        m_arrived();
    };
    m_job.start(
        [device](Engine& engine, const Supervision& supervision) { return engine.baseline(device, supervision); }, keep,
        // The first measurement on the device fails likewise, and says why.
        [keep](const RunFailure&) { keep({}); });
}

void Bench::rest() {
    m_job.withdraw();
    m_inHand.reset();
}

void Bench::forget() {
    m_outcomes.clear();
    m_baselines.clear();
    rest();
    // An engine measures each device's baseline only once.
    m_engines->endIdleEngines();
}

} // namespace lanescope
