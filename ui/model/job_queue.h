#pragma once

#include "core/engine/engine.h"

#include <QObject>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace lanescope {

/// Runs the blocking engine on a thread of its own, one job at a time. Jobs are numbered: a job replaces any
/// earlier one of its kind, and whatever the earlier one still reports is dropped.
class JobQueue : public QObject {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Scan, Inspect, Record, Time };

    /// Called on the interface thread.
    using Completion = std::function<void()>;
    using FailureHandler = std::function<void(const std::exception&)>;
    /// Called on the engine's thread, so it must hold copies of what it reads.
    using Work = std::function<Completion(Engine&, const Supervision&)>;

    JobQueue();

    void submit(Kind kind, Work work, FailureHandler onFailure);
    /// Neither the job's completion nor its failure handler will be called.
    void withdraw(Kind kind);
    [[nodiscard]] bool isPending(Kind kind) const { return m_awaited.contains(kind); }

signals:
    void progressed(lanescope::JobQueue::Kind kind, const lanescope::Progress& progress);

private:
    struct Job {
        Kind kind;
        std::uint64_t number;
        Work work;
        FailureHandler onFailure;
    };

    struct Awaited {
        std::uint64_t number = 0;
        std::stop_source stop;
    };

    void serve(const std::stop_token& shutdown);
    Completion perform(Engine& engine, const Job& job, const std::stop_token& stop);
    void deliver(Kind kind, std::uint64_t number, Completion completion);

    std::uint64_t m_lastNumber = 0;
    std::map<Kind, Awaited> m_awaited;

    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::deque<std::pair<Job, std::stop_source>> m_waiting;
    /// Last, so that it ends before the members it uses.
    std::jthread m_thread;
};

} // namespace lanescope
