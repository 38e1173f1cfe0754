#pragma once

#include "core/program/plan.h"

#include <functional>

namespace lanescope::spec {

/// Numbers that are yet to be made, or nothing. May throw InputError.
using Contents = std::function<Array()>;

/// A plan whose sizes are worked out before its contents, so that one that is too large is refused at no cost.
class PlanDraft {
public:
    /// The buffers may take `memoryBytes` together.
    explicit PlanDraft(std::uint64_t memoryBytes) : m_memoryBytes(memoryBytes) {}

    /// Lacks the contents.
    Plan& plan() { return m_plan; }

    /// Throws DeviceError if the buffers outgrow the memory.
    BufferIndex addBuffer(Buffer buffer, Contents initial);
    /// Before the next pass, or after the last. Throws InputError if the host writes too much.
    void addTransfer(Transfer transfer, Contents values);
    void addPass(Pass pass);

    /// Gives the plan the contents that it lacks so far.
    void makeContents();
    Plan finish() &&;

private:
    Plan m_plan;
    std::uint64_t m_memoryBytes;
    std::uint64_t m_bufferBytes = 0;
    std::uint64_t m_writtenBytes = 0;
    /// One for each buffer and each transfer, in order.
    Table<BufferIndex, Contents> m_initials;
    std::vector<Contents> m_writes;
};

} // namespace lanescope::spec
