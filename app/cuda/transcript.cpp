#include "app/cuda/transcript.h"

#include <algorithm>

namespace lanescope::cuda {
namespace {

std::string_view contentsAt(const Location& start, std::size_t bytes) {
    return {reinterpret_cast<const char*>(start.allocation->contents.data()) + start.offset, bytes};
}

bool isToldAt(const Location& start, std::size_t bytes) {
    return start.allocation != nullptr && start.allocation->id != 0 &&
           std::ranges::none_of(start.allocation->untold, [&](const Stretch& stretch) {
               return stretch.first < start.offset + bytes && start.offset < stretch.end;
           });
}

} // namespace

bool Transcript::addLaunch(const Launch& launch, Unit& unit, const std::string& device) {
    journal::Launch entry{.number = m_journal.countLaunch(launch.signature.name),
                          .kernel = launch.signature.name,
                          .device = device,
                          .dimensions = launch.range.dimensions,
                          .global = launch.range.global,
                          .local = launch.range.local};
    std::uint64_t newBytes = 0;
    for (const Allocation* allocation : launch.allocations) {
        newBytes += allocation->untold.empty() && allocation->id != 0 ? 0 : allocation->contents.size();
    }
    if (!m_journal.selects(entry) || !m_journal.admitsData(entry, m_journal.dataBytes() + newBytes)) {
        return false;
    }
    for (Allocation* allocation : launch.allocations) {
        catchUp(*allocation);
    }
    entry.program = idOf(unit);
    for (std::uint32_t position = 0; position < launch.arguments.size(); ++position) {
        const auto& [bytes, target, flaw] = launch.arguments[position];
        const bool isShared = launch.signature.parameters[position].kind == KernelParameter::Kind::Local;
        entry.arguments[position] = {.size = isShared ? launch.sharedBytes : bytes.size(),
                                     .value = bytes,
                                     .buffer = target.allocation != nullptr ? regionOf(target, 0).buffer : 0,
                                     .offset = target.offset};
    }
    m_journal.add(entry);
    return true;
}

void Transcript::addWrite(const Location& target, std::size_t bytes, const Location& source) {
    // In any other memory, the next snapshot finds the change.
    if (!target.is(Allocation::Kind::Device)) {
        return;
    }
    Allocation& changed = *target.allocation;
    changed.snapshot.reset();
    const bool overlaps =
        source.allocation == &changed && source.offset < target.offset + bytes && target.offset < source.offset + bytes;
    if (source.is(Allocation::Kind::Device) && isToldAt(source, bytes) && !overlaps && !m_journal.isClosed()) {
        std::erase_if(changed.untold, [&](const Stretch& stretch) {
            return target.offset <= stretch.first && stretch.end <= target.offset + bytes;
        });
        m_journal.add(journal::Copy{regionOf(target, bytes), regionOf(source, bytes)});
    } else {
        changed.noteChange({target.offset, target.offset + bytes});
    }
}

void Transcript::addRead(const Location& source, std::size_t bytes) {
    if (!isToldAt(source, bytes) || m_journal.isClosed()) {
        return;
    }
    const journal::Read read{.source = regionOf(source, bytes), .number = m_journal.admitRead(bytes)};
    m_journal.add(read);
    if (read.number != 0) {
        m_journal.addReadBack({read.number, {read.source}}, contentsAt(source, bytes));
    }
}

journal::Id Transcript::idOf(Unit& unit) {
    if (unit.id == 0) {
        unit.id = ++m_lastId;
        const SourceFile& file = unit.source.files.front();
        m_journal.add(journal::Program{.id = unit.id,
                                       .units = {{.text = file.text,
                                                  .folder = file.path.parent_path(),
                                                  .name = file.path.stem().string() + ".cu",
                                                  .words = unit.source.options}}});
    }
    return unit.id;
}

journal::Region Transcript::regionOf(const Location& start, std::size_t bytes) {
    Allocation& allocation = *start.allocation;
    if (allocation.id == 0) {
        allocation.id = ++m_lastId;
        m_journal.add(journal::Buffer{.id = allocation.id, .bytes = allocation.contents.size()});
    }
    return {allocation.id, start.offset, bytes};
}

void Transcript::catchUp(Allocation& allocation) {
    for (const Stretch& stretch : std::exchange(allocation.untold, {})) {
        const Location start{&allocation, stretch.first};
        std::string_view data = contentsAt(start, stretch.end - stretch.first);
        const journal::Region region = regionOf(start, data.size());
        if (data.substr(1) == data.substr(0, data.size() - 1)) {
            data = data.substr(0, 1);
        }
        if (const auto position = m_journal.store(data)) {
            m_journal.add(journal::Write{region, *position, data.size()});
        }
    }
}

} // namespace lanescope::cuda
