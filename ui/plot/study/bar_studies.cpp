#include "ui/kit/controls/controls.h"
#include "ui/plot/study/studies.h"

namespace lanescope {
namespace {

/// The greatest size that the subject accepts, up to the study's. Absent until that is known.
std::optional<std::size_t> sizeWithinLimits(const Study& study, Gauge& gauge) {
    for (std::size_t size = study.size;; size /= 4) {
        const Measured* outcome = gauge.outcomeOf(study.requestFor(study.subject.experiment, size));
        if (outcome == nullptr) {
            return {};
        }
        if (!outcome->isPastLimit || size <= 4) {
            return size;
        }
    }
}

/// Columns of wall times, and what there is to say of them all.
class WallTimes {
public:
    void startColumn(const Column& column, std::size_t size) {
        const bool hasSize = column.study.subject.experiment.defaultInput.has_value();
        m_report.chart.columns.push_back({column.gauge->name() + (hasSize ? " at " + formatSize(size) : "")});
    }

    /// An emulation's time says nothing of the kernel, so it is not ranked.
    ChartBar& add(const QString& label, const Measured* outcome, bool isCurrent) {
        ChartBar bar{.label = label, .role = isCurrent ? ChartRole::Current : ChartRole::Peer};
        bar.remark = outcome != nullptr ? flawOf(*outcome) : QString();
        if (outcome != nullptr && bar.remark.isEmpty()) {
            const Measurement& measurement = outcome->measurement.value();
            if (measurement.timings.value().emulated) {
                bar.remark = "emulated";
            } else {
                bar.time = measurement.timings.value().wall;
                m_anyOverhead = m_anyOverhead || measurement.isOverhead;
            }
        }
        return bars().emplace_back(bar);
    }

    std::vector<ChartBar>& bars() { return m_report.chart.columns.back().bars; }
    void dropColumn() { m_report.chart.columns.pop_back(); }

    StudyReport report(const QString& lead) && {
        m_report.notes << lead << (m_anyOverhead ? "Some of it is only launch overhead." : "");
        return std::move(m_report);
    }

private:
    StudyReport m_report;
    bool m_anyOverhead = false;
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

void addSpeedUps(std::vector<ChartBar>& bars) {
    std::optional<double> before;
    for (ChartBar& bar : bars) {
        if (!bar.time) {
            continue;
        }
        if (before && bar.time->median > 0) {
            const double speedUp = *before / bar.time->median;
            bar.remark = QString::number(speedUp, 'f', speedUp < 1 ? 2 : speedUp < 10 ? 1 : 0) + "×";
        }
        before = bar.time->median;
    }
}

/// Gives its row. There is none while a time is awaited.
std::optional<std::size_t> markBest(std::vector<ChartBar>& bars) {
    const auto isAwaited = [](const ChartBar& bar) { return !bar.time && bar.remark.isEmpty(); };
    const auto best = std::ranges::min_element(bars, {}, [](const ChartBar& bar) {
        return bar.time ? bar.time->median : std::numeric_limits<double>::infinity();
    });
    if (std::ranges::any_of(bars, isAwaited) || !best->time) {
        return {};
    }
    best->role = ChartRole::Best;
    best->remark = "best";
    return best - bars.begin();
}

} // namespace

StudyReport studyPasses(const Columns& columns) {
    StudyReport report{.notes = {"Medians, with their quartiles."}};
    for (const auto& [gauge, study] : columns) {
        const std::optional<std::size_t> size = sizeWithinLimits(study, *gauge);
        if (!size) {
            break;
        }
        const Measured& outcome = *gauge->outcomeOf(study.requestFor(study.subject.experiment, *size));
        if (const QString flaw = flawOf(outcome); !flaw.isEmpty()) {
            if (report.chart.isEmpty()) {
                return {.notes = {"Not charted: " + flaw + ".", toQt(outcome.refusal)}};
            }
            continue;
        }
        const Measurement& measurement = outcome.measurement.value();
        const Timings& timings = measurement.timings.value();
        // Rows stand for the same in every column.
        std::vector<ChartBar> bars = passBars(timings, {});
        if (!report.chart.isEmpty() && bars.size() != report.chart.columns.front().bars.size()) {
            report.notes << gauge->name() + " has another number of passes.";
            continue;
        }
        report.chart.columns.push_back({gauge->name() + " at " + formatSize(measurement.size), std::move(bars)});
        report.notes << (measurement.isOverhead ? "On " + gauge->name() + " it is only overhead." : "")
                     << (timings.emulated ? "Times on " + gauge->name() + " include emulation." : "");
    }
    return report;
}

StudyReport studyLadder(const Columns& columns) {
    WallTimes times;
    for (const Column& column : columns) {
        const Study& study = column.study;
        times.startColumn(column, study.size);
        for (const Experiment& rung : study.others) {
            times.add(toQt(rung.title), column.gauge->outcomeOf(study.requestFor(rung, study.size)),
                      rung.id == study.subject.experiment.id);
        }
        addSpeedUps(times.bars());
    }
    if (columns.front().study.others.size() == 1) {
        return std::move(times).report("Wall time. No lesson has the same reference to compare with.");
    }
    StudyReport report = std::move(times).report("Wall time; × is the speed-up over the bar before.");
    if (columns.front().gauge->isCpu()) {
        report.notes << "A CPU runs work-items in turn, so barriers cost it most.";
    }
    return report;
}

StudyReport studySweep(const Columns& columns) {
    if (!columns.front().study.swept) {
        return {.notes = {"This experiment has no parameter to sweep."}};
    }
    WallTimes times;
    std::optional<std::string> best;
    for (const Column& column : columns) {
        // The sweep is the same whichever of its values is adopted.
        Study open = column.study;
        const Parameter& parameter = open.swept.value();
        open.subject.settings.parameters.erase(parameter.name);
        const bool isFirst = &column == columns.data();
        const std::optional<std::size_t> size = sizeWithinLimits(open, *column.gauge);
        if (!size) {
            break;
        }
        times.startColumn(column, *size);
        const std::vector<std::string> values = valuesToSweep(parameter, open.current);
        for (const std::string& value : values) {
            RunRequest request = open.requestFor(open.subject.experiment, *size);
            request.settings.parameters[parameter.name] = value;
            times.add(toQt(value), column.gauge->outcomeOf(request), value == open.current);
        }
        const std::optional<std::size_t> row = markBest(times.bars());
        if (isFirst && row) {
            best = values[*row];
        } else if (!isFirst && !row && column.gauge->sizesOf(open.subject)) {
            times.dropColumn();
        }
    }
    StudyReport report = std::move(times).report("Wall time.");
    report.best = best;
    return report;
}

} // namespace lanescope
