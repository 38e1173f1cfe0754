#include "app/commands/deck.h"

#include "app/commands/json.h"
#include "app/commands/target.h"
#include "app/commands/terminal.h"
#include "core/base/files_read.h"
#include "core/data/number_text.h"
#include "ui/figure/verdict_words.h"
#include "ui/slides/slides.h"
#include "ui/web/web_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace lanescope {
namespace {

StepName stepNumberIn(std::string_view text, const char* rule) {
    std::uint64_t step = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), step);
    if (error != std::errc() || end != text.data() + text.size()) {
        throw InputError(fmt::format("{}, and {} is none.", rule, quoteText(text)));
    }
    return {.number = step};
}

Stop stopOf(const ExportOptions& wanted) {
    Stop stop{.picture = wanted.picture.value_or(""), .unfolded = wanted.unfold};
    if (wanted.step) {
        stop.from = stop.to = stepNumberIn(*wanted.step, "--step takes a whole number from 0");
    } else if (wanted.steps) {
        const char* rule = "--steps takes whole numbers from 0, as in 3-10 or 3-";
        const std::string_view range = *wanted.steps;
        const std::size_t dash = range.find('-');
        stop.from = stepNumberIn(range.substr(0, dash), rule);
        const std::string_view last = dash == std::string_view::npos ? range : range.substr(dash + 1);
        stop.to = last.empty() ? StepName() : stepNumberIn(last, rule);
    }
    if (wanted.predict) {
        stop.predict = StepName();
    }
    if (wanted.overlay) {
        stop.overlay = overlayNamed(*wanted.overlay);
    }
    if (!wanted.compares()) {
        stop.listing = true;
    }
    return stop;
}

std::optional<DeviceInfo> deviceFor(Engine& engine, const RunOptions& options, const std::vector<Stop>& stops) {
    return std::ranges::any_of(stops, needsDevice) ? std::optional(deviceOf(options, engine)) : std::nullopt;
}

Deck runLectureOf(const RunOptions& options, Charts charts, const std::filesystem::path& output) {
    requireOnlyDevice(options);
    const FilesRead filesRead;
    const Lecture lecture = openLecture(options.target);
    FilesRead::protectFrom(output);
    Engine engine;
    Deck deck =
        runLecture(engine, lecture, deviceFor(engine, options, lecture.stops), charts, ProgressLine().supervision());
    FilesRead::protectFrom(output);
    return deck;
}

ShownStop runComparison(const RunOptions& options, const ExportOptions& wanted, Stop stop) {
    const FilesRead filesRead;
    stop.runs = {{options.target, settingsOf(options)},
                 {wanted.compared.value_or(options.target), {}, wanted.comparedDevice}};
    Engine engine;
    ShownStop shown =
        runStop(engine, stop, deviceFor(engine, options, {stop}), Charts::Measured, ProgressLine().supervision());
    FilesRead::protectFrom(wanted.file);
    return shown;
}

} // namespace

void requireOnlyDevice(const RunOptions& options) {
    RunOptions rest = options;
    rest.target.clear();
    if (settingsOf(rest) != Settings()) {
        throw InputError("A lecture's stops say what they run, so it takes no input or parameters.");
    }
}

Deck deckOf(const RunOptions& options, const ExportOptions& wanted) {
    const Stop stop = stopOf(wanted);
    if (isLecture(options.target)) {
        if (stop != stopOf({})) {
            throw InputError("A lecture's stops say which steps they show and how, so it takes no option for that.");
        }
        return runLectureOf(options, wanted.worksheet || wanted.key ? Charts::Shipped : Charts::Measured, wanted.file);
    }
    Deck deck;
    if (wanted.compares()) {
        deck.stops.push_back(runComparison(options, wanted, stop));
    } else {
        const SavedRecording saved =
            recordTarget(options, isWebPage(wanted.file) ? Purpose::Keep : Purpose::Draw, {wanted.file});
        Stop named = stop;
        named.runs = {{options.target, settingsOf(options)}};
        deck.stops.push_back(showStop(named, {{.recording = saved.recording,
                                               .explanation = saved.explanation,
                                               .timeline = Timeline(*saved.recording, false, wanted.unfold),
                                               .timings = saved.timings}}));
    }
    deck.title = deck.stops.front().stop.title;
    return deck;
}

ExitStatus rehearseCommand(const RunOptions& options, Format format) {
    const Deck deck = runLectureOf(options, Charts::Shipped, {});
    std::vector<TableRow> rows{{"Stop", "Title", "Presses", "Outcome"}};
    auto stops = Json::array();
    for (const ShownStop& stop : deck.stops) {
        const std::size_t presses = Slides(stop).frames().size();
        std::vector<std::string> outcomes;
        auto runs = Json::array();
        for (const ShownRun& run : stop.runs) {
            outcomes.push_back(verdictWords(*run.recording).toStdString());
            runs.push_back(diagnosisJson(*run.recording));
        }
        rows.push_back({std::to_string(stop.number), stop.stop.title, std::to_string(presses),
                        fmt::format("{}", fmt::join(outcomes, "; "))});
        stops.push_back({{"title", stop.stop.title}, {"presses", presses}, {"runs", std::move(runs)}});
    }
    if (format == Format::Json) {
        printJson({{"title", deck.title}, {"stops", std::move(stops)}});
    } else {
        print(deck.title + "\n\n");
        printTable(rows);
    }
    return ExitStatus::Fine;
}

} // namespace lanescope
