#include "app/commands/export.h"

#include "app/commands/deck.h"
#include "app/commands/json.h"
#include "app/commands/target.h"
#include "app/commands/terminal.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "ui/figure/export/picture_export.h"
#include "ui/plot/chart_export.h"
#include "ui/plot/timing_chart.h"
#include "ui/slides/export/deck_export.h"
#include "ui/web/web_page.h"

#include <QApplication>
#include <QLoggingCategory>

#include <array>
#include <clocale>
#include <functional>

namespace lanescope {
namespace {

void exportChart(const RunOptions& options, const ExportOptions& wanted) {
    requireChartFormat(wanted.file);
    if (wanted.step || wanted.steps) {
        throw InputError("The chart covers the whole run, so it takes no --step.");
    }
    if (wanted.picture) {
        throw InputError("The chart shows times, so it takes no --picture.");
    }
    if (wanted.compares() || wanted.overlay || wanted.predict || wanted.worksheet || wanted.key) {
        throw InputError("The chart shows the times of one run, so it takes no option for slides or worksheets.");
    }
    const SavedRecording saved = recordTarget(options, Purpose::Keep, {wanted.file});
    if (!saved.timings) {
        throw InputError("There are no times to chart: a run is timed only once its kernels have been shown safe.");
    }
    withFonts([&] { TimingChart::save(wanted.file, saved.timings.value()); });
}

void exportFigure(const RunOptions& options, const ExportOptions& wanted) {
    // A bad request is refused before the run.
    if (pictureFormatOf(wanted.file) != PictureFormat::Gif && wanted.steps) {
        throw InputError("A figure shows one step: give --step, or save a range of --steps as .pdf or .gif.");
    }
    if (wanted.predict) {
        throw InputError("--predict asks its questions on slides, which are saved as .pdf.");
    }
    const ShownStop stop = deckOf(options, wanted).stops.front();
    PictureExport request{.recording = stop.runs.front().recording,
                          .timeline = stop.runs.front().timeline,
                          .picture = stop.picture,
                          .cost = stop.cost,
                          .first = stop.first,
                          .last = stop.last};
    if (wanted.step) {
        request.moment = {.position = stop.last, .cost = stop.cost, .picture = stop.picture};
    }
    withFonts([&] { exportPicture(wanted.file, request, ProgressLine().supervision()); });
}

void exportSlides(const RunOptions& options, const ExportOptions& wanted) {
    const DeckForm form = wanted.key ? DeckForm::Key : wanted.worksheet ? DeckForm::Worksheet : DeckForm::Slides;
    requireDeckFormat(wanted.file, form, isLecture(options.target));
    if (form != DeckForm::Slides && wanted.compares()) {
        throw InputError("A worksheet is of one run, so it takes no --compare.");
    }
    DeckExport request{.deck = deckOf(options, wanted), .form = form, .isOneSlide = wanted.step.has_value()};
    withFonts([&] {
        drawCharts(request);
        exportDeck(wanted.file, request, ProgressLine().supervision());
    });
}

void exportPage(const RunOptions& options, const ExportOptions& wanted) {
    if (wanted.worksheet || wanted.key) {
        throw InputError("A worksheet is saved as .pdf. In a web page, --predict asks for each step.");
    }
    const Deck deck = deckOf(options, wanted);
    withFonts([&] {
        for (const QString& omission : exportWebPage(wanted.file, deck, ProgressLine().supervision())) {
            warn(omission.toStdString());
        }
    });
}

} // namespace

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

ExitStatus exportCommand(const RunOptions& options, const ExportOptions& wanted, Format format) {
    if (wanted.chart || extensionOf(wanted.file) == ".csv") {
        exportChart(options, wanted);
    } else if (isWebPage(wanted.file)) {
        exportPage(options, wanted);
    } else if (extensionOf(wanted.file) == ".pdf" || wanted.compares() || wanted.worksheet || wanted.key ||
               isLecture(options.target)) {
        exportSlides(options, wanted);
    } else {
        exportFigure(options, wanted);
    }
    if (format == Format::Json) {
        printJson({{"file", wanted.file.string()}});
    }
    return ExitStatus::Fine;
}

} // namespace lanescope
