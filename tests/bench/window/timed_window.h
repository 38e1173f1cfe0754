#pragma once

#include "tests/bench/window/timed_application.h"
#include "ui/window/main_window.h"

namespace lanescope {

constexpr QSize benchWindowSize(1920, 1080);

/// Runs the event loop, and calls `tick` at an interval until it gives false.
void repeatWhile(int milliseconds, const std::function<bool()>& tick);

/// The real window, shown and idle, with its frames timed.
class TimedWindow {
public:
    TimedWindow(TimedApplication& application, const std::string& target);

    [[nodiscard]] TimedApplication& application() const { return m_application; }
    [[nodiscard]] MainWindow& window() { return m_window; }
    [[nodiscard]] Session& session() { return m_window.session(); }
    [[nodiscard]] Cursor& cursor() { return session().cursor; }

    /// Until the run and its timing have ended. Throws if nothing ran.
    void awaitIdle();

private:
    TimedApplication& m_application;
    MainWindow m_window;
};

/// How smoothly a lesson plays, scrubs and zooms, and how soon it is redrawn.
void benchFrames(TimedApplication& application, const std::string& target);
/// The first part of that alone, on the target's own input. It may be a recording.
void benchOwnFrames(TimedApplication& application, const std::string& target);
/// How long each thing that a user can do takes, on an input of this size.
void benchActions(TimedApplication& application, const std::string& target, std::size_t size);

} // namespace lanescope
