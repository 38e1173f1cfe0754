#include "core/device/opencl/device_shadows.h"

#include "core/device/opencl/mapping.h"
#include "core/program/shadow_format.h"

namespace lanescope {

using shadowformat::GlobalState;

DeviceShadows::DeviceShadows(const DeviceSession& session, const ShadowLayout& layout, const Checker& checker)
    : m_session(session), m_layout(layout), m_checker(checker),
      m_buffer(session.context(), CL_MEM_READ_WRITE, (layout.globalCells + 1) * sizeof(GlobalState)) {
    for (const auto& [buffer, shadow] : layout.buffers) {
        if (shadow.cells > 0) {
            clear(shadow, checker.writtenBytesOf(buffer));
        }
    }
}

void DeviceShadows::clear(const ShadowLayout::OfBuffer& shadow, const ByteBits& written) const {
    const std::size_t offset = shadow.first * sizeof(GlobalState);
    const std::size_t bytes = shadow.cells * sizeof(GlobalState);
    if (!written.tracks() || !written.any(0, shadow.cells * shadow.cellBytes)) {
        m_session.queue().enqueueFillBuffer(m_buffer, shadowformat::untouched(!written.tracks()), offset, bytes);
        return;
    }
    std::vector<GlobalState> states(shadow.cells);
    for (std::size_t cell = 0; cell < shadow.cells; ++cell) {
        states[cell] = shadowformat::untouched(written.all(cell * shadow.cellBytes, shadow.cellBytes));
    }
    m_session.queue().enqueueWriteBuffer(m_buffer, CL_TRUE, offset, bytes, states.data());
}

std::map<BufferIndex, ByteBits> DeviceShadows::readWritten() const {
    std::map<BufferIndex, ByteBits> written;
    std::optional<Mapping<GlobalState>> mapping;
    for (const auto& [buffer, shadow] : m_layout.buffers) {
        if (!shadow.mayBeWritten || shadow.cells == 0 || !m_checker.writtenBytesOf(buffer).tracks()) {
            continue;
        }
        if (!mapping) {
            mapping.emplace(m_session.queue(), m_buffer, m_layout.globalCells);
        }
        ByteBits& bits = written[buffer] = m_checker.writtenBytesOf(buffer);
        const auto states = mapping->elements().subspan(shadow.first, shadow.cells);
        for (auto first = states.begin(); first != states.end();) {
            const auto end = std::find_if_not(first, states.end(), shadowformat::isSet);
            bits.set(static_cast<std::size_t>(first - states.begin()) * shadow.cellBytes,
                     static_cast<std::size_t>(end - first) * shadow.cellBytes);
            first = std::find_if(end, states.end(), shadowformat::isSet);
        }
    }
    return written;
}

} // namespace lanescope
