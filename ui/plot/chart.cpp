#include "ui/plot/chart.h"

#include "core/engine/measurement.h"
#include "core/recording/timing_remark.h"

namespace lanescope {

std::vector<ChartBar> passBars(const Timings& timings, std::optional<PassIndex> current) {
    std::vector<ChartBar> bars{{"upload", timings.upload, ChartRole::Aside}};
    const QString remark = QString(remarkOn(timings)).remove(", ");
    for (PassIndex pass; pass < timings.passes.endKey(); ++pass) {
        bars.push_back({"pass " + QString::number(pass.value + 1), timings.passes[pass],
                        pass == current ? ChartRole::Current : ChartRole::Peer, remark});
    }
    // The gaps are what is left of the wall time, and have no spread of their own.
    const double gaps = Measurement{.timings = timings}.gapMicroseconds();
    bars.push_back({"launch gaps", Duration{gaps, gaps, gaps}, ChartRole::Aside, {}, true});
    bars.push_back({"read back", timings.readBack, ChartRole::Aside});
    return bars;
}

ChartTable tableOf(const Chart& chart) {
    if (chart.lines.empty()) {
        ChartTable table{{"label", "median_us", "lower_quartile_us", "upper_quartile_us", "remark", "column"}};
        for (const auto& [heading, bars] : chart.columns) {
            for (const ChartBar& bar : bars) {
                if (bar.time) {
                    table.push_back({bar.label, bar.time->median, bar.time->low, bar.time->high, bar.remark, heading});
                } else {
                    table.push_back({bar.label, "", "", "", bar.remark, heading});
                }
            }
        }
        return table;
    }
    // In the order of Chart::Unit.
    constexpr std::array headings{"wall_us", "gb_per_s", "gop_per_s"};
    ChartTable table{{"line", chart.unit == Chart::Unit::GopPerSecond ? "operations_per_byte" : "size",
                      headings.at(static_cast<std::size_t>(chart.unit)), "remark"}};
    for (const ChartLine& line : chart.lines) {
        for (const ChartPoint& point : line.points) {
            table.push_back({line.label, point.size, point.value, point.isOverhead ? "only overhead" : ""});
        }
    }
    return table;
}

QString formatSize(std::size_t size) {
    constexpr std::size_t kibi = 1024;
    if (size == 0 || size % kibi != 0) {
        return QString::number(size);
    }
    return size % (kibi * kibi) == 0 ? QString::number(size / (kibi * kibi)) + "M" : QString::number(size / kibi) + "K";
}

} // namespace lanescope
