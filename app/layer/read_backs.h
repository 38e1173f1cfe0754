#pragma once

#include "app/layer/driver.h"
#include "app/layer/journal_writer.h"

#include <list>

namespace lanescope::layer {

/// A read of the layer's own, just ahead of one of the program's. The program may change or free its own memory
/// before the layer learns that a read has ended.
struct ShadowRead {
    journal::ReadBack entry;
    /// Null if the driver refused it.
    cl_event event = nullptr;
    std::vector<char> bytes;

    /// `offset` counts from the start of `buffer`, which may be a sub-buffer. It does not wait.
    void enqueue(const QueuePlace& place, cl_mem buffer, std::size_t offset);
};

/// Journals what the program's reads and maps find.
class ReadBacks {
public:
    explicit ReadBacks(JournalWriter& journal) : m_journal(journal) {}

    void await(ShadowRead read);
    /// Journals those that have ended.
    void collect();

private:
    JournalWriter& m_journal;
    std::list<ShadowRead> m_awaited;
};

} // namespace lanescope::layer
