#pragma once

#include "core/analysis/checker.h"
#include "core/device/opencl/device_session.h"
#include "core/device/shadow_layout.h"

namespace lanescope {

/// The shadows of a pass's buffers, for one attempt to screen it.
class DeviceShadows {
public:
    /// The checker knows which bytes have values as the pass begins.
    DeviceShadows(const DeviceSession& session, const ShadowLayout& layout, const Checker& checker);

    [[nodiscard]] const ShadowLayout& layout() const { return m_layout; }
    [[nodiscard]] const cl::Buffer& buffer() const { return m_buffer; }
    /// As Screened::written, once all groups have run.
    [[nodiscard]] std::map<BufferIndex, ByteBits> readWritten() const;

private:
    void clear(const ShadowLayout::OfBuffer& shadow, const ByteBits& written) const;

    const DeviceSession& m_session;
    const ShadowLayout& m_layout;
    const Checker& m_checker;
    cl::Buffer m_buffer;
};

} // namespace lanescope
