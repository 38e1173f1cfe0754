#include "ui/panels/charts/study.h"

#include "core/experiment/definition.h"
#include "ui/kit/controls/controls.h"
#include "ui/model/settings_transfer.h"

#include <set>

namespace lanescope {
namespace {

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

/// The study at the greatest size that its subject accepts. Absent until that is known.
std::optional<Study> withinLimits(Bench& bench, Study study) {
    for (;; study.size /= 4) {
        const Bench::Outcome* outcome = bench.outcomeOf(study.requestFor(study.subject.experiment, study.size));
        if (outcome == nullptr) {
            return {};
        }
        if (!outcome->isPastLimit || study.size <= 4) {
            return study;
        }
    }
}

/// Bars of wall times, and what there is to say of them all.
class WallTimes {
public:
    explicit WallTimes(const Study& study) {
        m_report.notes << (study.subject.experiment.defaultInput
                               ? "Wall time at " + formatSize(study.size) + " elements."
                               : "Wall time.");
    }

    ChartBar& add(const QString& label, const Bench::Outcome* outcome, bool isCurrent) {
        ChartBar bar{.label = label, .role = isCurrent ? ChartRole::Current : ChartRole::Peer};
        bar.remark = outcome != nullptr ? flawOf(*outcome) : QString();
        if (outcome != nullptr && bar.remark.isEmpty()) {
            const Measurement& measurement = outcome->measurement.value();
            bar.time = measurement.timings.value().wall;
            m_anyOverhead = m_anyOverhead || measurement.isOverhead;
            if (measurement.timings.value().emulated) {
                bar.label += "*";
                m_anyEmulated = true;
            }
        }
        return m_report.chart.bars.emplace_back(bar);
    }

    StudyReport report(const QString& remark) && {
        if (m_anyOverhead) {
            m_report.notes << "Some of it is only launch overhead.";
        } else if (!remark.isEmpty()) {
            m_report.notes << remark;
        }
        if (m_anyEmulated) {
            m_report.notes << "*Emulated.";
        }
        return std::move(m_report);
    }

private:
    StudyReport m_report;
    bool m_anyOverhead = false;
    bool m_anyEmulated = false;
};

std::vector<std::string> valuesToSweep(const Parameter& parameter, const std::string& current) {
    std::vector<std::string> values = parameter.choices;
    if (values.empty()) {
        values = {"1", "4", "16", "64", "256", "1024", "4096"};
    }
    if (std::ranges::count(values, current) == 0 && wholeNumberIn(toQt(current))) {
        values.push_back(current);
        std::ranges::stable_sort(values, {}, [](const std::string& value) { return wholeNumberIn(toQt(value)); });
    }
    return values;
}

} // namespace

RunRequest Study::requestFor(const Experiment& experiment, std::size_t length) const {
    RunRequest request{.experiment = experiment, .settings = subject.settings, .device = subject.device};
    if (experiment.id != subject.experiment.id) {
        request.settings = carriedOver(subject.settings, experiment, experiment);
    }
    if (experiment.defaultInput) {
        const auto* chosen = subject.settings.input ? std::get_if<GeneratedInput>(&*subject.settings.input) : nullptr;
        GeneratedInput input = chosen != nullptr ? *chosen : GeneratedInput();
        input.size = length;
        request.settings.input = input;
    }
    return request;
}

std::size_t fittingStudySize(const Baseline& baseline) {
    constexpr double copyMicroseconds = 1500;
    constexpr double bytesPerElement = 2 * sizeof(int);
    const double elements = baseline.copyGbPerSecond * 1000 * copyMicroseconds / bytesPerElement;
    std::size_t size = 16 * smallestStudySize;
    while (static_cast<double>(size) < elements && size < std::size_t{1} << 26) {
        size *= 4;
    }
    return size;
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

QString flawOf(const Bench::Outcome& outcome) {
    if (!outcome.measurement) {
        return outcome.isPastLimit ? "past its limit" : "cannot run";
    }
    const Measurement& measurement = *outcome.measurement;
    if (measurement.isSound()) {
        return {};
    }
    return measurement.verdict && measurement.verdict->isWrong() ? "wrong result" : "has findings";
}

StudyReport studyPasses(Bench& bench, const Study& study) {
    const std::optional<Study> fitted = withinLimits(bench, study);
    if (!fitted) {
        return {};
    }
    const Bench::Outcome& outcome = *bench.outcomeOf(study.requestFor(study.subject.experiment, fitted->size));
    if (const QString flaw = flawOf(outcome); !flaw.isEmpty()) {
        return {.notes = {"Not charted: " + flaw + ".", outcome.refusal}};
    }
    const Measurement& measurement = outcome.measurement.value();
    const Timings& timings = measurement.timings.value();
    StudyReport report{.chart = {.bars = passBars(timings, {})}};
    report.notes << QString("Medians of %1 at %2 elements, with their quartiles.")
                        .arg(counted(timings.runs, "run"), formatSize(measurement.size));
    if (measurement.isOverhead) {
        report.notes << "This size measures only overhead.";
    }
    if (timings.emulated) {
        report.notes << "Times include emulation.";
    }
    return report;
}

StudyReport studyLadder(Bench& bench, const Study& study, const std::vector<Experiment>& rungs) {
    WallTimes times(study);
    std::optional<double> before;
    for (const Experiment& rung : rungs) {
        ChartBar& bar = times.add(toQt(rung.title), bench.outcomeOf(study.requestFor(rung, study.size)),
                                  rung.id == study.subject.experiment.id);
        if (!bar.time) {
            continue;
        }
        if (before && bar.time->median > 0) {
            const double speedUp = *before / bar.time->median;
            bar.remark = QString::number(speedUp, 'f', speedUp < 1 ? 2 : speedUp < 10 ? 1 : 0) + "×";
        }
        before = bar.time->median;
    }
    return std::move(times).report(rungs.size() > 1 ? "× is the speed-up over the bar before."
                                                    : "No lesson has the same reference to compare with.");
}

StudyReport studySweep(Bench& bench, const Study& study, const Parameter& parameter, const std::string& current) {
    // The sweep is the same whichever of its values is adopted.
    Study open = study;
    open.subject.settings.parameters.erase(parameter.name);
    const std::optional<Study> fitted = withinLimits(bench, open);
    if (!fitted) {
        return {};
    }
    const std::vector<std::string> values = valuesToSweep(parameter, current);
    WallTimes times(*fitted);
    for (const std::string& value : values) {
        RunRequest request = open.requestFor(study.subject.experiment, fitted->size);
        request.settings.parameters[parameter.name] = value;
        times.add(toQt(value), bench.outcomeOf(request), value == current);
    }
    StudyReport report = std::move(times).report({});
    const auto best = std::ranges::min_element(report.chart.bars, {}, [](const ChartBar& bar) {
        return bar.time ? bar.time->median : std::numeric_limits<double>::infinity();
    });
    if (bench.isComplete() && best->time) {
        best->role = ChartRole::Best;
        best->remark = "best";
        report.best = values[best - report.chart.bars.begin()];
    }
    return report;
}

} // namespace lanescope
