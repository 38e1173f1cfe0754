#include "core/device/helper_process.h"

#include "core/device/codec.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstring>

namespace lanescope {
namespace {

bool isCrash(const Death& death) {
    return death.signal != SIGKILL && death.signal != SIGTERM && death.signal != SIGINT && death.signal != SIGHUP;
}

std::string describeDeath(const Death& death) {
    if (death.signal == 0) {
        return fmt::format("gave up with status {}", death.exitStatus);
    }
    if (isCrash(death)) {
        return fmt::format("crashed ({})", sigdescr_np(death.signal));
    }
    return death.signal == SIGKILL ? "was killed, perhaps for lack of memory," : "was stopped from outside";
}

} // namespace

HelperProcess::HelperProcess(std::string subject, std::filesystem::path program, std::vector<std::string> arguments)
    : m_subject(std::move(subject)), m_program(std::move(program)), m_arguments(std::move(arguments)) {}

void HelperProcess::start() {
    if (!m_process || !m_process->isAlive()) {
        m_process = std::make_unique<ChildProcess>(m_program, m_arguments);
        m_withdrawing = false;
    }
}

Reply HelperProcess::exchange(const Request& request, const Supervision& supervision) {
    throwIfStopped(supervision.stop);
    finishWithdrawal(supervision.stop);
    start();
    Reply reply;
    try {
        reply = converse(request, supervision);
    } catch (const ChannelClosed&) {
        if (supervision.retries == 0) {
            reportDeath();
        }
        m_process.reset();
        return exchange(request, {supervision.stop, supervision.report, supervision.retries - 1});
    } catch (...) {
        // Unless it was told to withdraw, there is no knowing what it will send next.
        if (!m_withdrawing) {
            m_process.reset();
        }
        throw;
    }
    if (const auto* failure = std::get_if<Failure>(&reply)) {
        if (failure->kind == Failure::Kind::BrokenDriver) {
            m_process.reset();
        }
        rethrowFailure(*failure);
    }
    return reply;
}

Reply HelperProcess::converse(const Request& request, const Supervision& supervision) {
    m_process->forgetOutput();
    expect({.doing = "starting"});
    const auto watchdog = [this] { requirePatience(); };
    m_process->channel().send(encode(request), watchdog);
    try {
        for (;;) {
            Reply reply = nextReply(supervision.stop);
            const auto* activity = std::get_if<Activity>(&reply);
            if (activity == nullptr) {
                return reply;
            }
            expect(*activity);
            if (supervision.report) {
                supervision.report(activity->progress);
            }
        }
    } catch (const Cancelled&) {
        // The caller goes free at once. The helper winds down, or ends itself if it cannot.
        m_process->channel().send(encode(Request(Withdraw{})), watchdog);
        m_patience = 2 * withdrawalGrace;
        m_withdrawing = true;
        throw;
    }
}

Reply HelperProcess::nextReply(const std::stop_token& stop) {
    throwIfStopped(stop);
    m_process->channel().awaitPacket([&] {
        throwIfStopped(stop);
        requirePatience();
    });
    return decodeReply(m_process->channel().receive([this] { requirePatience(); }));
}

void HelperProcess::finishWithdrawal(const std::stop_token& stop) {
    try {
        while (m_process && m_withdrawing) {
            m_withdrawing = std::holds_alternative<Activity>(nextReply(stop));
        }
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception&) {
        m_withdrawing = false;
        m_process.reset();
    }
}

void HelperProcess::expect(Activity activity) {
    m_activity = std::move(activity);
    m_patience = std::chrono::seconds(m_activity.patienceSeconds);
    m_lastLook = Clock::now();
}

void HelperProcess::requirePatience() {
    // After a long gap between looks, everything was suspended, as by Ctrl+Z, and the helper is not to blame.
    constexpr std::chrono::milliseconds longestGap{200};
    const Clock::time_point now = Clock::now();
    m_patience -= std::min<Clock::duration>(now - std::exchange(m_lastLook, now), longestGap);
    if (m_patience.count() < 0) {
        throw HelperLost(fmt::format("{} was stopped after {} seconds without progress while {}.{}{}", m_subject,
                                     m_activity.patienceSeconds, m_activity.doing, m_activity.hint.empty() ? "" : " ",
                                     m_activity.hint),
                         m_activity.optimized);
    }
}

void HelperProcess::reportDeath() {
    const Death death = m_process->awaitDeath();
    m_process.reset();
    std::string message = fmt::format("{} {} while {}.", m_subject, describeDeath(death), m_activity.doing);
    if (isCrash(death) && !m_activity.hint.empty()) {
        message += " " + m_activity.hint;
    }
    if (isCrash(death) && !death.lastWords.empty()) {
        message += fmt::format(" Its last message was: {}", death.lastWords);
    }
    throw HelperLost(message, isCrash(death) && m_activity.optimized);
}

} // namespace lanescope
