#include "ui/model/job_queue.h"

#include "ui/model/posting.h"

namespace lanescope {

JobQueue::JobQueue() : m_thread([this](const std::stop_token& shutdown) { serve(shutdown); }) {}

void JobQueue::submit(Kind kind, Work work, FailureHandler onFailure) {
    withdraw(kind);
    Awaited& awaited = m_awaited[kind];
    awaited.number = ++m_lastNumber;
    const std::scoped_lock lock(m_mutex);
    m_waiting.emplace_back(Job{kind, awaited.number, std::move(work), std::move(onFailure)}, awaited.stop);
    m_wake.notify_one();
}

void JobQueue::withdraw(Kind kind) {
    auto awaited = m_awaited.extract(kind);
    if (!awaited) {
        return;
    }
    awaited.mapped().stop.request_stop();
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_waiting, [kind](const auto& waiting) { return waiting.first.kind == kind; });
}

void JobQueue::serve(const std::stop_token& shutdown) {
    // Workers die with the thread that started them, so the engine lives and ends here.
    Engine engine;
    std::unique_lock lock(m_mutex);
    while (m_wake.wait(lock, shutdown, [this] { return !m_waiting.empty(); }) && !shutdown.stop_requested()) {
        const Job job = std::move(m_waiting.front().first);
        std::stop_source stop = m_waiting.front().second;
        m_waiting.pop_front();
        lock.unlock();

        const std::stop_callback stopOnShutdown(shutdown, [&stop] { stop.request_stop(); });
        deliver(job.kind, job.number, [this, kind = job.kind, completion = perform(engine, job, stop.get_token())] {
            m_awaited.erase(kind);
            completion();
        });
        lock.lock();
    }
}

JobQueue::Completion JobQueue::perform(Engine& engine, const Job& job, const std::stop_token& stop) {
    const auto report = [this, &job](const Progress& progress) {
        deliver(job.kind, job.number, [this, kind = job.kind, progress] { emit progressed(kind, progress); });
    };
    try {
        return job.work(engine, {stop, report});
    } catch (const std::exception&) {
        return [onFailure = job.onFailure, thrown = std::current_exception()] {
            try {
                std::rethrow_exception(thrown);
            } catch (const std::exception& error) {
                onFailure(error);
            }
        };
    }
}

void JobQueue::deliver(Kind kind, std::uint64_t number, Completion completion) {
    postTo(this, [this, kind, number, completion = std::move(completion)] {
        const auto awaited = m_awaited.find(kind);
        if (awaited != m_awaited.end() && awaited->second.number == number) {
            completion();
        }
    });
}

} // namespace lanescope
