#include "core/engine/remote/remote_workers.h"

#include "core/device/codec.h"
#include "core/device/process/shared_array.h"
#include "core/engine/remote/link.h"
#include "core/engine/remote/reply_validation.h"
#include "core/recording/file/validation.h"

#include <atomic>

namespace lanescope::remote {

/// An engine's share of the link to one computer.
class Session {
public:
    explicit Session(std::string host) : m_host(std::move(host)) {}
    ~Session() { tell(EndSession{}); }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    template <class Answer, class Question, class Validation>
    Answer ask(Question question, const Supervision& supervision, const Validation& validate) {
        const std::shared_ptr<Link> link = Connection::linkTo(m_host);
        m_link = link;
        Link::Answer answer = link->ask({.session = m_number, .content = std::move(question)}, supervision);
        try {
            requireConsistent(std::holds_alternative<Answer>(answer), "its kind");
            validate(std::get<Answer>(answer));
        } catch (const FileFault& fault) {
            link->reject(fault);
        }
        return std::get<Answer>(std::move(answer));
    }

    /// It is for the workers of the latest link, so it makes no new one.
    void tell(decltype(Order::content) content) const {
        if (const std::shared_ptr<Link> link = m_link.lock()) {
            link->tell({.session = m_number, .content = std::move(content)});
        }
    }

private:
    inline static std::atomic<std::uint64_t> sessionsBegun = 0;

    std::string m_host;
    std::uint64_t m_number = ++sessionsBegun;
    std::weak_ptr<Link> m_link;
};

class DistantWorker final : public Helper {
public:
    DistantWorker(Session& session, const DeviceInfo& device)
        : m_session(session), m_device{device.driver, device.position, device.name} {}

    Reply exchange(const Request& request, const Supervision& supervision) override {
        Ask question{.device = m_device, .request = request, .retries = supervision.retries};
        if (Workload* workload = workloadIn(question.request)) {
            const std::string program = encode(Reply(std::exchange(workload->program, {}))).bytes;
            question.program = shareableCopy(ScalarType::UChar, std::as_bytes(std::span(program)));
        }
        return m_session.ask<Reply>(std::move(question), supervision,
                                    [&](const Reply& reply) { validateReply(request, reply); });
    }

    void kill() override { m_session.tell(KillWorker{m_device}); }

private:
    Session& m_session;
    DeviceName m_device;
};

struct Workers::State {
    std::map<std::string, Session> sessions;
    /// By host, driver, position and name.
    std::map<std::tuple<std::string, std::string, std::uint32_t, std::string>, DistantWorker> workers;

    Session& sessionWith(const std::string& host) { return sessions.try_emplace(host, host).first->second; }
};

Workers::Workers() : m_state(std::make_unique<State>()) {}

Workers::~Workers() = default;

DeviceScan Workers::scan(const std::string& host, const Supervision& supervision) {
    auto found = m_state->sessionWith(host).ask<DeviceScan>(Scan{}, supervision, validateScan);
    for (DeviceInfo& device : found.devices) {
        device.host = host;
    }
    for (std::string& problem : found.problems) {
        problem.insert(0, "On " + host + ": ");
    }
    return found;
}

Helper& Workers::workerFor(const DeviceInfo& device) {
    const std::tuple key(device.host, device.driver, device.position, device.name);
    return m_state->workers.try_emplace(key, m_state->sessionWith(device.host), device).first->second;
}

} // namespace lanescope::remote
