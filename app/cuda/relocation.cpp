#include "app/cuda/relocation.h"

#include "core/program/stored_pointers.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace lanescope::cuda {
namespace {

using logformat::pointerOffsetBits;

std::uint64_t wordAt(const std::byte* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

void overwrite(Allocation& allocation, std::size_t offset, std::span<const std::byte> bytes) {
    if (!std::ranges::equal(bytes, allocation.contents.subspan(offset, bytes.size()))) {
        std::ranges::copy(bytes, allocation.contents.subspan(offset).begin());
        allocation.snapshot.reset();
        allocation.noteChange({0, allocation.contents.size()});
    }
}

void overwrite(Allocation& allocation, std::size_t offset, std::uint64_t word) {
    overwrite(allocation, offset, std::as_bytes(std::span(&word, 1)));
}

} // namespace

std::size_t Relocation::Pieces::end() const {
    return allocations.empty() ? 0 : allocations.rbegin()->first + allocations.rbegin()->second->contents.size();
}

Relocation::Relocation(Memory& memory, Launch& launch, const ProgramMap& program)
    : m_memory(memory), m_launch(launch), m_program(program), m_pieces(launch.arguments.size()) {
    for (std::size_t position = 0; position < launch.arguments.size(); ++position) {
        place(launch.arguments[position].target, position);
    }
    for (; !m_unvisited.empty(); m_unvisited.pop_front()) {
        relocateAll(m_unvisited.front().first, m_unvisited.front().second);
    }
    for (std::size_t position = 0; position < launch.arguments.size(); ++position) {
        if (isPointee(launch.signature.parameters[position]) && !m_pieces[position].allocations.empty()) {
            bind(position);
        }
    }
}

std::vector<Relocation::Link> Relocation::linksOf(std::size_t position) const {
    const std::vector<KernelParameter>& parameters = m_launch.signature.parameters;
    std::size_t holder = position;
    for (std::size_t outer = position; isPointee(parameters[outer]);) {
        outer = parameters[outer].position;
        holder = parameters[outer].type == parameters[position].type ? outer : holder;
    }
    std::vector<Link> links;
    for (std::size_t each = 0; each < parameters.size(); ++each) {
        if (isPointee(parameters[each]) && parameters[each].position == holder) {
            links.push_back({parameters[each].offset, each});
        }
    }
    return links;
}

/// An allocation goes with the first parameter that leads to it.
void Relocation::place(const Location& target, std::size_t position) {
    if (target.allocation == nullptr || m_starts.contains(target.allocation)) {
        return;
    }
    // So that a row may be read in vectors, as one from cudaMalloc may.
    constexpr std::size_t widestAccess = 16;
    const std::size_t step =
        std::lcm(widestAccess, std::max<std::size_t>(m_launch.signature.parameters[position].type.bytes, 1));
    const std::size_t start = (m_pieces[position].end() + step - 1) / step * step;
    const auto object = std::ranges::find_if(m_program.objects, [&](const Object& each) {
        return each.kind == Object::Kind::Argument && each.parameter == position;
    });
    const auto number = static_cast<std::uint64_t>(object - m_program.objects.begin());
    m_pieces[position].allocations[start] = target.allocation;
    m_starts[target.allocation] = storedPointerBit + ((number + 1) << pointerOffsetBits) + start;
    m_unvisited.emplace_back(target, position);
}

void Relocation::relocateAll(const Location& start, std::size_t position) {
    Allocation& holder = *start.allocation;
    const std::size_t stride = m_launch.signature.parameters[position].type.bytes;
    for (const Link& link : linksOf(position)) {
        for (std::size_t offset = start.offset % stride + link.offset;
             offset + sizeof(std::uint64_t) <= holder.contents.size(); offset += stride) {
            const std::byte* pointer = &holder.contents[offset];
            m_slots.push_back({&holder, offset, wordAt(pointer), relocated(pointer, link.position)});
            overwrite(holder, offset, m_slots.back().relocated);
        }
    }
}

std::uint64_t Relocation::relocated(const std::byte* pointer, std::size_t position) {
    const Launch::Argument followed = followPointer(m_memory, pointer);
    if (followed.target.allocation == nullptr) {
        // A null pointer is the least likely to be a mistake.
        std::string& flaw = m_launch.arguments[position].flaw;
        flaw = flaw.empty() || wordAt(pointer) != 0 ? followed.flaw : flaw;
        return wordAt(pointer);
    }
    place(followed.target, position);
    return m_starts.at(followed.target.allocation) + followed.target.offset;
}

void Relocation::bind(std::size_t position) {
    Pieces& pieces = m_pieces[position];
    Allocation* whole = pieces.allocations.begin()->second;
    if (pieces.allocations.size() > 1) {
        pieces.joined.resize(pieces.end());
        pieces.pool = {.contents = pieces.joined};
        for (const auto& [start, allocation] : pieces.allocations) {
            overwrite(pieces.pool, start, allocation->contents);
        }
        whole = &pieces.pool;
    }
    m_launch.arguments[position].target = {whole};
    m_launch.allocations.push_back(whole);
}

bool Relocation::isPool(const Allocation& allocation) const {
    return std::ranges::any_of(m_pieces, [&](const Pieces& pieces) { return &pieces.pool == &allocation; });
}

std::uint64_t Relocation::forHost(std::uint64_t pointer) const {
    const std::uint64_t number = ((pointer & ~storedPointerBit) >> pointerOffsetBits) - 1;
    if (number >= m_program.memoryObjects) {
        return pointer;
    }
    const Object& object = m_program.objects[ObjectId(number)];
    if (object.kind != Object::Kind::Argument) {
        return pointer;
    }
    const std::uint64_t offset = pointer % (std::uint64_t{1} << pointerOffsetBits);
    const std::map<std::size_t, Allocation*>& pieces = m_pieces[object.parameter].allocations;
    if (pieces.size() > 1) {
        const auto& [start, allocation] = *std::prev(pieces.upper_bound(offset));
        return reinterpret_cast<std::uintptr_t>(allocation->address) + offset - start;
    }
    const Allocation* whole = m_launch.arguments[object.parameter].target.allocation;
    return whole == nullptr ? pointer : reinterpret_cast<std::uintptr_t>(whole->address) + offset;
}

void Relocation::undo() {
    for (const Pieces& pieces : m_pieces) {
        if (pieces.allocations.size() < 2) {
            continue;
        }
        for (const auto& [start, allocation] : pieces.allocations) {
            overwrite(*allocation, 0, std::span(pieces.joined).subspan(start, allocation->contents.size()));
        }
    }
    for (const Slot& slot : m_slots) {
        const std::uint64_t left = wordAt(&slot.holder->contents[slot.offset]);
        overwrite(*slot.holder, slot.offset, left == slot.relocated ? slot.original : forHost(left));
    }
}

} // namespace lanescope::cuda
