#pragma once

#include "core/analysis/inquiry/subject.h"

namespace lanescope {

/// All that fed a value and all that it feeds or, for a work-item, all that it did.
class Inquiry {
public:
    /// Takes time in proportion to the recording's events.
    Inquiry(std::shared_ptr<const Recording> recording, Subject subject);
    /// About the same recording. It takes time only in proportion to what it finds. Any threads may ask at once.
    Inquiry(const Inquiry& earlier, Subject subject);

    [[nodiscard]] const Recording& recording() const { return *m_recording; }
    [[nodiscard]] const Subject& subject() const { return m_subject; }
    /// Null unless the subject is one.
    [[nodiscard]] const WorkItem* workItem() const { return std::get_if<WorkItem>(&m_subject); }
    /// The traced event that gave the cell its value.
    [[nodiscard]] std::optional<EventPlace> event() const { return m_event; }
    [[nodiscard]] const Flow& behind() const { return m_behind; }
    /// For a work-item, its events.
    [[nodiscard]] const Flow& ahead() const { return m_ahead; }
    /// The data that chose an address for something behind it, as an input does for a histogram's bin.
    [[nodiscard]] const Flow& steering() const { return m_steering; }
    /// The accesses whose address it chose, and what they feed.
    [[nodiscard]] const Flow& steered() const { return m_steered; }
    /// The last traced write to the cell in each step that has one, in order.
    [[nodiscard]] const std::vector<EventPlace>& writes() const { return m_writes; }

    [[nodiscard]] Relation relationOf(EventPlace place) const;
    [[nodiscard]] Relation relationOf(BufferCell cell) const;

private:
    void follow();
    void followAddresses();

    std::shared_ptr<const Recording> m_recording;
    Subject m_subject;
    Lineage m_lineage;
    std::shared_ptr<const FlowGraph> m_graph;
    std::optional<EventPlace> m_event;
    Flow m_behind;
    Flow m_ahead;
    Flow m_steering;
    Flow m_steered;
    std::vector<EventPlace> m_writes;
};

const Event& eventAt(const Recording& recording, EventPlace place);
const Site& siteAt(const Recording& recording, EventPlace place);
Position positionOf(const Recording& recording, EventPlace place);

/// Of the writes that one step made to one cell, the one whose value stayed.
EventPlace survivorOf(const Recording& recording, EventPlace write);

/// For a load, the write or the buffer's cell that it saw. Any other event stands for itself.
Subject seenBy(const Recording& recording, EventPlace place);

} // namespace lanescope
