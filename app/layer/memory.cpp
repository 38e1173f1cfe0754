#include "app/layer/memory.h"

#include <algorithm>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace lanescope::layer {
namespace {

/// Beyond this many, buffers are read before each launch instead.
constexpr std::size_t mostTransfers = 1024;
constexpr std::size_t rememberedReads = 256;

/// Nothing if the program has freed the memory.
std::optional<std::size_t> hashOf(std::string_view memory) {
    const std::size_t intoPage = reinterpret_cast<std::uintptr_t>(memory.data()) % ::sysconf(_SC_PAGESIZE);
    if (::msync(const_cast<char*>(memory.data() - intoPage), intoPage + memory.size(), MS_ASYNC) != 0) {
        return std::nullopt;
    }
    return std::hash<std::string_view>()(memory);
}

bool overlap(std::string_view one, std::string_view other) {
    return std::less()(one.begin(), other.end()) && std::less()(other.begin(), one.end());
}

journal::Buffer entryFor(cl_mem_flags flags, std::size_t bytes, std::size_t origin = 0) {
    return {.bytes = bytes,
            .readOnly = (flags & CL_MEM_READ_ONLY) != 0,
            .writeOnly = (flags & CL_MEM_WRITE_ONLY) != 0,
            .origin = origin};
}

} // namespace

void Memory::create(cl_mem handle, cl_mem_flags flags, const journal::Buffer& entry, std::string_view hostArray) {
    const auto buffer = m_allocations[handle] =
        std::make_shared<Allocation>(Allocation{.handle = handle, .entry = entry});
    if ((flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR)) == 0) {
        return;
    }
    buffer->stale = hostArray.size() != entry.bytes;
    if (!buffer->stale) {
        write(handle, 0, entry.bytes, hostArray);
    }
    if ((flags & CL_MEM_USE_HOST_PTR) != 0) {
        buffer->hostArray = hostArray;
        buffer->hostHash = buffer->stale ? std::nullopt : hashOf(hostArray);
    }
}

void Memory::createBuffer(cl_mem handle, cl_mem_flags flags, std::size_t bytes, const void* hostPointer) {
    create(handle, flags, entryFor(flags, bytes), {static_cast<const char*>(hostPointer), bytes});
}

void Memory::createImage(cl_mem handle, cl_mem_flags flags, const journal::Image& image, std::size_t rowPitch,
                         const void* hostPointer) {
    const std::size_t rowBytes = image.width * image.format.pixelBytes();
    journal::Buffer entry = entryFor(flags, image.height * rowBytes);
    entry.image = image;
    create(handle, flags, entry,
           {static_cast<const char*>(hostPointer), (image.height - 1) * std::max(rowPitch, rowBytes) + rowBytes});
}

void Memory::createSampler(cl_sampler handle, const SamplerArgument& sampler) {
    m_allocations[reinterpret_cast<cl_mem>(handle)] = std::make_shared<Allocation>(Allocation{.sampler = sampler});
}

void Memory::createSubBuffer(cl_mem handle, cl_mem parent, const cl_buffer_region& region) {
    const auto flags = infoOf<cl_mem_flags>(driver().clGetMemObjectInfo, handle, CL_MEM_FLAGS);
    m_allocations[handle] = std::make_shared<Allocation>(Allocation{
        .handle = handle, .entry = entryFor(flags, region.size, region.origin), .parent = find(parent), .stale = true});
}

void Memory::createOther(cl_mem handle, std::string kind) {
    m_allocations[handle] = std::make_shared<Allocation>(Allocation{.handle = handle, .otherKind = std::move(kind)});
}

void Memory::write(cl_mem handle, std::size_t offset, std::size_t bytes, std::string_view data) {
    if (const auto target = locate(handle, offset, bytes)) {
        const bool mayChange = std::ranges::any_of(m_expectedReads, [&](auto read) { return overlap(read, data); });
        target->buffer->stale = !follows(*target, data.size()) || mayChange || !journalWrite(*target, data);
    }
}

void Memory::copy(cl_mem source, cl_mem target, std::size_t from, std::size_t to, std::size_t bytes) {
    const auto origin = locate(source, from, bytes);
    const auto destination = locate(target, to, bytes);
    if (!destination) {
        return;
    }
    if (origin) {
        checkHostArray(*origin->buffer);
    }
    destination->buffer->stale = !follows(*destination, 0) || !origin || origin->buffer->stale;
    if (!destination->buffer->stale) {
        destination->buffer->launched |= origin->buffer->launched;
        m_journal.add(journal::Copy{regionOf(*destination), regionOf(*origin)});
    }
}

std::optional<journal::ReadBack> Memory::read(cl_mem handle, std::size_t offset, std::size_t bytes, bool isRectangle) {
    const auto source = locate(handle, offset, bytes);
    if (!source || m_closed) {
        return std::nullopt;
    }
    Allocation& buffer = *source->buffer;
    checkHostArray(buffer);
    if (!buffer.launched) {
        if (buffer.stale) {
            m_journal.add(journal::Read{.isStale = true});
        }
        return std::nullopt;
    }
    // The launches that the user has left out are no fault of the replay.
    const bool isCompared = !buffer.stale || m_journal.selection().kernels.empty();
    const journal::Id number = isCompared ? m_journal.admitRead(bytes) : 0;
    // An experiment's result cannot be a rectangle, so it is the buffer that holds it.
    const Part result = isRectangle ? locate(handle, 0, find(handle)->entry.bytes).value_or(*source) : *source;
    m_journal.add(journal::Read{regionOf(result), buffer.stale, number});
    return number == 0 ? std::nullopt : std::optional(journal::ReadBack{number, {regionOf(*source)}});
}

