#pragma once

#include "core/recording/binding.h"
#include "core/recording/recording.h"

namespace lanescope {

/// A byte of an object or variable. The group matters for local memory; the work-item too for private memory.
struct Address {
    ObjectId object;
    std::uint64_t offset = 0;
    GroupIndex group;
    ItemIndex item;
};

struct CellContent {
    /// Absent if it was never written, or lies outside its object.
    std::optional<Scalar> value;
    /// The latest traced write to it in this pass.
    std::optional<EventIndex> writer;
};

/// What memory and variables held during a pass: just after a step or, with no step, at the start.
/// It is cheap to make, and a look-up is a binary search. Writes by groups that are not traced do not show.
/// The recording must outlive it.
class Memory {
public:
    Memory(const Recording& recording, PassIndex pass);

    [[nodiscard]] const Bindings& bindings() const { return m_bindings; }

    [[nodiscard]] CellContent at(const Address& address, ScalarType type, std::optional<StepIndex> step) const;
    [[nodiscard]] CellContent at(BufferIndex buffer, std::size_t index, std::optional<StepIndex> step) const;

    /// Overwrites the bytes that traced writes had reached by then, and gives the latest of those writes.
    std::optional<EventIndex> overlay(const Address& address, std::span<std::byte> bytes,
                                      std::optional<StepIndex> step) const;

    /// The writes that the byte at an address held, by rising step.
    [[nodiscard]] std::span<const CellWrite> writesTo(const Address& address) const;

private:
    [[nodiscard]] ObjectId storageOf(ObjectId object) const;

    const ProgramMap& m_program;
    const PassRecord& m_pass;
    Bindings m_bindings;
};

} // namespace lanescope
