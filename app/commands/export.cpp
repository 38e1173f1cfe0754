#include "app/commands/export.h"

#include "app/commands/json.h"
#include "app/commands/target.h"
#include "app/commands/terminal.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "ui/figure/export/picture_export.h"
#include "ui/plot/chart_export.h"
#include "ui/plot/timing_chart.h"

#include <QApplication>
#include <QLoggingCategory>

#include <array>
#include <charconv>
#include <clocale>
#include <functional>

namespace lanescope {
namespace {

std::uint64_t stepNumberIn(const std::string& text) {
    std::uint64_t step = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), step);
    if (error != std::errc() || end != text.data() + text.size()) {
        throw InputError("--step takes a whole number from 0, and \"" + text + "\" is none.");
    }
    return step;
}

/// Qt paints text only while an application lives. This one needs no display.
void withFonts(const std::function<void()>& paint) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme plugin would look for its display all the same.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QApplication::setDesktopSettingsAware(false);
    // Qt would warn of each part of a desktop that a server lacks.
    QLoggingCategory::setFilterRules("default.warning=false");
    std::string name = "lanescope";
    std::array<char*, 2> arguments{name.data()};
    int count = 1;
    const QApplication application(count, arguments.data());
    // Qt adopts the user's locale, in which libraries might write "0,5", and give causes in another language.
    std::setlocale(LC_NUMERIC, "C");
    std::setlocale(LC_MESSAGES, "C");
    paint();
}

void exportChart(const RunOptions& options, const ExportOptions& wanted) {
    requireChartFormat(wanted.file);
    if (wanted.step) {
        throw InputError("The chart covers the whole run, so it takes no --step.");
    }
    if (wanted.picture) {
        throw InputError("The chart shows times, so it takes no --picture.");
    }
    const SavedRecording saved = recordTarget(options, Purpose::Keep, {wanted.file});
    if (!saved.timings) {
        throw InputError("There are no times to chart: a run is timed only once its kernels have been shown safe.");
    }
    withFonts([&] { TimingChart::save(wanted.file, saved.timings.value()); });
}

void exportFigure(const RunOptions& options, const ExportOptions& wanted) {
    // A bad name is refused before the run.
    pictureFormatOf(wanted.file);
    const std::optional<std::uint64_t> step = wanted.step ? std::optional(stepNumberIn(*wanted.step)) : std::nullopt;
    PictureExport request{.recording = recordTarget(options, Purpose::Draw, {wanted.file}).recording};
    request.timeline = Timeline(*request.recording, false, wanted.unfold);
    if (wanted.picture) {
        request.picture = wanted.picture == "grid" ? Picture::Grid : Picture::Rows;
    }
    if (step) {
        request.moment = {.position = positionOfStep(request.timeline, *step), .picture = request.picture};
    }
    withFonts([&] { exportPicture(wanted.file, request, ProgressLine().supervision()); });
}

} // namespace

ExitStatus exportCommand(const RunOptions& options, const ExportOptions& wanted, Format format) {
    if (wanted.chart || extensionOf(wanted.file) == ".csv") {
        exportChart(options, wanted);
    } else {
        exportFigure(options, wanted);
    }
    if (format == Format::Json) {
        printJson({{"file", wanted.file.string()}});
    }
    return ExitStatus::Fine;
}

} // namespace lanescope
