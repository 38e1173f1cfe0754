#include "ui/plot/study/studies.h"

namespace lanescope {
namespace {

/// The next size would take four times as long, for each of several runs.
constexpr double longestPointMicroseconds = 400'000;

class SizeChart {
public:
    explicit SizeChart(const Study& study) {
        m_report.chart.unit = study.kind == ChartKind::Time ? Chart::Unit::Microseconds : Chart::Unit::GbPerSecond;
        m_report.chart.sizes = {smallestStudySize, std::max(study.size, 4 * smallestStudySize)};
    }

    /// Also notes the serial loop and the bytes moved, from the first line.
    void addLine(const Column& column, const Experiment& experiment, const QString& label) {
        const Study& study = column.study;
        const bool isFirst = m_report.chart.lines.empty();
        const bool isStored = column.gauge->sizesOf(study.subject).has_value();
        ChartLine line{label, experiment.id == study.subject.experiment.id ? ChartRole::Current : ChartRole::Peer};
        bool isEmulated = false;
        for (std::size_t size = smallestStudySize; size <= study.size; size *= 4) {
            const Measured* outcome = column.gauge->outcomeOf(study.requestFor(experiment, size));
            if (isStored && !outcome->measurement) {
                continue;
            }
            if (outcome == nullptr) {
                break;
            }
            if (const QString flaw = flawOf(*outcome); !flaw.isEmpty()) {
                m_report.notes << QString("%1 at %2: %3.").arg(label, formatSize(size), flaw);
                break;
            }
            const Measurement& measurement = outcome->measurement.value();
            // A picture's narrow sub-groups are emulated, and the device's own take over.
            if (std::exchange(isEmulated, measurement.timings.value().emulated) && !isEmulated) {
                line.points.clear();
            }
            addPoint(line, static_cast<double>(size), measurement, isFirst);
            // A stored one's would be that of a processor that the chart does not name.
            if (isFirst && !isStored) {
                addSerialPoint(static_cast<double>(size), measurement);
            }
            if (measurement.wallMicroseconds() > longestPointMicroseconds && size < study.size) {
                m_report.notes << QString("%1 is too slow beyond %2.").arg(label, formatSize(size));
                break;
            }
        }
        m_report.notes << (isEmulated ? label + " is emulated." : "");
        m_report.chart.lines.push_back(line);
    }

    void addCeiling(Gauge& gauge, const QString& label) {
        const double copy = gauge.baseline().value_or(Baseline()).copyGbPerSecond;
        if (copy == 0) {
            return;
        }
        ChartLine line{label, ChartRole::Ceiling};
        if (isTime()) {
            for (const ChartPoint& bytes : m_bytes) {
                line.points.push_back({bytes.size, bytes.value / copy / 1000});
            }
        } else {
            line.points = {{m_report.chart.sizes.first, copy}, {m_report.chart.sizes.second, copy}};
        }
        m_report.chart.lines.push_back(line);
    }

    StudyReport report() && {
        if (!m_serial.points.empty()) {
            m_report.chart.lines.push_back(m_serial);
        }
        if (m_anyOverhead) {
            m_report.notes.prepend("Hollow points measure only launch overhead.");
        }
        m_report.notes.prepend(isTime() ? "Wall time against elements."
                                        : "Useful bytes over device time, against elements.");
        return std::move(m_report);
    }

private:
    [[nodiscard]] bool isTime() const { return m_report.chart.unit == Chart::Unit::Microseconds; }

    void addPoint(ChartLine& line, double size, const Measurement& measurement, bool isSubject) {
        line.points.push_back(
            {size, isTime() ? measurement.wallMicroseconds() : measurement.gbPerSecond(), measurement.isOverhead});
        m_anyOverhead = m_anyOverhead || measurement.isOverhead;
        if (isSubject) {
            m_bytes.push_back({size, static_cast<double>(measurement.usefulBytes)});
        }
    }

    void addSerialPoint(double size, const Measurement& measurement) {
        const auto bytes = static_cast<double>(measurement.usefulBytes);
        if (const double serial = measurement.serialMicroseconds.value_or(0); serial > 0) {
            m_serial.points.push_back({size, isTime() ? serial : bytes / serial / 1000});
        }
    }

    StudyReport m_report;
    ChartLine m_serial{"serial CPU", ChartRole::Aside};
    std::vector<ChartPoint> m_bytes;
    bool m_anyOverhead = false;
};

} // namespace

StudyReport studySizes(const Columns& columns) {
    if (!columns.front().study.subject.experiment.defaultInput) {
        return {.notes = {"This experiment takes no input whose size could vary."}};
    }
    SizeChart chart(columns.front().study);
    for (const Column& column : columns) {
        for (const Experiment& experiment : chartedIn(column.study)) {
            chart.addLine(column, experiment, lineNameOf(experiment, columns, column));
        }
        chart.addCeiling(*column.gauge, onDevice("copy limit", columns, column));
    }
    return std::move(chart).report();
}

} // namespace lanescope
