#include "core/base/paths.h"
#include "core/device/codec.h"
#include "core/engine/remote/login.h"
#include "core/engine/remote/mail.h"
#include "core/engine/remote/process_group.h"
#include "core/engine/worker_pool.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <poll.h>

namespace lanescope {
namespace remote {
namespace {

/// A laptop that is shut says no goodbye, and must not keep a GPU.
constexpr std::chrono::seconds patienceForClient{60};

/// The workers of one of the client's engines, and the thread that carries out its orders.
class ServedSession {
public:
    explicit ServedSession(Outbox<Report>& outbox) : m_outbox(outbox) {}
    ~ServedSession() { m_latestStop.request_stop(); }
    ServedSession(const ServedSession&) = delete;
    ServedSession& operator=(const ServedSession&) = delete;

    void take(Order order) {
        if (std::holds_alternative<KillWorker>(order.content)) {
            m_waiting.push({std::move(order), {}});
            return;
        }
        // An engine asks for one thing at a time, so only its latest order can be under way.
        m_latestStop.request_stop();
        if (!std::holds_alternative<Withdraw>(order.content)) {
            m_latestStop = std::stop_source();
            m_waiting.push({std::move(order), m_latestStop.get_token()});
        }
    }

private:
    struct Task {
        Order order;
        std::stop_token stop;
    };

    void work(const std::stop_token& ended) {
        while (!ended.stop_requested()) {
            if (std::optional<Task> task = m_waiting.pop(ended)) {
                carryOut(task->order, task->stop);
            }
        }
    }

    void carryOut(Order& order, const std::stop_token& stop) {
        Supervision supervision{stop, [&](const Progress& progress) { m_outbox.post({order.number, progress}); }};
        try {
            if (auto* question = std::get_if<Ask>(&order.content)) {
                supervision.retries = question->retries;
                m_outbox.post({order.number, answer(*question, supervision)});
            } else if (const auto* killing = std::get_if<KillWorker>(&order.content)) {
                workerFor(killing->device, supervision).kill();
            } else {
                m_outbox.post({order.number, m_workers.scan(supervision)});
            }
        } catch (const std::exception&) {
            m_outbox.post({order.number, failureInFlight()});
        }
    }

    Reply answer(Ask& question, const Supervision& supervision) {
        if (Workload* workload = workloadIn(question.request)) {
            const auto program = question.program.as<char>();
            workload->program = std::get<InstrumentedProgram>(decodeReply({{program.begin(), program.end()}, {}}));
        }
        return workerFor(question.device, supervision).exchange(question.request, supervision);
    }

    Helper& workerFor(const DeviceName& device, const Supervision& supervision) {
        return m_workers.workerFor({.driver = device.driver, .position = device.position, .name = device.name},
                                   supervision);
    }

    Outbox<Report>& m_outbox;
    WorkerPool m_workers;
    Queue<Task> m_waiting;
    std::stop_source m_latestStop;
    /// Last, so that it ends before the members it uses.
    std::jthread m_thread{[this](const std::stop_token& ended) { work(ended); }};
};

[[noreturn]] void carryOutOrders(const Stream& stream) {
    Outbox<Report> outbox;
    outbox.open(stream);
    std::map<std::uint64_t, ServedSession> sessions;
    try {
        for (Inbox<Order> inbox(stream);;) {
            Order order = inbox.receive();
            if (std::holds_alternative<EndSession>(order.content)) {
                sessions.erase(order.session);
            } else {
                ServedSession& session = sessions.try_emplace(order.session, outbox).first->second;
                session.take(std::move(order));
            }
        }
    } catch (const FileFault& fault) {
        fmt::print(stderr, "A request {}.\n", fault.what());
    } catch (const std::bad_alloc&) {
        std::fputs("There is not enough memory for this run.\n", stderr);
    } catch (const std::exception&) {
        // The client has gone.
    }
    sessions.clear();
    // The outbox may be stuck on a dead link.
    std::_Exit(EXIT_SUCCESS);
}

/// Stays to watch the link, since a job that waits in a queue would never notice that nobody wants it any more.
int runThrough(const std::string& launcher) {
    const char* shell = std::getenv("SHELL");
    const std::string program = boost::replace_all_copy(mainProgram().string(), "'", "'\\''");
    const ProcessGroup launched({shell != nullptr ? shell : "sh", "-c", launcher + " '" + program + "' --serve"},
                                {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO});
    constexpr int betweenLooksMs = 100;
    for (pollfd link{STDIN_FILENO, POLLRDHUP, 0}; ::poll(&link, 1, betweenLooksMs) <= 0;) {
        if (launched.awaitEnd({})) {
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}

} // namespace
} // namespace remote

void serveDevices() {
    remote::blockBrokenPipeSignal();
    remote::Stream stream(STDIN_FILENO, STDOUT_FILENO);
    stream.limitSilence(remote::patienceForClient);
    std::string launcher;
    try {
        remote::greet(stream);
        launcher = stream.readLine();
    } catch (const ChannelClosed&) {
        std::_Exit(EXIT_SUCCESS);
    } catch (const remote::Silence&) {
        std::_Exit(EXIT_SUCCESS);
    }
    if (launcher.empty()) {
        remote::carryOutOrders(stream);
    }
    std::_Exit(remote::runThrough(launcher));
}

} // namespace lanescope
