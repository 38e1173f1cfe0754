#pragma once

#include "core/recording/timeline.h"

namespace lanescope {

/// An event anywhere in a recording.
struct EventPlace {
    PassIndex pass;
    EventIndex event;

    auto operator<=>(const EventPlace&) const = default;
};

/// An element of a buffer as it stood before a pass or, if there is no such pass, at the end.
struct BufferCell {
    BufferIndex buffer;
    std::size_t index = 0;
    PassIndex before;

    auto operator<=>(const BufferCell&) const = default;
};

/// What a value came from, or what it went on to feed. Addresses and conditions do not count.
struct Flow {
    /// Ascending, with the event asked about.
    std::vector<EventPlace> events;
    /// Backwards, the uploaded cells that it started from. Forwards, the final cells that it reached. Ascending.
    std::vector<BufferCell> cells;
    /// Backwards, it met a value written by a group that is not traced. Forwards, such a group may have read it.
    bool incomplete = false;
};

/// Follows values through a recording, across passes. The recording must outlive it.
class Lineage {
public:
    explicit Lineage(const Recording& recording);

    /// The traced write that gave a cell its value.
    [[nodiscard]] std::optional<EventPlace> writerOf(BufferCell cell) const;

    [[nodiscard]] Flow backward(EventPlace event) const;
    [[nodiscard]] Flow backward(BufferCell cell) const;
    [[nodiscard]] Flow forward(EventPlace event) const;
    [[nodiscard]] Flow forward(BufferCell cell) const;

private:
    std::shared_ptr<const class FlowGraph> m_graph;
};

} // namespace lanescope
