#pragma once

#include "core/analysis/cause/wrong_values.h"
#include "core/analysis/flow_graph.h"

namespace lanescope {

/// The traced events behind one cell. Its recording may be of the program with watched arithmetic.
class Trail {
public:
    Trail(std::shared_ptr<const Recording> recording, BufferCell cell);
    /// That of another cell in the same recording.
    [[nodiscard]] Trail of(BufferCell cell) const;

    [[nodiscard]] const Recording& recording() const { return *m_recording; }
    [[nodiscard]] const ProgramMap& program() const { return *m_recording->program; }
    [[nodiscard]] const FlowGraph& graph() const { return *m_graph; }
    [[nodiscard]] BufferCell cell() const { return m_cell; }
    [[nodiscard]] std::optional<EventPlace> write() const { return m_write; }
    /// What supplied its value.
    [[nodiscard]] const Flow& flow() const { return m_flow; }
    /// Those events and all that computed their addresses, ascending.
    [[nodiscard]] std::vector<EventPlace> withAddresses() const;
    /// A cell that fed it from a group that is not traced. One that holds no finite number comes first.
    [[nodiscard]] std::optional<BufferCell> looseEnd() const;

    [[nodiscard]] std::string lineOf(EventPlace place) const;
    /// In the sites of the program as it is shown. A mishap stands at the event that takes its value.
    [[nodiscard]] Witness witnessOf(EventPlace place) const;
    [[nodiscard]] Clue clueAt(EventPlace place, Clue::Kind kind, std::string text) const;
    /// The work-item's next event that is no part of a mishap.
    [[nodiscard]] EventPlace takerOf(EventPlace place) const;

private:
    void follow(BufferCell cell);

    std::shared_ptr<const Recording> m_recording;
    std::shared_ptr<const FlowGraph> m_graph;
    BufferCell m_cell;
    std::optional<EventPlace> m_write;
    Flow m_flow;
};

/// Those of a few right values that the traced groups wrote, spread over all there are.
std::vector<Trail> rightTrailsBeside(const Trail& trail, const WrongValues& compared);

/// Who wrote the first wrong value, and from which inputs. The trail must have a write.
Clue describeWrite(const Trail& trail, const WrongValues& compared);

} // namespace lanescope
