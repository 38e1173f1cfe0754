#pragma once

#include "app/cuda/launch.h"
#include "app/layer/journal_writer.h"

namespace lanescope::cuda {

/// Tells the journal what the program does. What the host writes is told only once a captured launch needs it.
class Transcript {
public:
    explicit Transcript(layer::JournalWriter& journal) : m_journal(journal) {}

    /// Before it runs. Gives whether it is captured.
    bool addLaunch(const Launch& launch, Unit& unit, const std::string& device);
    /// The host has changed these bytes, perhaps with a copy from `source`.
    void addWrite(const Location& target, std::size_t bytes, const Location& source = {});
    void addRead(const Location& source, std::size_t bytes);

private:
    journal::Id idOf(Unit& unit);
    journal::Region regionOf(const Location& start, std::size_t bytes);
    void catchUp(Allocation& allocation);

    layer::JournalWriter& m_journal;
    journal::Id m_lastId = 0;
};

} // namespace lanescope::cuda
