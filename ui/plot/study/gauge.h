#pragma once

#include "ui/model/bench.h"

namespace lanescope {

/// Where a chart gets one device's measurements from.
class Gauge {
public:
    Gauge(QString name, QString description, bool isCpu)
        : m_name(std::move(name)), m_description(std::move(description)), m_isCpu(isCpu) {}
    virtual ~Gauge() = default;
    Gauge(const Gauge&) = delete;
    Gauge& operator=(const Gauge&) = delete;

    /// "H100", "this CPU".
    [[nodiscard]] const QString& name() const { return m_name; }
    /// What the name stands for, as a sentence.
    [[nodiscard]] const QString& description() const { return m_description; }
    [[nodiscard]] bool isCpu() const { return m_isCpu; }

    /// Null while it is awaited. The request's own device is passed over.
    virtual const Measured* outcomeOf(RunRequest request) = 0;
    virtual std::optional<Baseline> baseline() = 0;
    /// The sizes that it has of an experiment, in rising order. Absent if it can measure any.
    virtual std::optional<std::vector<std::size_t>> sizesOf(const RunRequest& request) = 0;

private:
    QString m_name;
    QString m_description;
    bool m_isCpu;
};

/// The first is the device on show.
using Gauges = std::vector<std::unique_ptr<Gauge>>;

/// The first question that `known` cannot answer is left in `wanted`. Both must outlive the gauge.
std::unique_ptr<Gauge> liveGauge(const DeviceInfo& device, bool isOnShow, const Measurements& known,
                                 std::optional<BenchQuestion>& wanted);
std::unique_ptr<Gauge> storedGauge(const NamedSurvey& stored);

/// The live device, or else the one whose measurements the recording carries. The bench must have a subject.
std::unique_ptr<Gauge> gaugeOnShow(const Bench& bench, std::optional<BenchQuestion>& wanted);

} // namespace lanescope
