#pragma once

#include "core/recording/recording.h"
#include "ui/plot/chart_export.h"

namespace lanescope {

/// What a bar or a line is to the reader, which decides how it looks.
enum class ChartRole : std::uint8_t { Current, Peer, Aside, Best, Ceiling };

struct ChartBar {
    QString label;
    /// Absent while it is awaited, or if `remark` says why there is none.
    std::optional<Duration> time;
    ChartRole role = ChartRole::Peer;
    /// Stands after the time: "1.8×", "best".
    QString remark;
    /// It is cut short rather than squash the other bars.
    bool mayBreak = false;
};

/// Each has its own scale, and the same rows as the first, which names them.
struct ChartColumn {
    QString heading;
    std::vector<ChartBar> bars;
};

struct ChartPoint {
    /// On a roofline, the operations for each byte.
    double size = 0;
    double value = 0;
    bool isOverhead = false;
};

struct ChartLine {
    QString label;
    ChartRole role = ChartRole::Peer;
    std::vector<ChartPoint> points;
};

/// Bars of times or, if it has lines, values against input size. In GopPerSecond it is a roofline.
struct Chart {
    enum class Unit : std::uint8_t { Microseconds, GbPerSecond, GopPerSecond };

    std::vector<ChartColumn> columns;
    std::vector<ChartLine> lines;
    Unit unit = Unit::Microseconds;
    /// The ends of the size axis, which stays put while points arrive.
    std::pair<double, double> sizes{1, 2};
    /// It is about to be replaced.
    bool isFaded = false;

    [[nodiscard]] bool isEmpty() const { return columns.empty() && lines.empty(); }
};

/// The upload, each pass, the launch gaps and the read back, so that pass `p` is in row `p + 1`.
std::vector<ChartBar> passBars(const Timings& timings, std::optional<PassIndex> current);

ChartTable tableOf(const Chart& chart);

/// "256", "16K", "4M", in powers of 1,024.
QString formatSize(std::size_t size);

} // namespace lanescope
