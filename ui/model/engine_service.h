#pragma once

#include "core/engine/engine.h"
#include "core/engine/run_failure.h"

#include <QObject>

namespace lanescope {

class EngineThread;
class OtherComputer;

enum class Urgency : std::uint8_t {
    /// These take turns on one engine, which does nothing else.
    Interactive,
    /// Each gets an engine that is idle, or else a new one. So it waits for nothing, and nothing waits for it.
    Background,
};

/// The window's engines. An engine blocks, so each has a thread of its own. It must outlive its jobs.
class EngineService : public QObject {
public:
    EngineService();
    ~EngineService() override;

    /// All engines reach it through one connection.
    [[nodiscard]] OtherComputer& otherComputer() const { return *m_otherComputer; }

    /// Of those for the background. Their helpers end with them, and what they have measured is forgotten.
    void endIdleEngines();

private:
    friend class Job;

    std::shared_ptr<EngineThread> threadFor(Urgency urgency);

    /// A pending job shares its thread, so one that is not shared is idle.
    std::map<Urgency, std::vector<std::shared_ptr<EngineThread>>> m_threads;
    std::unique_ptr<OtherComputer> m_otherComputer;
};

/// One piece of work for an engine at a time. Once that is replaced or withdrawn, or the job is destroyed, nothing
/// more is heard of it. All handlers are called on the interface thread.
class Job {
public:
    using FailureHandler = std::function<void(const RunFailure&)>;
    using ProgressHandler = std::function<void(const Progress&)>;

    Job(EngineService* service, Urgency urgency, ProgressHandler progressed = {});
    ~Job() { withdraw(); }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    /// `work(engine, supervision)` is called on the engine's thread, so it must hold copies of what it reads. `done`
    /// gets what it gives.
    template <class Work, class Done>
    void start(Work work, Done done, FailureHandler failed) {
        submit(
            [work = std::move(work), done = std::move(done)](Engine& engine, const Supervision& supervision) {
                return Completion([done, result = work(engine, supervision)] { done(result); });
            },
            std::move(failed));
    }

    void withdraw();
    [[nodiscard]] bool isPending() const { return m_thread != nullptr; }

private:
    using Completion = std::function<void()>;

    void submit(std::function<Completion(Engine&, const Supervision&)> work, FailureHandler failed);

    EngineService* m_service;
    Urgency m_urgency;
    ProgressHandler m_progressed;
    std::shared_ptr<EngineThread> m_thread;
    std::stop_source m_stop;
};

} // namespace lanescope
