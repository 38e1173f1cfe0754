#pragma once

#include "core/device/slice.h"

namespace lanescope {

/// Room for a slice's log. Only what is written takes memory on a CPU device.
inline constexpr std::size_t usualLogWords = std::size_t{1} << 24;

struct Runaway {
    SiteId site;
    GroupIndex group;
    ItemIndex item;
};

/// Decides in which slices, and at which levels, a pass's groups run, and learns from each slice.
/// When a slice shows that the choice was bad, the pass starts again with a better one.
class PassSchedule {
public:
    /// Whether groups run at Level::Screen, until one raises a suspicion.
    enum class Screens : std::uint8_t { No, Yes, IfLogIsLong };

    struct Brief {
        std::size_t groupCount = 1;
        std::size_t groupSize = 1;
        GroupRange traced;
        std::size_t traceWords = 0;
        OtherGroups others = OtherGroups::CheckFirst;
        std::size_t checkedItems = checkedItemsPerPass;
        /// Checking at Level::Trace saves a second build where there is little to check.
        logformat::Level checkLevel = logformat::Level::Check;
        Screens screens = Screens::No;
        /// A guess, for the size of the first slice.
        std::size_t wordsPerItem = 32;
        std::size_t largestLogWords = usualLogWords;
        std::size_t mostSliceGroups = SIZE_MAX;
        /// All groups make one slice, in which they can run in any order.
        bool isIndivisible = false;
    };

    explicit PassSchedule(const Brief& brief);

    /// Nothing when the pass is over.
    [[nodiscard]] std::optional<Slice> next() const;
    /// Takes what the slice from next() left. False means that its log is no use: restore the buffers and go on
    /// from the first slice. Throws DeviceError if no log can hold a pass that is indivisible.
    bool accept(const Slice& slice, const StatusWords& status, std::chrono::nanoseconds took);

    /// Has these groups checked at Level::Trace. True means as a false from accept() does; false, that they are already
    /// or cannot be.
    bool checkInDetail(GroupRange groups);

    /// The run has a finding, or a doubt that only logs can settle. True means as a false from accept() does.
    bool stopScreening();
    /// The limits of OtherGroups::CheckUntilFinding hold from the next slice on.
    void noteFinding();
    /// If it still is when the pass is over, all groups have passed the screen.
    [[nodiscard]] bool isScreening() const { return m_brief.screens == Screens::Yes; }

    /// The groups whose logs are to be kept. Accepting a slice may drop groups of it, and later ones.
    [[nodiscard]] GroupRange traced() const { return m_brief.traced; }
    [[nodiscard]] const std::optional<Runaway>& runaway() const { return m_runaway; }

private:
    /// How large slices at one level should be.
    struct Pace {
        std::size_t groups = 1;
        std::size_t firstChunkWords = 0;
    };

    [[nodiscard]] Slice wholeSlice() const;
    [[nodiscard]] Slice stretchFrom(std::size_t group) const;
    [[nodiscard]] bool isDetailed(std::size_t group) const;
    [[nodiscard]] bool turnsToScreen(const Slice& slice, std::size_t words);
    void restart(std::size_t firstSliceGroups);
    void limitCheck(std::size_t end);
    void stopAtRunaway(const StatusWords& status);
    void makeRoomAfter(const Slice& slice);
    void makeRoomForWhole(const Slice& slice);
    void fitTraceOfWhole(const Slice& slice, std::size_t words);
    bool followsUpFault(const Slice& slice, const StatusWords& status);
    void spendBudgets(const Slice& slice, std::size_t words);
    void adjustPace(const Slice& slice, std::size_t words, std::chrono::nanoseconds took);

    Brief m_brief;
    // What earlier attempts have taught.
    std::size_t m_endGroup;
    /// From here on groups are only guarded, except for a suspect.
    std::size_t m_checkEnd;
    /// The groups before this one hold the first finding.
    std::size_t m_leastCheckEnd = 0;
    std::optional<std::size_t> m_suspect;
    std::vector<GroupRange> m_detailed;
    bool m_hasRoomForDetail = true;
    bool m_sawFault = false;
    std::optional<Runaway> m_runaway;
    std::size_t m_mostSliceGroups;
    std::size_t m_logWords;
    // This attempt.
    std::size_t m_nextGroup = 0;
    std::size_t m_tracedWords = 0;
    std::size_t m_checkedWords = 0;
    std::map<logformat::Level, Pace> m_paces;
};

} // namespace lanescope
