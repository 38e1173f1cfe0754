#pragma once

#include <QApplication>
#include <QTimer>

#include <algorithm>
#include <ctime>
#include <utility>
#include <vector>

namespace lanescope {

/// Milliseconds on the wall, and those for which the calling thread had a core.
struct Elapsed {
    double wall = 0;
    double cpu = 0;

    static Elapsed now() {
        const auto read = [](clockid_t clock) {
            timespec time{};
            clock_gettime(clock, &time);
            return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
        };
        return {read(CLOCK_MONOTONIC), read(CLOCK_THREAD_CPUTIME_ID)};
    }
    Elapsed operator-(Elapsed other) const { return {wall - other.wall, cpu - other.cpu}; }
    Elapsed operator+(Elapsed other) const { return {wall + other.wall, cpu + other.cpu}; }
};

/// Times the interface thread. A frame is all that the thread handles after one repaint of the window, up to the end
/// of the next. A stall is the time between two beats of a timer that is due every 2 ms.
class TimedApplication : public QApplication {
public:
    TimedApplication(int& argc, char** argv) : QApplication(argc, argv) {
        m_heart.setTimerType(Qt::PreciseTimer);
        connect(&m_heart, &QTimer::timeout, this, [this] {
            const Elapsed now = Elapsed::now();
            const Elapsed gap = now - std::exchange(m_lastBeat, now);
            m_stall = {std::max(m_stall.wall, gap.wall), std::max(m_stall.cpu, gap.cpu)};
        });
        m_heart.start(2);
    }

    void watch(const QObject* window) { m_window = window; }
    [[nodiscard]] std::size_t frameCount() const { return m_frames.size(); }

    std::vector<Elapsed> takeFrames() {
        m_work = {};
        return std::exchange(m_frames, {});
    }

    Elapsed takeLongestStall() {
        m_lastBeat = Elapsed::now();
        return std::exchange(m_stall, {});
    }

    bool notify(QObject* receiver, QEvent* event) override {
        if (receiver == &m_heart || !isInterfaceThread(receiver)) {
            return QApplication::notify(receiver, event);
        }
        m_painted |= receiver == m_window && event->type() == QEvent::UpdateRequest;
        if (std::exchange(m_handling, true)) {
            return QApplication::notify(receiver, event);
        }
        const Elapsed start = Elapsed::now();
        const bool handled = QApplication::notify(receiver, event);
        m_handling = false;
        m_work = m_work + (Elapsed::now() - start);
        if (std::exchange(m_painted, false)) {
            m_frames.push_back(std::exchange(m_work, {}));
        }
        return handled;
    }

private:
    [[nodiscard]] bool isInterfaceThread(const QObject* receiver) const { return receiver->thread() == thread(); }

    const QObject* m_window = nullptr;
    bool m_handling = false;
    bool m_painted = false;
    Elapsed m_work;
    std::vector<Elapsed> m_frames;
    Elapsed m_lastBeat = Elapsed::now();
    Elapsed m_stall;
    QTimer m_heart;
};

} // namespace lanescope
