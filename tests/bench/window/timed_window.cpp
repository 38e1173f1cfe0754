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
    m_window.setFixedSize(benchWindowSize);
    m_window.show();
    m_window.activateWindow();
    awaitIdle();
    application.takeLongestStall();
    QObject::connect(&session().messages, &Messages::reported,
                     [](const QString& message) { qFatal("%s", qPrintable(message)); });
}

void TimedWindow::awaitIdle() {
    repeatWhile(5, [this] {
        return !session().runs.isIdle() || session().devices.isScanning() || session().timing.isAwaited();
    });
    if (!cursor().hasPasses()) {
        throw Error("Nothing ran. " + session().runs.failure().value_or(RunFailure()).message);
    }
}

} // namespace lanescope
