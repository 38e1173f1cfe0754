#include "core/experiment/definition.h"
#include "core/program/language.h"
#include "ui/kit/controls/controls.h"
#include "ui/model/settings_transfer.h"
#include "ui/plot/study/studies.h"

#include <set>

namespace lanescope {
namespace {

/// The most that a chart goes to unasked.
constexpr std::size_t largestStudySize = std::size_t{1} << 26;

/// The kind of an experiment's reference and the names of the options that change what it computes, or its kernel.
std::set<std::string> taskOf(const Experiment& experiment) {
    if (!experiment.definition || !experiment.definition->reference) {
        return {};
    }
    if (const spec::Text& kernel = experiment.definition->reference->launch.kernel; !kernel.empty()) {
        return {"kernel", kernel.text};
    }
    std::set<std::string> task{experiment.definition->reference->kind.text};
    for (const auto& option : experiment.definition->reference->options) {
        if (option.first != "depth" && option.first != "ordered") {
            task.insert(option.first);
        }
    }
    return task;
}

std::size_t fittingStudySize(const Baseline& baseline) {
    constexpr double copyMicroseconds = 1500;
    constexpr double bytesPerElement = 2 * sizeof(int);
    const double elements = baseline.copyGbPerSecond * 1000 * copyMicroseconds / bytesPerElement;
    std::size_t size = 16 * smallestStudySize;
    while (static_cast<double>(size) < elements && size < largestStudySize) {
        size *= 4;
    }
    return size;
}

/// The sizes that a stored gauge has of the subject or, failing that, of the first other that it has any of.
std::vector<std::size_t> storedSizes(const Study& study, Gauge& gauge) {
    const bool needsSubject = study.kind == ChartKind::Sweep || study.kind == ChartKind::Passes;
    for (const Experiment& experiment : needsSubject ? std::vector{study.subject.experiment} : chartedIn(study)) {
        if (auto sizes = gauge.sizesOf(study.requestFor(experiment, study.size)).value(); !sizes.empty()) {
            return sizes;
        }
    }
    return {};
}

/// Absent if the gauge has nothing for this chart.
std::optional<Column> columnOf(Study study, Gauge& gauge, QStringList& notes) {
    if (!gauge.sizesOf(study.subject)) {
        return Column{&gauge, std::move(study)};
    }
    std::vector<std::size_t> sizes = storedSizes(study, gauge);
    if (sizes.empty() && study.kind != ChartKind::Sweep) {
        study.subject.settings = {};
        sizes = storedSizes(study, gauge);
        notes << (sizes.empty() ? "" : gauge.name() + " has the usual settings, not yours.");
    }
    if (sizes.empty()) {
        return {};
    }
    const auto distance = [&](std::size_t size) {
        return std::abs(std::log(static_cast<double>(size + 1) / static_cast<double>(study.size + 1)));
    };
    const bool sharesAxis = study.kind == ChartKind::Bandwidth || study.kind == ChartKind::Time;
    study.size = study.isSizeChosen || sharesAxis ? std::ranges::min(sizes, {}, distance) : sizes.back();
    return Column{&gauge, std::move(study)};
}

StudyReport reportOfKind(const Columns& columns) {
    switch (columns.front().study.kind) {
    case ChartKind::Ladder:
        return studyLadder(columns);
    case ChartKind::Sweep:
        return studySweep(columns);
    case ChartKind::Passes:
        return studyPasses(columns);
    case ChartKind::Roofline:
        return studyRoofline(columns);
    case ChartKind::Bandwidth:
    case ChartKind::Time:
        break;
    }
    return studySizes(columns);
}

StudyReport usualReport(ChartKind kind, const RunRequest& subject, const std::vector<Experiment>& lessons,
                        Gauges gauges) {
    std::ranges::transform(builtInSurveys(), std::back_inserter(gauges), storedGauge);
    const std::optional<std::size_t> size = gauges.empty() ? std::nullopt : usualSizeOf(subject, *gauges.front());
    if (!size) {
        return {};
    }
    const Experiment& experiment = subject.experiment;
    Study study{kind, subject, *size,
                kind == ChartKind::Ladder ? ladderOf(experiment, lessons) : std::vector{rivalOf(experiment, lessons)}};
    if (const std::vector<Parameter> parameters = sweepable(experiment.parameters); !parameters.empty()) {
        study.swept = parameters.front();
    }
    return reportOn(study, gauges);
}

} // namespace

std::optional<ChartKind> chartKindNamed(std::string_view name) {
    const auto* found = std::ranges::find(chartKindNames, name);
    return found == chartKindNames.end() ? std::nullopt
                                         : std::optional(static_cast<ChartKind>(found - chartKindNames.begin()));
}

RunRequest Study::requestFor(const Experiment& experiment, std::size_t length) const {
    RunRequest request{.experiment = experiment, .settings = subject.settings, .device = subject.device};
    if (experiment.id != subject.experiment.id) {
        request.settings = carriedOver(subject.settings, experiment, experiment);
    }
    if (experiment.defaultInput) {
        const auto* chosen = subject.settings.input ? std::get_if<GeneratedInput>(&*subject.settings.input) : nullptr;
        // The lesson's own pattern is the one that `bench` measures, and so the one that stored measurements have.
        chosen = chosen != nullptr ? chosen : std::get_if<GeneratedInput>(&*experiment.defaultInput);
        GeneratedInput input = chosen != nullptr ? *chosen : GeneratedInput();
        input.size = length;
        request.settings.input = input;
    }
    request.countsEffort = kind == ChartKind::Roofline;
    return request;
}

std::optional<std::size_t> usualSizeOf(const RunRequest& subject, Gauge& gauge) {
    if (const auto sizes = gauge.sizesOf(Study{.subject = subject}.requestFor(subject.experiment, 0))) {
        return sizes->empty() ? largestStudySize : sizes->back();
    }
    const std::optional<Baseline> baseline = gauge.baseline();
    if (!baseline) {
        return {};
    }
    return lengthToTime(subject.experiment, subject.settings, subject.device, fittingStudySize(*baseline));
}

std::vector<Experiment> ladderOf(const Experiment& experiment, const std::vector<Experiment>& lessons) {
    const std::set<std::string> task = taskOf(experiment);
    std::vector<Experiment> rungs;
    for (const Experiment& lesson : lessons) {
        if (lesson.id == experiment.id) {
            rungs.push_back(experiment);
        } else if (!task.empty() && lesson.twin.empty() && taskOf(lesson) == task) {
            rungs.push_back(lesson);
        }
    }
    if (std::ranges::count(rungs, experiment.id, &Experiment::id) == 0) {
        rungs.push_back(experiment);
    }
    return rungs;
}

Experiment rivalOf(const Experiment& experiment, const std::vector<Experiment>& lessons) {
    std::vector<Experiment> rungs = ladderOf(experiment, lessons);
    if (rungs.size() > 1 && rungs.back().id == experiment.id) {
        rungs.pop_back();
    }
    return rungs.back();
}

std::vector<Parameter> sweepable(std::vector<Parameter> parameters) {
    std::erase_if(parameters, [](const Parameter& parameter) {
        const bool isChoice = parameter.kind == Parameter::Kind::Choice && parameter.choices.size() > 1;
        return parameter.name == "kernel" || !(isChoice || parameter.kind == Parameter::Kind::Integer);
    });
    std::ranges::stable_sort(parameters, {}, [](const Parameter& parameter) {
        return std::pair(parameter.name != "group_size", parameter.kind != Parameter::Kind::Integer);
    });
    return parameters;
}

QString flawOf(const Measured& outcome) {
    if (!outcome.measurement) {
        return outcome.isPastLimit ? "past its limit" : outcome.refusal.empty() ? "not measured" : "cannot run";
    }
    const Measurement& measurement = *outcome.measurement;
    if (measurement.isSound()) {
        return {};
    }
    return measurement.verdict && measurement.verdict->isWrong() ? "wrong result" : "has findings";
}

QString onDevice(const QString& label, const Columns& columns, const Column& column) {
    return &column == columns.data() ? label : label + " · " + column.gauge->name();
}

QString lineNameOf(const Experiment& experiment, const Columns& columns, const Column& column) {
    const std::string& id = experiment.id;
    const bool isKin = experiment.family == column.study.subject.experiment.family;
    const std::string name = experiment.family.empty() ? experiment.title : isKin ? id.substr(id.find('/') + 1) : id;
    return onDevice(toQt(name), columns, column);
}

std::vector<Experiment> chartedIn(const Study& study) {
    std::vector<Experiment> charted{study.subject.experiment};
    std::ranges::remove_copy(study.others, std::back_inserter(charted), study.subject.experiment.id, &Experiment::id);
    return charted;
}

StudyReport reportOn(const Study& study, const Gauges& gauges) {
    Columns columns;
    QStringList notes;
    for (const auto& gauge : gauges) {
        if (std::optional<Column> column = columnOf(study, *gauge, notes)) {
            columns.push_back(std::move(*column));
            notes << gauge->description();
        }
    }
    if (columns.empty()) {
        return {.notes = {"Nothing has been measured for this chart."}};
    }
    StudyReport report = reportOfKind(columns);
    if (!report.chart.isEmpty()) {
        const bool isCuda = languageOf(ProgramSource{.files = study.subject.experiment.sources}) == Language::Cuda;
        report.notes << (isCuda ? "CUDA is timed as translated for the device, not as nvcc builds it." : "") << notes;
    }
    report.notes.removeAll("");
    report.notes.removeDuplicates();
    return report;
}

StudyReport measureStudy(Engine& engine, ChartKind kind, const RunRequest& subject, const Supervision& supervision) {
    const std::vector<Experiment> lessons = catalogue();
    Measurements known;
    for (;;) {
        std::optional<BenchQuestion> wanted;
        Gauges gauges;
        gauges.push_back(liveGauge(subject.device, true, known, wanted));
        StudyReport report = usualReport(kind, subject, lessons, std::move(gauges));
        if (!wanted) {
            return report;
        }
        known.keep(*wanted, answerTo(engine, *wanted, supervision));
    }
}

StudyReport shippedStudy(ChartKind kind, const RunRequest& subject) {
    return usualReport(kind, subject, catalogue(), {});
}

bool isMostlyOverhead(const Timings& timings) {
    // Less than a launch takes on any device.
    constexpr double leastLaunchMicroseconds = 10;
    constexpr double tellingRatio = 4;
    const Measurement measured{.timings = timings};
    const double launches = leastLaunchMicroseconds * static_cast<double>(timings.passes.size());
    return measured.deviceMicroseconds() < tellingRatio * std::max(launches, measured.gapMicroseconds());
}

TellingSize measureAtTellingSize(const RunRequest& subject, Gauge& gauge) {
    const Experiment& experiment = subject.experiment;
    const Study study{.subject = subject};
    std::optional<std::vector<std::size_t>> sizes = gauge.sizesOf(study.requestFor(experiment, 0));
    if (!sizes) {
        sizes.emplace();
        for (std::size_t usual = std::size_t{1} << 16; usual <= largestStudySize; usual *= 16) {
            sizes->push_back(lengthToTime(experiment, subject.settings, subject.device, usual));
        }
    }
    TellingSize found;
    for (const std::size_t size : experiment.defaultInput ? *sizes : std::vector<std::size_t>()) {
        const Measured* outcome = gauge.outcomeOf(study.requestFor(experiment, size));
        found.isAwaited = outcome == nullptr;
        if (outcome == nullptr || !flawOf(*outcome).isEmpty()) {
            break;
        }
        found.measurement = outcome->measurement;
        if (!isMostlyOverhead(found.measurement.value().timings.value())) {
            break;
        }
    }
    return found;
}

} // namespace lanescope
