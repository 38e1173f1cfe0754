#include "tests/bench/window/timed_window.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QTest>
#include <fmt/format.h>

#include <cmath>

namespace lanescope {
namespace {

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

class FrameBench : TimedWindow {
public:
    using TimedWindow::TimedWindow;

    void run() {
        fmt::print("{} on {}\n\n{:<46}{:>9}{:>9}\n", session().choices.experiment().value().title,
                   session().devices.current().value().name, "milliseconds", "wall", "thread");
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

    void runAsItIs() {
        printStall("opening");
        printRow("All frames, 99th percentile", percentile(measureFrames("its own size"), 0.99));
        printStall("playing, scrubbing and zooming");
    }

private:
    /// From a request to the end of the first frame that shows its outcome.
    Elapsed latencyOf(const std::function<void()>& request) {
        const Elapsed start = Elapsed::now();
        request();
        std::optional<std::size_t> framesBefore;
        const auto arrival =
            QObject::connect(&cursor(), &Cursor::recordingChanged, [&] { framesBefore = application().frameCount(); });
        repeatWhile(1, [&] { return !framesBefore || application().frameCount() == *framesBefore; });
        const Elapsed latency = Elapsed::now() - start;
        QObject::disconnect(arrival);
        awaitIdle();
        return latency;
    }

    Elapsed medianLatencyOf(const std::function<void(int)>& request) {
        std::vector<Elapsed> latencies;
        for (int repeat = 1; repeat <= latencyRepeats; ++repeat) {
            latencies.push_back(latencyOf([&] { request(repeat); }));
        }
        return percentile(latencies, 0.5);
    }

    Elapsed load(std::size_t size) {
        return latencyOf([&] { session().choices.setInput(GeneratedInput{.size = size}); });
    }

    void printStall(const std::string& during) {
        printRow("Longest stall: " + during, application().takeLongestStall());
    }

    void measureRedraws() {
        for (const std::size_t size : {100'000, 4096, 64}) {
            load(size);
            printRow(fmt::format("Redraw after a new input of {}", size), medianLatencyOf([&](int seed) {
                         session().choices.setInput(GeneratedInput{.size = size, .seed = 1U + seed});
                     }));
        }
        const Elapsed edited = medianLatencyOf([&](int) {
            Experiment experiment = session().choices.experiment().value();
            editKernel(experiment.sources);
            session().choices.revise(experiment);
        });
        printStall("new inputs and edits");
        const double unmodified = unmodifiedBuildTime();
        application().takeLongestStall();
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
        application().takeFrames();
        int count = 0;
        repeatWhile(16, [&] {
            input(count);
            return ++count < inputsPerActivity;
        });
        const std::vector<Elapsed> frames = application().takeFrames();
        const Elapsed median = percentile(frames, 0.5);
        printRow(activity + ", 99th percentile", percentile(frames, 0.99),
                 fmt::format("{} frames, median {:.1f} and {:.1f}", frames.size(), median.wall, median.cpu));
        all.insert(all.end(), frames.begin(), frames.end());
    }

    std::vector<Elapsed> measureFrames(const std::string& size) {
        std::vector<Elapsed> frames;
        QWindow* screen = window().windowHandle();
        auto* diagram = window().findChild<DiagramView*>();
        diagram->resetZoom();
        cursor().setPosition({});
        QTest::keyClick(screen, Qt::Key_Space);
        drive("Playing at " + size, frames, [](int) {});

        const auto* scrubber = window().findChild<QWidget*>("scrubber");
        const auto along = [&](int count) {
            const int x = std::abs((count + 50) % 100 - 50) * (scrubber->width() - 1) / 50;
            return scrubber->mapTo(&window(), QPoint(x, scrubber->height() - 6));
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
        window().findChild<DiagramView*>()->resetZoom();
        const std::size_t groups = cursor().recording()->plan.passes.front().range.groupCount();
        const Elapsed latency = medianLatencyOf(
            [&](int repeat) { session().runs.traceGroups({}, GroupIndex(groups * repeat / (latencyRepeats + 1))); });
        printRow("Going to an untraced group at 2^24", latency,
                 fmt::format("one untraced pass takes {:.1f}",
                             session().timing.timings().value().passes.front().median / 1e3));
    }
};

} // namespace

void benchFrames(TimedApplication& application, const std::string& target) {
    FrameBench(application, target).run();
}

void benchOwnFrames(TimedApplication& application, const std::string& target) {
    FrameBench(application, target).runAsItIs();
}

} // namespace lanescope
