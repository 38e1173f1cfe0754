#pragma once

#include "core/device/opencl/device_session.h"
#include "core/recording/binding.h"

namespace lanescope {

/// The memory in which the kernels of a run leave their footprints.
class DeviceFootprints {
public:
    /// Gives nothing if the device has no room for them.
    static std::optional<DeviceFootprints> allocate(const DeviceSession& session, const Plan& plan);

    [[nodiscard]] const cl::Buffer& buffer() const { return m_buffer; }
    /// The table that logformat::FootprintTable points to.
    [[nodiscard]] std::vector<cl_ulong> tableFor(const Bindings& bindings) const;
    [[nodiscard]] Footprints read(const DeviceSession& session) const;

private:
    struct Entry {
        std::size_t writers = 0;
        std::size_t reads = 0;
        std::size_t length = 0;
        std::size_t elementBytes = 1;
    };

    Table<BufferIndex, Entry> m_entries;
    std::size_t m_bytes = Footprint::writerBytes;
    cl::Buffer m_buffer;
};

} // namespace lanescope
