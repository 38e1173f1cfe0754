#include "ui/model/engine_service.h"

#include "ui/model/other_computer.h"
#include "ui/model/posting.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <thread>

namespace lanescope {

/// Hands its engine to one task after another.
class EngineThread {
public:
    void post(std::function<void(Engine&)> task) {
        const std::scoped_lock lock(m_mutex);
        m_waiting.push_back(std::move(task));
        m_wake.notify_one();
    }

private:
    void serve(const std::stop_token& shutdown) {
        // Workers die with the thread that started them, so the engine lives and ends here.
        Engine engine;
        while (const std::function<void(Engine&)> task = next(shutdown)) {
            task(engine);
        }
    }

    std::function<void(Engine&)> next(const std::stop_token& shutdown) {
        std::unique_lock lock(m_mutex);
        if (!m_wake.wait(lock, shutdown, [this] { return !m_waiting.empty(); })) {
            return {};
        }
        std::function<void(Engine&)> task = std::move(m_waiting.front());
        m_waiting.pop_front();
        return task;
    }

    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::deque<std::function<void(Engine&)>> m_waiting;
    /// Last, so that it ends before the members it uses.
    std::jthread m_thread{[this](const std::stop_token& shutdown) { serve(shutdown); }};
};

EngineService::EngineService() : m_otherComputer(std::make_unique<OtherComputer>(this)) {}

EngineService::~EngineService() = default;

std::shared_ptr<EngineThread> EngineService::threadFor(Urgency urgency) {
    auto& threads = m_threads[urgency];
    const auto found = std::ranges::find_if(
        threads, [urgency](const auto& thread) { return urgency == Urgency::Interactive || thread.use_count() == 1; });
    return found != threads.end() ? *found : threads.emplace_back(std::make_shared<EngineThread>());
}

void EngineService::endIdleEngines() {
    std::erase_if(m_threads[Urgency::Background], [](const auto& thread) { return thread.use_count() == 1; });
}

Job::Job(EngineService* service, Urgency urgency, ProgressHandler progressed)
    : m_service(service), m_urgency(urgency), m_progressed(std::move(progressed)) {}

void Job::withdraw() {
    m_stop.request_stop();
    m_thread.reset();
}

void Job::submit(std::function<Completion(Engine&, const Supervision&)> work, FailureHandler failed) {
    withdraw();
    m_stop = std::stop_source();
    // The token is stopped and tested on the interface thread, so what passes the test finds this job alive.
    const auto deliver = [service = m_service, stop = m_stop.get_token()](Completion completion) {
        postTo(service, [stop, completion = std::move(completion)] {
            if (!stop.stop_requested()) {
                completion();
            }
        });
    };
    const auto report = [this, deliver](const Progress& progress) {
        deliver([this, progress] {
            if (m_progressed) {
                m_progressed(progress);
            }
        });
    };
    m_thread = m_service->threadFor(m_urgency);
    m_thread->post([this, deliver, supervision = Supervision{m_stop.get_token(), report}, work = std::move(work),
                    failed = std::move(failed)](Engine& engine) {
        Completion outcome;
        try {
            throwIfStopped(supervision.stop);
            outcome = work(engine, supervision);
        } catch (const std::exception& error) {
            outcome = [failed, failure = RunFailure::from(error)] { failed(failure); };
        }
        deliver([this, outcome = std::move(outcome)] {
            withdraw();
            outcome();
        });
    });
}

} // namespace lanescope
