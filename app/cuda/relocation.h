#pragma once

#include "app/cuda/launch.h"

namespace lanescope::cuda {

/// Makes the pointers that lie in a launch's memory the kernel's own, as stored_pointers.h lays down, and the host's
/// again afterwards.
class Relocation {
public:
    /// Adds what they lead to to the launch. `program` has its kernel alone.
    Relocation(Memory& memory, Launch& launch, const ProgramMap& program);

    /// The allocations that are made of several of the program's, and last only for this launch.
    [[nodiscard]] bool isPool(const Allocation& allocation) const;
    /// Once the launch's allocations have what it left.
    void undo();

private:
    struct Link {
        std::uint32_t offset = 0;
        /// The parameter for what it leads to.
        std::size_t position = 0;
    };

    /// What one parameter's buffer is made of, by the byte at which each starts.
    struct Pieces {
        std::map<std::size_t, Allocation*> allocations;
        std::vector<std::byte> joined;
        Allocation pool;

        [[nodiscard]] std::size_t end() const;
    };

    struct Slot {
        Allocation* holder = nullptr;
        std::size_t offset = 0;
        std::uint64_t original = 0;
        std::uint64_t relocated = 0;
    };

    [[nodiscard]] std::vector<Link> linksOf(std::size_t position) const;
    void place(const Location& target, std::size_t position);
    void relocateAll(const Location& start, std::size_t position);
    std::uint64_t relocated(const std::byte* pointer, std::size_t position);
    void bind(std::size_t position);
    [[nodiscard]] std::uint64_t forHost(std::uint64_t pointer) const;

    Memory& m_memory;
    Launch& m_launch;
    const ProgramMap& m_program;
    std::vector<Pieces> m_pieces;
    /// The kernel's pointer to the start of each.
    std::map<const Allocation*, std::uint64_t> m_starts;
    std::deque<std::pair<Location, std::size_t>> m_unvisited;
    std::vector<Slot> m_slots;
};

} // namespace lanescope::cuda
