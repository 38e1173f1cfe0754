#include "ui/kit/controls/controls.h"
#include "ui/plot/study/studies.h"

namespace lanescope {
namespace {

/// Why a measurement has no place on a roofline. Empty if it has one.
QString obstacleIn(const Measured& outcome) {
    if (QString flaw = flawOf(outcome); !flaw.isEmpty()) {
        return flaw;
    }
    const Measurement& measurement = outcome.measurement.value();
    if (measurement.timings.value().emulated) {
        return "emulated";
    }
    if (!measurement.effort) {
        return "too long to trace";
    }
    if (measurement.effort->operations == 0) {
        return "it only moves data, so see Bandwidth by size";
    }
    return measurement.effort->bytes == 0 || measurement.deviceMicroseconds() == 0 ? "it moves no data" : "";
}

/// The outcome at the greatest size, up to the study's, at which a work-group is short enough to trace.
const Measured* countedOutcome(const Column& column, const Experiment& experiment) {
    for (std::size_t size = column.study.size;; size /= 4) {
        const Measured* outcome = column.gauge->outcomeOf(column.study.requestFor(experiment, size));
        if (outcome == nullptr || size <= smallestStudySize || !experiment.defaultInput) {
            return outcome;
        }
        const auto& measurement = outcome->measurement;
        if (measurement ? measurement->effort || !measurement->isSound() : !outcome->refusal.empty()) {
            return outcome;
        }
    }
}

void addPoints(StudyReport& report, const Columns& columns, const Column& column, const Baseline& limits) {
    for (const Experiment& experiment : chartedIn(column.study)) {
        const Measured* outcome = countedOutcome(column, experiment);
        if (outcome == nullptr) {
            return;
        }
        const QString label = lineNameOf(experiment, columns, column);
        if (const QString obstacle = obstacleIn(*outcome); !obstacle.isEmpty()) {
            report.notes << label + ": " + obstacle + ".";
            continue;
        }
        const Measurement& measurement = outcome->measurement.value();
        const Effort& effort = measurement.effort.value();
        const ChartPoint point{effort.operations / effort.bytes,
                               effort.operations / measurement.deviceMicroseconds() / 1000, measurement.isOverhead};
        const bool isSubject = experiment.id == column.study.subject.experiment.id;
        report.chart.lines.push_back({label, isSubject ? ChartRole::Current : ChartRole::Peer, {point}});
        if (experiment.defaultInput && measurement.size != column.study.size) {
            report.notes << label + " is at " + formatSize(measurement.size) + ".";
        }
        if (point.value > point.size * limits.copyGbPerSecond) {
            report.notes << "Above its roof's slope, a kernel is served by caches.";
        }
    }
}

} // namespace

StudyReport studyRoofline(const Columns& columns) {
    StudyReport report{.chart = {.unit = Chart::Unit::GopPerSecond}};
    std::vector<std::pair<const Column*, Baseline>> roofs;
    QStringList sizes;
    for (const Column& column : columns) {
        const Baseline limits = column.gauge->baseline().value_or(Baseline());
        if (limits.copyGbPerSecond > 0 && limits.peakGopPerSecond > 0) {
            roofs.emplace_back(&column, limits);
            sizes << formatSize(column.study.size) + " on " + column.gauge->name();
            addPoints(report, columns, column, limits);
        }
    }
    if (report.chart.lines.empty()) {
        return report;
    }
    double least = 1;
    double most = 1;
    for (const ChartLine& line : report.chart.lines) {
        least = std::min(least, line.points.front().size);
        most = std::max(most, line.points.front().size);
    }
    for (const auto& [column, limits] : roofs) {
        most = std::max(most, limits.peakGopPerSecond / limits.copyGbPerSecond);
    }
    report.chart.sizes = {least / 2, most * 3};
    for (const auto& [column, limits] : roofs) {
        ChartLine roof{column->gauge->name(), ChartRole::Ceiling};
        for (const double intensity : {least / 2, limits.peakGopPerSecond / limits.copyGbPerSecond, most * 3}) {
            roof.points.push_back({intensity, std::min(intensity * limits.copyGbPerSecond, limits.peakGopPerSecond)});
        }
        report.chart.lines.push_back(std::move(roof));
    }
    const bool hasSizes = columns.front().study.subject.experiment.defaultInput.has_value();
    report.notes.prepend("Speed against traced operations for each byte of global memory" +
                         (hasSizes ? ", at " + sizes.join(" and ") : "") + ".");
    return report;
}

} // namespace lanescope
