#include "app/commands/capture.h"

#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "core/base/error.h"
#include "core/capture/capture.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <sys/prctl.h>

namespace lanescope {
namespace {

void printCaptureReport(CaptureReport report, bool replays, Format format) {
    const auto replayed = [&] { return replays ? replayCapture(report) : std::vector<std::string>(); };
    if (format == Format::Json) {
        std::ranges::move(replayed(), std::back_inserter(report.notes));
        printJson({{"experiment", report.experiment.empty() ? Json() : Json(report.experiment.string())},
                   {"captured_launches", report.capturedLaunches},
                   {"launches", report.launches},
                   {"notes", report.notes}});
        return;
    }
    for (const std::string& note : report.notes) {
        warn(note);
    }
    warn(report.experiment.empty() ? "Nothing was captured."
                                   : fmt::format("Captured {} of {} launches in {}", report.capturedLaunches,
                                                 report.launches, report.experiment.string()));
    // Last, since a long replay may be interrupted.
    for (const std::string& note : replayed()) {
        warn(note);
    }
}

void endBySignal(int signal) {
    std::fflush(nullptr);
    // A core file of this process would take the place of the program's.
    ::prctl(PR_SET_DUMPABLE, 0);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

} // namespace

ExitStatus captureCommand(const CaptureOptions& options, const std::string& device, Format format) {
    if (options.command.empty()) {
        throw InputError("Name the program after --, as in: lanescope capture -o run -- ./homework");
    }
    CaptureRequest request{.command = {options.command, options.timeoutSeconds, format == Format::Json},
                           .folder = options.folder,
                           .selection = {options.kernels},
                           .device = device};
    selectLaunchRange(options.launches, request.selection);
    const CaptureReport report = captureProgram(request);
    printCaptureReport(report, !options.skipsReplay, format);
    if (report.ending.signal != 0) {
        endBySignal(report.ending.signal);
    }
    const auto status = static_cast<ExitStatus>(report.ending.exitStatus);
    return report.failed && status == ExitStatus::Fine ? ExitStatus::BadInput : status;
}

} // namespace lanescope
