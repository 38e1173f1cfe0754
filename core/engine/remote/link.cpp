#include "core/engine/remote/link.h"

#include "core/device/helper.h"
#include "core/device/process/output_capture.h"
#include "core/engine/remote/process_group.h"

#include <fmt/core.h>

#include <sys/socket.h>

namespace lanescope::remote {
namespace {

constexpr std::chrono::seconds patienceForLogin{60};
constexpr std::chrono::seconds patienceForSignsOfLife{15};
constexpr std::chrono::seconds pauseAfterFailedLogin{1};

std::string describeFault(const Host& host, const FileFault& fault) {
    return fmt::format("A reply from {} {}.", host.destination,
                       fault.what() == std::string_view(cutShort) ? "is cut short" : fault.what());
}

} // namespace

Link::Link(Host host) : m_host(std::move(host)) {
    std::array<int, 2> ends{};
    orThrow(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "start ssh");
    m_socket = Descriptor(ends[0]);
    m_farEnd = Descriptor(ends[1]);
    m_thread = std::jthread([this] {
        blockBrokenPipeSignal();
        try {
            live();
        } catch (const std::exception& error) {
            end(error.what());
        }
    });
}

void Link::live() {
    OutputCapture printed;
    const ProcessGroup ssh(sshCommandFor(m_host), {m_farEnd.get(), m_farEnd.get(), printed.file()});
    m_farEnd = Descriptor();
    try {
        converse();
    } catch (const ChannelClosed&) {
        // A link that was hung up needs no explaining.
        if (std::unique_lock lock(m_mutex); !m_whyEnded) {
            lock.unlock();
            const std::optional<int> status = ssh.awaitEnd(std::chrono::seconds(1));
            end(explainEnd(m_host, m_stage, status, printed.take()));
        }
    } catch (const Silence&) {
        end(fmt::format("The link to {} was lost. It has stopped answering.", m_host.destination));
    } catch (const FileFault& fault) {
        end(describeFault(m_host, fault));
    }
}

void Link::converse() {
    Stream stream(m_socket.get(), m_socket.get());
    // A launcher may wait in a queue for any time.
    const Stream patient = stream;
    stream.limitSilence(patienceForLogin);
    awaitGreeting(stream, m_host);
    if (!m_host.launcher.empty()) {
        stream.writeLine(m_host.launcher);
        enter(Stage::Launching);
        awaitGreeting(patient, m_host);
    }
    stream.writeLine({});
    stream.limitSilence(patienceForSignsOfLife);
    m_outbox.open(stream);
    enter(Stage::Connected);
    for (Inbox<Report> inbox(stream);;) {
        Report report = inbox.receive();
        const std::scoped_lock lock(m_mutex);
        if (const auto awaited = m_reports.find(report.number); awaited != m_reports.end()) {
            awaited->second = std::move(report.content);
            m_changed.notify_all();
        }
    }
}

void Link::enter(Stage stage) {
    const std::scoped_lock lock(m_mutex);
    m_stage = stage;
    for (auto& [number, report] : m_reports) {
        report = progressOfLogin();
    }
    m_changed.notify_all();
}

Progress Link::progressOfLogin() const {
    return {m_stage == Stage::Launching ? fmt::format("Waiting for `{}` on {}", m_host.launcher, m_host.destination)
                                        : "Connecting to " + m_host.destination};
}

void Link::end(const std::string& reason) {
    const std::scoped_lock lock(m_mutex);
    if (!m_whyEnded) {
        m_whyEnded = reason;
        m_endedAt = std::chrono::steady_clock::now();
        ::shutdown(m_socket.get(), SHUT_RDWR);
        m_changed.notify_all();
    }
}

void Link::hangUp() {
    end(fmt::format("The connection to {} was closed.", m_host.destination));
}

void Link::reject(const FileFault& fault) {
    end(describeFault(m_host, fault));
    throw LinkError(describeFault(m_host, fault));
}

bool Link::isWorthReplacing() {
    const std::scoped_lock lock(m_mutex);
    return m_whyEnded &&
           (m_stage == Stage::Connected || std::chrono::steady_clock::now() - m_endedAt > pauseAfterFailedLogin);
}

Link::Answer Link::ask(Order order, const Supervision& supervision) {
    throwIfStopped(supervision.stop);
    std::unique_lock lock(m_mutex);
    const std::uint64_t number = order.number = ++m_lastNumber;
    const std::uint64_t session = order.session;
    m_reports[number] = m_stage == Stage::Connected ? std::nullopt : std::optional<Answer>(progressOfLogin());
    lock.unlock();
    tell(std::move(order));
    try {
        for (;;) {
            Answer report = awaitReport(number, supervision.stop);
            if (const auto* failure = std::get_if<Failure>(&report)) {
                rethrowFailure(*failure);
            }
            if (!std::holds_alternative<Progress>(report)) {
                return report;
            }
            if (supervision.report) {
                supervision.report(std::get<Progress>(report));
            }
        }
    } catch (...) {
        // The caller goes free at once, and whatever else is reported on the order is dropped.
        tell({.session = session, .content = Withdraw{}});
        lock.lock();
        m_reports.erase(number);
        throw;
    }
}

Link::Answer Link::awaitReport(std::uint64_t number, const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    std::optional<Answer>& slot = m_reports.at(number);
    m_changed.wait(lock, stop, [&] { return slot || m_whyEnded; });
    throwIfStopped(stop);
    if (!slot) {
        throw LinkError(*m_whyEnded);
    }
    Answer report = *std::exchange(slot, std::nullopt);
    if (!std::holds_alternative<Progress>(report)) {
        m_reports.erase(number);
    }
    return report;
}

} // namespace lanescope::remote
