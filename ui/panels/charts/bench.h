#pragma once

#include "ui/model/engine_service.h"

#include <list>

namespace lanescope {

/// Remembers measurements, and makes those that were asked for in vain, one at a time and in the background.
class Bench {
public:
    struct Outcome {
        std::optional<Measurement> measurement;
        /// Why there is none.
        QString refusal;
        /// The input or the settings are past a limit of the experiment.
        bool isPastLimit = false;
    };

    /// `arrived` is called after each measurement.
    Bench(EngineService* engines, std::function<void()> arrived)
        : m_engines(engines), m_arrived(std::move(arrived)), m_job(engines, Urgency::Background) {}

    /// Starts a round of questions. The first that has no answer yet is what work() takes up.
    void beginRound() { m_wanted.reset(); }
    /// Null until it has been measured.
    const Outcome* outcomeOf(const RunRequest& request);
    /// Zeros if the device could not be measured.
    std::optional<Baseline> baselineOf(const DeviceInfo& device);

    [[nodiscard]] bool isComplete() const { return !m_wanted; }
    /// What is wanted next, in words.
    [[nodiscard]] QString activity() const;

    void work();
    void rest();
    void forget();

private:
    /// A device stands for its baseline.
    using Question = std::variant<RunRequest, DeviceInfo>;

    static bool isSame(const Question& left, const Question& right);
    void ask(Question question);
    void measure(const RunRequest& request);
    void measure(const DeviceInfo& device);

    EngineService* m_engines;
    std::function<void()> m_arrived;
    std::list<std::pair<RunRequest, Outcome>> m_outcomes;
    std::vector<std::pair<DeviceInfo, Baseline>> m_baselines;
    std::optional<Question> m_wanted;
    std::optional<Question> m_inHand;
    Job m_job;
};

} // namespace lanescope
