#pragma once

#include "core/capture/buffer_names.h"

#include <set>

namespace lanescope::capture {

/// Follows the steps of a replay, to place among them what the program read back. A run shows its buffers only just
/// after a launch and just before the next, so a read between two writes of its buffer is dropped.
class KeptReads {
public:
    void noteLaunch();
    void noteWrite(journal::Id buffer);
    void add(const journal::Write& found);

    /// Stores the latest ones, in order.
    [[nodiscard]] std::vector<spec::Read>
    store(const Journal& journal, const std::map<journal::Id, NamedBuffer>& buffers, NewFiles& files) const;

private:
    struct PlacedRead {
        journal::Write found;
        std::size_t launches = 0;
        bool followsWrite = false;
    };

    std::vector<PlacedRead> m_reads;
    std::size_t m_launches = 0;
    /// Since the latest launch.
    std::set<journal::Id> m_written;
};

} // namespace lanescope::capture
