#include "ui/kit/controls/controls.h"
#include "ui/panels/charts/study.h"

namespace lanescope {
namespace {

/// The next size would take four times as long, for each of several runs.
constexpr double longestPointMicroseconds = 400'000;

class SizeChart {
public:
    SizeChart(Bench& bench, const Study& study, Chart::Unit unit) : m_bench(bench), m_study(study) {
        m_report.chart.unit = unit;
        m_report.chart.sizes = {smallestStudySize, study.size};
    }

    /// Also notes the serial loop and the bytes moved, from the first line.
    void addLine(const Experiment& experiment, const DeviceInfo& device, const QString& label) {
        const bool isFirst = m_report.chart.lines.empty();
        ChartLine line{label, isFirst ? ChartRole::Current : ChartRole::Peer};
        for (std::size_t size = smallestStudySize; size <= m_study.size; size *= 4) {
            RunRequest request = m_study.requestFor(experiment, size);
            request.device = device;
            const Bench::Outcome* outcome = m_bench.outcomeOf(request);
            if (outcome == nullptr) {
                break;
            }
            if (const QString flaw = flawOf(*outcome); !flaw.isEmpty()) {
                m_report.notes << QString("%1 at %2: %3.").arg(label, formatSize(size), flaw);
                break;
            }
            const Measurement& measurement = outcome->measurement.value();
            addPoint(line, static_cast<double>(size), measurement, isFirst);
            if (measurement.wallMicroseconds() > longestPointMicroseconds && size < m_study.size) {
                m_report.notes << QString("%1 is too slow beyond %2.").arg(label, formatSize(size));
                break;
            }
        }
        m_report.chart.lines.push_back(line);
    }

    void addCeiling(const DeviceInfo& device, const QString& label) {
        const double copy = m_bench.baselineOf(device).value_or(Baseline()).copyGbPerSecond;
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
        m_report.notes.removeDuplicates();
        return std::move(m_report);
    }

private:
    [[nodiscard]] bool isTime() const { return m_report.chart.unit == Chart::Unit::Microseconds; }

    void addPoint(ChartLine& line, double size, const Measurement& measurement, bool isSubject) {
        line.points.push_back(
            {size, isTime() ? measurement.wallMicroseconds() : measurement.gbPerSecond(), measurement.isOverhead});
        m_anyOverhead = m_anyOverhead || measurement.isOverhead;
        if (measurement.timings.value().emulated) {
            m_report.notes << line.label + " is emulated.";
        }
        if (!isSubject) {
            return;
        }
        const auto bytes = static_cast<double>(measurement.usefulBytes);
        m_bytes.push_back({size, bytes});
        if (const double serial = measurement.serialMicroseconds.value_or(0); serial > 0) {
            m_serial.points.push_back({size, isTime() ? serial : bytes / serial / 1000});
        }
    }

    Bench& m_bench;
    const Study& m_study;
    StudyReport m_report;
    ChartLine m_serial{"serial CPU", ChartRole::Aside};
    std::vector<ChartPoint> m_bytes;
    bool m_anyOverhead = false;
};

/// Short enough for the margin: "sequential", or "scan/blelloch" among other families.
QString lineNameOf(const Experiment& experiment, const Experiment& subject) {
    if (experiment.family.empty()) {
        return toQt(experiment.title);
    }
    return toQt(experiment.family == subject.family ? experiment.id.substr(experiment.id.find('/') + 1)
                                                    : experiment.id);
}

} // namespace

StudyReport studySizes(Bench& bench, const Study& study, Chart::Unit unit, const std::vector<Experiment>& others,
                       const std::vector<DeviceInfo>& devices) {
    const Experiment& subject = study.subject.experiment;
    if (!subject.defaultInput) {
        return {.notes = {"This experiment takes no input whose size could vary."}};
    }
    std::vector<DeviceInfo> allDevices{study.subject.device};
    std::ranges::remove_copy(devices, std::back_inserter(allDevices), study.subject.device);
    // Devices go by the numbers that `lanescope devices` gives them, since their names are long.
    const auto on = [&](const DeviceInfo& device) {
        return allDevices.size() == 1 ? QString() : " #" + QString::number(device.index);
    };

    SizeChart chart(bench, study, unit);
    for (const DeviceInfo& device : allDevices) {
        chart.addLine(subject, device, lineNameOf(subject, subject) + on(device));
        for (const Experiment& other : others) {
            if (other.id != subject.id) {
                chart.addLine(other, device, lineNameOf(other, subject) + on(device));
            }
        }
        chart.addCeiling(device, "copy limit" + on(device));
    }
    StudyReport report = std::move(chart).report();
    for (const DeviceInfo& device : allDevices.size() > 1 ? allDevices : std::vector<DeviceInfo>()) {
        report.notes << on(device).trimmed() + " is " + toQt(device.name) + ".";
    }
    return report;
}

} // namespace lanescope
