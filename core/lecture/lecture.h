#pragma once

#include "core/experiment/experiment.h"

/// A lecture file as plain values. docs/teaching.md says what each key means.
namespace lanescope {

/// Steps of a run, by what they do, so that the name outlasts changes to the input and to the folds. Numbers count from
/// 1, and zero or an empty text leaves the choice open.
struct StepName {
    std::uint32_t pass = 0;
    /// Words of the statement.
    std::string statement;
    /// Which of the statement's executions in the pass.
    std::uint32_t turn = 0;
    /// In place of all those: counted through all passes, where 0 is the start.
    std::optional<std::uint64_t> number;

    bool operator==(const StepName&) const = default;
};

struct StopRun {
    /// A lesson's id, or a file.
    std::string target;
    Settings settings;
    /// As --device. Empty for the one that the lecture is given on.
    std::string device;

    bool operator==(const StopRun&) const = default;
};

struct Stop {
    std::string title;
    /// Markdown.
    std::string note;
    /// None for words alone, and two for a comparison. The second takes from the first what it does not set itself.
    std::vector<StopRun> runs;
    /// These three name steps of the first run.
    StepName from;
    StepName to;
    std::optional<StepName> predict;
    /// Whether it opens on the source. Unless told, only a comparison does.
    std::optional<bool> listing;
    // What is not set here is as the experiment asks for it.
    std::optional<CostOverlay> overlay;
    std::uint32_t warpWidth = 0;
    std::uint32_t bankCount = 0;
    /// "rows", "grid", or empty.
    std::string picture;
    bool unfolded = false;
    bool everyStatement = false;
    /// The name of a chart of the first run, which takes the place of its steps.
    std::string chart;

    bool operator==(const Stop&) const = default;
};

struct Lecture {
    /// A shipped lecture's id, or the path that it was opened from.
    std::string id;
    std::string title;
    std::vector<Stop> stops;

    [[nodiscard]] bool isShipped() const { return originOf(id) == Origin::Lesson; }
    bool operator==(const Lecture&) const = default;
};

inline constexpr std::size_t mostStops = 200;
/// In the order of CostOverlay.
inline constexpr std::array<std::string_view, 5> overlayWords{"none", "warps", "banks", "sectors", "atomics"};
inline constexpr std::array<std::string_view, 6> chartWords{"bandwidth", "time",   "ladder",
                                                            "sweep",     "passes", "roofline"};

/// Of those words. Throws InputError.
CostOverlay overlayNamed(std::string_view word);

/// Its title or, failing that, what it shows.
std::string labelOf(const Stop& stop);

/// An id that starts with "lecture/", or a TOML file that has stops.
bool isLecture(const std::string& target);

// All of these throw InputError.

/// In teaching order.
std::vector<Lecture> shippedLectures();
Lecture openLecture(const std::string& target);
/// Every file that it names must lie under its folder.
Lecture readLecture(const std::filesystem::path& path);
/// Writes the file that is its id, whole or not at all, and gives what reads back.
Lecture saveLecture(const Lecture& lecture);

} // namespace lanescope
