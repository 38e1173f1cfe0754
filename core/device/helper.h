#pragma once

#include "core/device/messages.h"
#include "core/device/process/child_process.h"

#include <chrono>
#include <memory>

namespace lanescope {

/// A helper program crashed, was killed, or hung.
class HelperLost : public DeviceError {
public:
    HelperLost(const std::string& message, bool mayBeOptimizer)
        : DeviceError(message), m_mayBeOptimizer(mayBeOptimizer) {}

    /// It crashed or hung over an optimised build, so an unoptimised one is worth a try.
    [[nodiscard]] bool mayBeOptimizer() const { return m_mayBeOptimizer; }

private:
    bool m_mayBeOptimizer;
};

/// Asks a helper program for things, one at a time, and starts it again whenever it has died.
class Helper {
public:
    /// `subject` starts the sentences that report its loss: "The driver libpocl.so".
    Helper(std::string subject, std::filesystem::path program, std::vector<std::string> arguments);

    /// Lets the program get ready, without waiting for it.
    void start();
    void kill() { m_process.reset(); }

    /// Throws what the helper threw, HelperLost or Cancelled.
    template <class Question>
    typename Question::Answer ask(Question question, const Supervision& supervision) {
        return std::get<typename Question::Answer>(exchange(Request(std::move(question)), supervision));
    }

private:
    using Clock = std::chrono::steady_clock;

    Reply exchange(const Request& request, const Supervision& supervision);
    Reply converse(const Request& request, const Supervision& supervision);
    Reply nextReply(const std::stop_token& stop);
    void finishWithdrawal(const std::stop_token& stop);
    void expect(Activity activity);
    void requirePatience();
    [[noreturn]] void reportDeath();

    std::string m_subject;
    std::filesystem::path m_program;
    std::vector<std::string> m_arguments;
    std::unique_ptr<ChildProcess> m_process;
    Activity m_activity;
    Clock::duration m_patience{};
    Clock::time_point m_lastLook;
    /// It has yet to send its last reply to a request that was cancelled.
    bool m_withdrawing = false;
};

} // namespace lanescope
