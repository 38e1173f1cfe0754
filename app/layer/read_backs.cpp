#include "app/layer/read_backs.h"

namespace lanescope::layer {

void ShadowRead::enqueue(const QueuePlace& place, cl_mem buffer, std::size_t offset) {
    bytes.resize(entry.found.target.bytes);
    if (enqueueRead(place, buffer, offset, bytes, &event) != CL_SUCCESS) {
        event = nullptr;
    }
}

void ReadBacks::await(ShadowRead read) {
    if (read.event != nullptr) {
        m_awaited.push_back(std::move(read));
    }
}

void ReadBacks::collect() {
    std::erase_if(m_awaited, [this](const ShadowRead& read) {
        const auto status = infoOf<cl_int>(driver().clGetEventInfo, read.event, CL_EVENT_COMMAND_EXECUTION_STATUS);
        if (status > CL_COMPLETE) {
            return false;
        }
        if (status == CL_COMPLETE) {
            m_journal.addReadBack(read.entry, {read.bytes.data(), read.bytes.size()});
        }
        driver().clReleaseEvent(read.event);
        return true;
    });
}

} // namespace lanescope::layer
