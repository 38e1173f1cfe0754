// Drives the real window and prints how quickly it answers. docs/performance.md gives the method.
// Usage: window_bench [LESSON [SIZE...]]
//        window_bench --frames TARGET
#include "tests/bench/window/memory_watch.h"
#include "tests/bench/window/timed_window.h"
#include "tests/support/scratch_folder.h"

#include <QScreen>
#include <fmt/format.h>

int main(int argc, char** argv) try {
    using namespace lanescope;
    const ScratchFolder home;
    qputenv("XDG_CONFIG_HOME", (home.path() / "config").c_str());
    qputenv("XDG_DATA_HOME", (home.path() / "data").c_str());
    const MemoryWatch memory;
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    TimedApplication application(argc, argv);
    prepareApplication();
    if (const QSize screen = QApplication::primaryScreen()->size(); screen.expandedTo(benchWindowSize) != screen) {
        throw Error("The screen must have at least 1920 by 1080 pixels.");
    }
    const std::string target = argc > 1 ? argv[1] : "reduce/sequential";
    const bool onlyFrames = target == "--frames" && argc == 3;
    if (onlyFrames) {
        benchOwnFrames(application, argv[2]);
    } else if (argc <= 2) {
        benchFrames(application, target);
    }
    for (int argument = 2; argument < argc && !onlyFrames; ++argument) {
        benchActions(application, target, std::stoul(argv[argument]));
    }
    fmt::print("\nPeak memory of all processes: {}\n", formatBytes(memory.peakBytes()));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