void Memory::expectRead(std::string_view hostMemory) {
    m_expectedReads.push_front(hostMemory);
    m_expectedReads.resize(std::min(m_expectedReads.size(), rememberedReads));
}

void Memory::map(cl_mem handle, Mapping mapping, cl_map_flags flags, bool isReady) {
    const auto part = locate(handle, mapping.offset, mapping.hasGaps ? 1 : mapping.memory.size());
    if (part && flags != CL_MAP_READ) {
        const bool showsResults = mayLook(flags) && isReady && part->buffer->launched;
        mapping.hash = showsResults ? hashOf(mapping.memory) : std::nullopt;
        m_mappings.insert({{handle, mapping.memory.data()}, mapping});
    }
}

void Memory::unmap(cl_mem handle, const void* pointer) {
    if (const auto node = m_mappings.extract({handle, pointer})) {
        const Mapping& mapping = node.mapped();
        if (!mapping.hash || mapping.hash != hashOf(mapping.memory)) {
            // The program was to write here, so a change to its own array is no surprise.
            find(handle)->whole().hostHash.reset();
            if (mapping.hasGaps) {
                markStale(handle);
            } else {
                write(handle, mapping.offset, mapping.memory.size(), mapping.memory);
            }
        }
    }
}

void Memory::markStale(cl_mem handle) {
    if (const auto buffer = find(handle)) {
        buffer->whole().stale = true;
    }
}

void Memory::markAllStale() {
    for (const auto& [handle, buffer] : m_allocations) {
        buffer->stale = true;
    }
}

void Memory::noteWait() {
    m_readBacks.collect();
    for (cl_mem handle : std::exchange(m_changingHostArrays, {})) {
        Allocation& buffer = *find(handle);
        buffer.hostHash = buffer.hostArray.empty() ? std::nullopt : hashOf(buffer.hostArray);
    }
}

void Memory::checkHostArray(Allocation& buffer) {
    buffer.stale = buffer.stale || (buffer.hostHash && buffer.hostHash != hashOf(buffer.hostArray));
}

void Memory::noteLaunch(Allocation& buffer, bool captured) {
    Allocation& whole = buffer.whole();
    whole.launched |= captured;
    if (!buffer.entry.readOnly) {
        whole.stale |= !captured;
        expectHostArrayChange(whole);
    }
}

bool Memory::refresh(Allocation& buffer, std::string_view contents) {
    buffer.stale = !journalWrite({&buffer, 0, contents.size()}, contents);
    buffer.hostHash = buffer.hostArray.empty() ? std::nullopt : hashOf(buffer.hostArray);
    return !buffer.stale;
}

std::shared_ptr<Allocation> Memory::find(cl_mem handle) const {
    const auto found = m_allocations.find(handle);
    return found == m_allocations.end() ? nullptr : found->second;
}

journal::Id Memory::idOf(Allocation& buffer) {
    for (Allocation* each : {&buffer.whole(), &buffer}) {
        if (each->entry.id == 0) {
            each->entry.parent = each->parent ? each->parent->entry.id : 0;
            each->entry.id = ++m_lastId;
            m_journal.add(each->entry);
        }
    }
    return buffer.entry.id;
}

std::optional<Memory::Part> Memory::locate(cl_mem handle, std::size_t offset, std::size_t bytes) const {
    const auto buffer = find(handle);
    if (!buffer || bytes == 0 || offset > buffer->entry.bytes || bytes > buffer->entry.bytes - offset) {
        return std::nullopt;
    }
    return Part{&buffer->whole(), (buffer->parent ? buffer->entry.origin : 0) + offset, bytes};
}

bool Memory::follows(const Part& target, std::size_t dataBytes) {
    Allocation& buffer = *target.buffer;
    checkHostArray(buffer);
    expectHostArrayChange(buffer);
    const LaunchSelection& selection = m_journal.selection();
    const bool isWanted = buffer.launched || (selection.kernels.empty() && selection.first == 1);
    // No kernel may ever use this buffer, so half the room is kept for those that one does.
    const bool fits = m_transfers < mostTransfers && m_journal.dataBytes() + dataBytes <= mostCapturedBytes / 2;
    const bool isFollowed = !m_closed && isWanted && fits && (!buffer.stale || target.bytes == buffer.entry.bytes);
    m_transfers += isFollowed ? 1 : 0;
    return isFollowed;
}

bool Memory::journalWrite(const Part& target, std::string_view data) {
    const auto position = m_journal.store(data);
    if (position) {
        m_journal.add(journal::Write{regionOf(target), *position, data.size()});
    }
    return position.has_value();
}

journal::Region Memory::regionOf(const Part& part) {
    return {idOf(*part.buffer), part.offset, part.bytes};
}

void Memory::expectHostArrayChange(Allocation& buffer) {
    if (!buffer.hostArray.empty() && !buffer.stale && !m_closed) {
        buffer.hostHash.reset();
        m_changingHostArrays.insert(buffer.handle);
    }
}

} // namespace lanescope::layer
