// Drives the real window and prints how quickly it answers. docs/window-speed.md gives the method.
#include "tests/bench/memory_watch.h"
#include "tests/bench/timed_application.h"
#include "tests/support/scratch_folder.h"
#include "ui/diagram/diagram_view.h"
#include "ui/window/main_window.h"

#include <QScreen>
#include <QTest>
#include <fmt/format.h>

#include <cmath>

namespace lanescope {
namespace {

constexpr QSize benchWindowSize(1920, 1080);
constexpr std::size_t largeInput = std::size_t{1} << 24;
constexpr int inputsPerActivity = 400;
constexpr int latencyRepeats = 5;

double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.at(static_cast<std::size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1);
}

Elapsed percentile(const std::vector<Elapsed>& times, double share) {
    std::vector<double> wall;
    std::vector<double> cpu;
    for (const Elapsed time : times) {
        wall.push_back(time.wall);
        cpu.push_back(time.cpu);
    }
    return {percentile(wall, share), percentile(cpu, share)};
}

void printRow(const std::string& what, Elapsed time, const std::string& remark = {}) {
    fmt::print("{:<46}{:>9.1f}{:>9.1f}  {}\n", what, time.wall, time.cpu, remark);
    std::fflush(stdout);
}

/// Runs the event loop, and calls `tick` at an interval until it gives false.
void repeatWhile(int milliseconds, const std::function<bool()>& tick) {
    QEventLoop loop;
    QTimer timer;
    timer.setTimerType(Qt::PreciseTimer);
    QObject::connect(&timer, &QTimer::timeout, &loop, [&] {
        if (!tick())
            loop.quit();
    });
    timer.start(milliseconds);
    loop.exec();
}

class WindowBench {
public:
    WindowBench(TimedApplication& application, const std::string& target)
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
    }

    void run() {
        fmt::print("{} on {}\n\n{:<46}{:>9}{:>9}\n", session().experiment().value().title,
                   session().device().value().name, "milliseconds", "wall", "thread");
        measureRedraws();
        load(64);
        const std::vector<Elapsed> small = measureFrames("64");
        load(largeInput);
        printStall("loading 2^24");
        const std::vector<Elapsed> large = measureFrames("2^24");
        const Elapsed least = percentile(small, 0.99);
        const Elapsed most = percentile(large, 0.99);
        printRow("All frames at 64, 99th percentile", least);
        printRow("All frames at 2^24, 99th percentile", most,
                 fmt::format("{:.2f} and {:.2f} times as long", most.wall / least.wall, most.cpu / least.cpu));
        printStall("playing, scrubbing and zooming");
        measureUntracedGroup();
        printStall("tracing other groups");
    }

private:
    Session& session() { return m_window.session(); }
    Cursor& cursor() { return m_window.sharedCursor(); }

    void awaitIdle() {
        repeatWhile(5,
                    [this] { return session().task() != Session::Task::None || session().isScanning() || m_timing; });
        if (!cursor().hasPasses())
            throw Error("Nothing ran. " + session().failure().value_or(RunFailure()).message);
    }

    /// From a request to the end of the first frame that shows its outcome.
    Elapsed latencyOf(const std::function<void()>& request) {
        const Elapsed start = Elapsed::now();
        request();
        std::optional<std::size_t> framesBefore;
        const auto arrival =
            QObject::connect(&cursor(), &Cursor::recordingChanged, [&] { framesBefore = m_application.frameCount(); });
        const auto refusal = QObject::connect(&session(), &Session::problemArose,
                                              [](const QString& message) { qFatal("%s", qPrintable(message)); });
        repeatWhile(1, [&] { return !framesBefore || m_application.frameCount() == *framesBefore; });
        const Elapsed latency = Elapsed::now() - start;
        QObject::disconnect(arrival);
        QObject::disconnect(refusal);
        awaitIdle();
        return latency;
    }

    Elapsed medianLatencyOf(const std::function<void(int)>& request) {
        std::vector<Elapsed> latencies;
        for (int repeat = 1; repeat <= latencyRepeats; ++repeat)
            latencies.push_back(latencyOf([&] { request(repeat); }));
        return percentile(latencies, 0.5);
    }

    Elapsed load(std::size_t size) {
        return latencyOf([&] { session().setInput(GeneratedInput{.size = size}); });
    }

    void printStall(const std::string& during) {
        printRow("Longest stall: " + during, m_application.takeLongestStall());
    }

