#include "core/experiment/plan/plan_draft.h"

#include "core/base/files.h"

#include <fmt/core.h>

#include <utility>

namespace lanescope::spec {
namespace {

constexpr std::uint64_t mostWrittenBytes = std::uint64_t{8} << 30;

} // namespace

BufferIndex PlanDraft::addBuffer(Buffer buffer, Contents initial) {
    m_bufferBytes += buffer.length * sizeOf(buffer.type);
    if (m_bufferBytes > m_memoryBytes) {
        throw DeviceError(fmt::format("The buffers need {} or more, and the device has {}. Use a smaller input.",
                                      formatBytes(m_bufferBytes), formatBytes(m_memoryBytes)));
    }
    m_initials.add(std::move(initial));
    return m_plan.buffers.add(std::move(buffer));
}

void PlanDraft::addTransfer(Transfer transfer, Contents values) {
    m_writtenBytes += values ? transfer.length * sizeOf(m_plan.buffers[transfer.target].type) : 0;
    if (m_writtenBytes > mostWrittenBytes) {
        throw InputError(
            fmt::format("The host writes more than the limit of {} between passes.", formatBytes(mostWrittenBytes)));
    }
    m_writes.push_back(std::move(values));
    m_plan.closingTransfers.push_back(std::move(transfer));
}

void PlanDraft::addPass(Pass pass) {
    pass.transfers = std::exchange(m_plan.closingTransfers, {});
    m_plan.passes.add(std::move(pass));
}

void PlanDraft::makeContents() {
    for (BufferIndex buffer; buffer < m_plan.buffers.endKey(); ++buffer) {
        if (const Contents initial = std::exchange(m_initials[buffer], nullptr)) {
            m_plan.buffers[buffer].initial = initial();
        }
    }
    auto write = m_writes.begin();
    const auto fillIn = [&](std::vector<Transfer>& transfers) {
        for (Transfer& transfer : transfers) {
            if (const Contents values = std::exchange(*write++, nullptr)) {
                transfer.values = values();
            }
        }
    };
    for (Pass& pass : m_plan.passes) {
        fillIn(pass.transfers);
    }
    fillIn(m_plan.closingTransfers);
}

Plan PlanDraft::finish() && {
    makeContents();
    return std::move(m_plan);
}

} // namespace lanescope::spec
