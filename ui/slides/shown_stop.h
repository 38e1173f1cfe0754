#pragma once

#include "core/analysis/cost/hardware.h"
#include "core/engine/engine.h"
#include "core/lecture/lecture.h"
#include "core/recording/timeline.h"
#include "ui/figure/scene.h"
#include "ui/plot/chart.h"

#include <QStringList>

namespace lanescope {

/// A finished run, ready to be drawn.
struct ShownRun {
    std::shared_ptr<const Recording> recording;
    /// Markdown.
    std::string explanation;
    Timeline timeline;
    /// Those that are built already.
    std::optional<diagram::Figures> figures;
    std::optional<diagram::Focus> focus;
    std::optional<Timings> timings;
    /// The launch that was fitted to a bare kernel.
    std::shared_ptr<const bare::Guess> guess;
};

struct ShownChart {
    Chart chart;
    QStringList notes;
    bool isMeasured = false;
};

enum class Charts : std::uint8_t {
    /// From the measurements that come with the lessons, at once.
    Shipped,
    /// With the device's own beside them, which takes seconds.
    Measured,
};

/// A stop with all that it takes to show it. The window, the slides and the web page are all made from this.
struct ShownStop {
    /// A missing title is the first run's.
    Stop stop;
    /// None for words or a chart, and two for a comparison.
    std::vector<ShownRun> runs;
    /// These are stops of the first run's timeline, and `predicted` ascends.
    Position first;
    Position last;
    std::vector<Position> predicted;
    CostView cost;
    std::optional<Picture> picture;
    std::optional<ShownChart> chart;
    /// Its place in a lecture, counted from 1, and that lecture's length. Zero outside one.
    std::size_t number = 0;
    std::size_t count = 0;
};

/// What an export holds: a lecture, or one stop that stands alone.
struct Deck {
    std::string title;
    std::vector<ShownStop> stops;
};

/// Finds the stop's steps in runs that are at hand. Throws InputError if they have none of such a name.
ShownStop showStop(Stop stop, std::vector<ShownRun> runs);

/// Whether it runs anything, as words and recordings do not.
bool needsDevice(const Stop& stop);

// These throw as the engine does.

/// Runs what the stop names, and builds its figures or its chart.
ShownStop runStop(Engine& engine, const Stop& stop, const std::optional<DeviceInfo>& device, Charts charts,
                  const Supervision& supervision);
/// An error names the stop.
ShownStop runStopOf(Engine& engine, const Lecture& lecture, std::size_t index, const std::optional<DeviceInfo>& device,
                    Charts charts, const Supervision& supervision);
Deck runLecture(Engine& engine, const Lecture& lecture, const std::optional<DeviceInfo>& device, Charts charts,
                const Supervision& supervision);

} // namespace lanescope
