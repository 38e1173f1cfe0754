#pragma once

#include "core/device/opencl/device_session.h"

#include <set>

namespace lanescope {

/// A plan's buffers on the device, and what each held when it was last read back.
class DeviceBuffers {
public:
    /// Allocates those that a pass uses, and uploads nothing yet.
    DeviceBuffers(const DeviceSession& session, const Plan& plan);

    [[nodiscard]] bool holds(BufferIndex index) const { return m_used.contains(index); }
    [[nodiscard]] const cl::Buffer& operator[](BufferIndex index) const { return m_buffers[index]; }
    /// As last uploaded or read back. Absent for all zeros.
    [[nodiscard]] const Table<BufferIndex, std::optional<Array>>& contents() const { return m_contents; }

    /// Gives every buffer the contents it starts with. The events are those of the uploads.
    std::vector<cl::Event> upload();
    /// Undoes what a pass has done since the last snapshot.
    void restore(const Pass& pass);
    void restore(const std::set<BufferIndex>& buffers);
    /// Reads back the buffers of a pass, and gives those that changed.
    std::map<BufferIndex, Array> snapshot(const Pass& pass);
    std::map<BufferIndex, Array> snapshot(const std::set<BufferIndex>& buffers);
    /// Makes the transfers, and gives the buffers that changed.
    std::map<BufferIndex, Array> transfer(const std::vector<Transfer>& transfers);
    /// Only enqueues them, for a run that takes no snapshots.
    void enqueue(const std::vector<Transfer>& transfers) const;

private:
    std::optional<cl::Event> write(BufferIndex index);
    [[nodiscard]] bool isUnchanged(BufferIndex index, std::span<const std::byte> bytes) const;

    const DeviceSession& m_session;
    const Plan& m_plan;
    std::set<BufferIndex> m_used;
    Table<BufferIndex, cl::Buffer> m_buffers;
    Table<BufferIndex, std::optional<Array>> m_contents;
    std::size_t m_snapshotBytes = 0;
};

} // namespace lanescope
