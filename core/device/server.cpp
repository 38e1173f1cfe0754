#include "core/device/server.h"

#include "core/device/codec.h"
#include "core/device/process/child_process.h"

#include <atomic>
#include <condition_variable>
#include <fcntl.h>
#include <mutex>
#include <pthread.h>
#include <sys/resource.h>
#include <thread>

namespace lanescope {
namespace {

constexpr std::chrono::milliseconds announcementInterval{50};

/// Listens on one thread and works on another, so that a stuck driver cannot make it deaf.
class Server {
public:
    using Answer = std::function<Reply(Request&, const Announce&)>;

    [[noreturn]] void listen() {
        try {
            for (;;) {
                Request request = decodeRequest(m_channel.receive());
                if (std::holds_alternative<Withdraw>(request)) {
                    withdraw();
                } else {
                    accept(std::move(request));
                }
            }
        } catch (const ChannelClosed&) {
            std::_Exit(EXIT_SUCCESS);
        }
    }

    [[noreturn]] void work(const Answer& answer) {
        try {
            for (;;) {
                const Packet reply = replyTo(awaitRequest(), answer);
                finish();
                m_channel.send(reply);
            }
        } catch (const ChannelClosed&) {
            std::_Exit(EXIT_SUCCESS);
        }
    }

private:
    void accept(Request request) {
        const std::scoped_lock lock(m_mutex);
        m_waiting = std::move(request);
        m_busy = true;
        m_withdrawn = false;
        m_changed.notify_all();
    }

    void withdraw() {
        std::unique_lock lock(m_mutex);
        m_withdrawn = true;
        if (!m_changed.wait_for(lock, withdrawalGrace, [this] { return !m_busy; })) {
            std::_Exit(EXIT_SUCCESS);
        }
    }

    Request awaitRequest() {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_waiting.has_value(); });
        return *std::exchange(m_waiting, std::nullopt);
    }

    void finish() {
        const std::scoped_lock lock(m_mutex);
        m_busy = false;
        m_changed.notify_all();
    }

    Packet replyTo(Request request, const Answer& answer) {
        try {
            m_announcedAt = {};
            return encode(answer(request, [this](const Activity& activity) { announce(activity); }));
        } catch (const std::exception&) {
            return encode(Reply(failureInFlight()));
        }
    }

    void announce(const Activity& activity) {
        if (m_withdrawn) {
            throw Cancelled();
        }
        const auto now = std::chrono::steady_clock::now();
        const bool isNews = activity.doing != m_announced.doing || activity.optimized != m_announced.optimized;
        if (isNews || now - m_announcedAt > announcementInterval) {
            m_channel.send(encode(Reply(activity)));
            m_announced = activity;
            m_announcedAt = now;
        }
    }

    Channel m_channel{Descriptor(channelDescriptor)};
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::optional<Request> m_waiting;
    bool m_busy = false;
    std::atomic<bool> m_withdrawn = false;
    Activity m_announced;
    std::chrono::steady_clock::time_point m_announcedAt;
};

void setDefaultStackSize(std::size_t bytes) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, bytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}

} // namespace

void serve(std::size_t stackBytes, const std::function<Reply(Request&, const Announce&)>& answer) {
    // A linker that a driver starts must not hold the channel open.
    if (::fcntl(channelDescriptor, F_SETFD, FD_CLOEXEC) < 0) {
        std::fputs("Lanescope starts this program itself. Run `lanescope` instead.\n", stderr);
        std::_Exit(EXIT_FAILURE);
    }
    // Crashes are expected here and reported by the parent, which would have to wait for a core file.
    const rlimit noCore{};
    ::setrlimit(RLIMIT_CORE, &noCore);
    setDefaultStackSize(stackBytes);

    Server server;
    const std::thread working([&] { server.work(answer); });
    server.listen();
}

} // namespace lanescope