    void measureRedraws() {
        for (const std::size_t size : {100'000, 4096, 64}) {
            load(size);
            printRow(fmt::format("Redraw after a new input of {}", size), medianLatencyOf([&](int seed) {
                         session().setInput(GeneratedInput{.size = size, .seed = 1U + seed});
                     }));
        }
        const Elapsed edited = medianLatencyOf([&](int) {
            Experiment experiment = session().experiment().value();
            editKernel(experiment.sources);
            session().revise(experiment);
        });
        printStall("new inputs and edits");
        const double unmodified = unmodifiedBuildTime();
        m_application.takeLongestStall();
        printRow("Redraw after an edited kernel", edited,
                 fmt::format("the driver builds and launches it unmodified in {:.1f}", unmodified));
    }

    /// A statement that no run has had before defeats every cache, the driver's too.
    void editKernel(std::vector<SourceFile>& files) {
        const ProgramMap& program = *cursor().recording()->program;
        const std::string& name = program.files[program.kernels.front().location.file].name;
        std::string& text = std::ranges::find(files, name, &SourceFile::name)->text;
        text.insert(text.rfind('}'), fmt::format("{{ long edit = {:.0f}; }}", 1e3 * Elapsed::now().wall));
    }

    double unmodifiedBuildTime() {
        Engine engine;
        Recording recording = *cursor().recording();
        std::vector<double> times;
        for (int repeat = 0; repeat < latencyRepeats; ++repeat) {
            editKernel(recording.plan.source.files);
            // Reading the source is Lanescope's own work, and is cached by this.
            engine.inspect(recording.plan.source, recording.device);
            const Elapsed start = Elapsed::now();
            engine.runUnmodified(recording);
            times.push_back((Elapsed::now() - start).wall);
        }
        return percentile(times, 0.5);
    }

    /// Gives input to the window 60 times a second.
    void drive(const std::string& activity, std::vector<Elapsed>& all, const std::function<void(int)>& input) {
        m_application.takeFrames();
        int count = 0;
        repeatWhile(16, [&] {
            input(count);
            return ++count < inputsPerActivity;
        });
        const std::vector<Elapsed> frames = m_application.takeFrames();
        const Elapsed median = percentile(frames, 0.5);
        printRow(activity + ", 99th percentile", percentile(frames, 0.99),
                 fmt::format("{} frames, median {:.1f} and {:.1f}", frames.size(), median.wall, median.cpu));
        all.insert(all.end(), frames.begin(), frames.end());
    }

    std::vector<Elapsed> measureFrames(const std::string& size) {
        std::vector<Elapsed> frames;
        QWindow* screen = m_window.windowHandle();
        auto* diagram = m_window.findChild<DiagramView*>();
        diagram->resetZoom();
        cursor().setPosition({});
        QTest::keyClick(screen, Qt::Key_Space);
        drive("Playing at " + size, frames, [](int) {});

        const auto* scrubber = m_window.findChild<QWidget*>("scrubber");
        const auto along = [&](int count) {
            const int x = std::abs((count + 50) % 100 - 50) * (scrubber->width() - 1) / 50;
            return scrubber->mapTo(&m_window, QPoint(x, scrubber->height() - 6));
        };
        QTest::mousePress(screen, Qt::LeftButton, {}, along(1));
        drive("Scrubbing at " + size, frames, [&](int count) { QTest::mouseMove(screen, along(count)); });
        QTest::mouseRelease(screen, Qt::LeftButton, {}, along(0));

        cursor().setPosition(cursor().timeline().move({}, Stride::Barrier, Direction::Forward));
        drive("Zooming at " + size, frames, [&](int count) {
            // In to the values, out to the overview, and back.
            const int phase = count % 100;
            const QPointF place(diagram->width() / 5.0, diagram->height() / 2.0);
            QWheelEvent wheel(place, diagram->mapToGlobal(place), {}, {0, phase < 20 || phase >= 70 ? 120 : -120}, {},
                              Qt::ControlModifier, Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(diagram, &wheel);
        });
        awaitIdle();
        return frames;
    }

    void measureUntracedGroup() {
        m_window.findChild<DiagramView*>()->resetZoom();
        const std::size_t groups = cursor().recording()->plan.passes.front().range.groupCount();
        const Elapsed latency = medianLatencyOf(
            [&](int repeat) { session().traceGroups({}, GroupIndex(groups * repeat / (latencyRepeats + 1))); });
        printRow(
            "Going to an untraced group at 2^24", latency,
            fmt::format("one untraced pass takes {:.1f}", session().timings().value().passes.front().median / 1e3));
    }

    TimedApplication& m_application;
    MainWindow m_window;
    bool m_timing = false;
};

} // namespace
} // namespace lanescope

int main(int argc, char** argv) try {
    using namespace lanescope;
    const ScratchFolder home;
    qputenv("XDG_CONFIG_HOME", (home.path() / "config").c_str());
    qputenv("XDG_DATA_HOME", (home.path() / "data").c_str());
    const MemoryWatch memory;
    TimedApplication application(argc, argv);
    prepareApplication();
    if (const QSize screen = QApplication::primaryScreen()->size(); screen.expandedTo(benchWindowSize) != screen)
        throw Error("The screen must have at least 1920 by 1080 pixels.");
    WindowBench(application, argc > 1 ? argv[1] : "reduce/sequential").run();
    fmt::print("\nPeak memory of all processes: {}\n", formatBytes(memory.peakBytes()));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
