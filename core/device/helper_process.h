#pragma once

#include "core/device/helper.h"
#include "core/device/process/child_process.h"

#include <chrono>
#include <memory>

namespace lanescope {

/// A helper program on this computer, which is started again whenever it has died.
class HelperProcess final : public Helper {
public:
    /// `subject` starts the sentences that report its loss: "The driver libpocl.so".
    HelperProcess(std::string subject, std::filesystem::path program, std::vector<std::string> arguments);

    /// Lets the program get ready, without waiting for it.
    void start();
    Reply exchange(const Request& request, const Supervision& supervision) override;
    void kill() override { m_process.reset(); }

private:
    using Clock = std::chrono::steady_clock;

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
