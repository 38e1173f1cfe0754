#pragma once

#include "core/engine/remote/login.h"
#include "core/engine/remote/mail.h"

namespace lanescope::remote {

/// One login to another computer, from when `ssh` starts until it ends. Any thread may use it.
class Link {
public:
    using Answer = decltype(Report::content);

    explicit Link(Host host);
    ~Link() { hangUp(); }
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    /// Numbers the order, and gives the report that ends it. Throws what a Failure stands for, LinkError or Cancelled.
    Answer ask(Order order, const Supervision& supervision);
    /// For an order that has no answer.
    void tell(Order order) { m_outbox.post(std::move(order)); }

    /// It does not wait. What is being asked ends with a LinkError.
    void hangUp();
    /// Hangs up on a computer that talks nonsense, and throws the LinkError that says so.
    [[noreturn]] void reject(const FileFault& fault);
    /// It has ended. A login that has only just failed is not tried again, lest the server take that for an attack.
    [[nodiscard]] bool isWorthReplacing();

private:
    void live();
    void converse();
    void enter(Stage stage);
    /// The first reason stands.
    void end(const std::string& reason);
    Answer awaitReport(std::uint64_t number, const std::stop_token& stop);
    /// What to show while the link is being made.
    [[nodiscard]] Progress progressOfLogin() const;

    Host m_host;
    Descriptor m_socket;
    Descriptor m_farEnd;
    Outbox<Order> m_outbox;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    Stage m_stage = Stage::LoggingIn;
    std::optional<std::string> m_whyEnded;
    std::chrono::steady_clock::time_point m_endedAt;
    std::uint64_t m_lastNumber = 0;
    /// The latest that has not been taken, for each order that is still awaited.
    std::map<std::uint64_t, std::optional<Answer>> m_reports;
    /// Last, so that it ends before the members it uses.
    std::jthread m_thread;
};

} // namespace lanescope::remote
