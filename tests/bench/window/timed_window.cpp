#include "tests/bench/window/timed_window.h"

namespace lanescope {

void repeatWhile(int milliseconds, const std::function<bool()>& tick) {
    QEventLoop loop;
    QTimer timer;
    timer.setTimerType(Qt::PreciseTimer);
    QObject::connect(&timer, &QTimer::timeout, &loop, [&] {
        if (!tick()) {
            loop.quit();
        }
    });
    timer.start(milliseconds);
    loop.exec();
}

TimedWindow::TimedWindow(TimedApplication& application, const std::string& target)
    : m_application(application), m_window({.target = target}) {
    application.watch(&m_window);
    QObject::connect(&session(), &Session::timingsAwaited, [this] { m_timing = true; });
    QObject::connect(&session(), &Session::timingsArrived, [this] { m_timing = false; });
    QObject::connect(&session(), &Session::timingsUnavailable, [this] { m_timing = false; });
    m_window.setFixedSize(benchWindowSize);
    m_window.show();
    m_window.activateWindow();
    awaitIdle();
    application.takeLongestStall();
    QObject::connect(&session(), &Session::problemArose,
                     [](const QString& message) { qFatal("%s", qPrintable(message)); });
}

void TimedWindow::awaitIdle() {
    repeatWhile(5, [this] { return session().task() != Session::Task::None || session().isScanning() || m_timing; });
    if (!cursor().hasPasses()) {
        throw Error("Nothing ran. " + session().failure().value_or(RunFailure()).message);
    }
}

} // namespace lanescope
