#pragma once

#include "app/layer/driver.h"
#include "app/layer/journal_writer.h"
#include "app/layer/read_backs.h"

#include <deque>
#include <map>
#include <memory>
#include <set>

namespace lanescope::layer {

/// One of the host's buffers, sub-buffers, images or samplers. A new one of any kind may get the handle of an old one.
struct Allocation {
    cl_mem handle = nullptr;
    /// Its id is zero until it is in the journal.
    journal::Buffer entry;
    std::shared_ptr<Allocation> parent;
    /// If it cannot be captured: "a pipe".
    std::string otherKind;
    std::optional<SamplerArgument> sampler;
    /// Something that is not in the journal has changed it, so it must be read before a launch is captured.
    bool stale = false;
    bool launched = false;
    /// The program's own array behind it, and the array's hash once the device had last finished with it.
    std::string_view hostArray;
    std::optional<std::size_t> hostHash;

    Allocation& whole() { return parent ? *parent : *this; }
};

/// Whether the program may be mapping a buffer to read it.
inline bool mayLook(cl_map_flags flags) {
    return flags == 0 || (flags & CL_MAP_READ) != 0;
}

/// Follows what the host does to its buffers. Whatever it cannot or need not journal leaves a buffer stale.
class Memory {
public:
    struct Mapping {
        std::size_t offset = 0;
        std::string_view memory;
        /// It is not one stretch of the image's bytes.
        bool hasGaps = false;
        /// Of what the program found there, if it may have come only to look.
        std::optional<std::size_t> hash;
    };

    Memory(JournalWriter& journal, ReadBacks& readBacks) : m_journal(journal), m_readBacks(readBacks) {}

    void createBuffer(cl_mem handle, cl_mem_flags flags, std::size_t bytes, const void* hostPointer);
    void createSubBuffer(cl_mem handle, cl_mem parent, const cl_buffer_region& region);
    /// A `rowPitch` of zero stands for rows with no gaps between them.
    void createImage(cl_mem handle, cl_mem_flags flags, const journal::Image& image, std::size_t rowPitch,
                     const void* hostPointer);
    void createSampler(cl_sampler handle, const SamplerArgument& sampler);
    void createOther(cl_mem handle, std::string kind);

    /// `data` is repeated if it is shorter than `bytes`.
    void write(cl_mem handle, std::size_t offset, std::size_t bytes, std::string_view data);
    void copy(cl_mem source, cl_mem target, std::size_t from, std::size_t to, std::size_t bytes);
    /// Gives what to journal of the bytes that it finds, if anything. Of a rectangle, these are the bytes from its
    /// first to its last.
    std::optional<journal::ReadBack> read(cl_mem handle, std::size_t offset, std::size_t bytes, bool isRectangle);
    /// A read that does not block fills this memory at some later time.
    void expectRead(std::string_view hostMemory);
    void map(cl_mem handle, Mapping mapping, cl_map_flags flags, bool isReady);
    void unmap(cl_mem handle, const void* pointer);
    void markStale(cl_mem handle);
    void markAllStale();

    /// The program has waited for the device.
    void noteWait();
    /// Finds out whether the program has changed its own array without a map.
    static void checkHostArray(Allocation& buffer);
    void noteLaunch(Allocation& buffer, bool captured);
    /// False if there is no room for the contents.
    bool refresh(Allocation& buffer, std::string_view contents);

    /// Null for a value that is no handle.
    [[nodiscard]] std::shared_ptr<Allocation> find(cl_mem handle) const;
    /// Journals the buffer if it is not there yet.
    journal::Id idOf(Allocation& buffer);
    /// Nothing more is journalled.
    void close() { m_closed = true; }

private:
    struct Part {
        Allocation* buffer;
        std::size_t offset;
        std::size_t bytes;
    };

    /// `hostArray` is what the flags may speak of. It is longer than the buffer if it has gaps.
    void create(cl_mem handle, cl_mem_flags flags, const journal::Buffer& entry, std::string_view hostArray);
    /// In terms of a whole buffer. Nothing if the driver is going to refuse it.
    [[nodiscard]] std::optional<Part> locate(cl_mem handle, std::size_t offset, std::size_t bytes) const;
    bool follows(const Part& target, std::size_t dataBytes);
    bool journalWrite(const Part& target, std::string_view data);
    journal::Region regionOf(const Part& part);
    void expectHostArrayChange(Allocation& buffer);

    JournalWriter& m_journal;
    ReadBacks& m_readBacks;
    std::map<cl_mem, std::shared_ptr<Allocation>> m_allocations;
    std::multimap<std::pair<cl_mem, const void*>, Mapping> m_mappings;
    std::deque<std::string_view> m_expectedReads;
    std::set<cl_mem> m_changingHostArrays;
    journal::Id m_lastId = 0;
    std::size_t m_transfers = 0;
    bool m_closed = false;
};

} // namespace lanescope::layer
