#pragma once

#include "app/layer/memory.h"
#include "app/layer/programs.h"

#include <map>
#include <mutex>
#include <set>
#include <tuple>

namespace lanescope::layer {

/// Follows the host's kernels and their arguments, and journals the launches that are selected.
class Launches {
public:
    Launches(JournalWriter& journal, Programs& programs, Memory& memory)
        : m_journal(journal), m_programs(programs), m_memory(memory) {}

    void createKernel(cl_kernel kernel);
    void cloneKernel(cl_kernel clone, cl_kernel original) { m_kernels[clone] = m_kernels[original]; }
    void setArgument(cl_kernel kernel, cl_uint position, std::size_t size, const void* value);
    void setSharedPointer(cl_kernel kernel, cl_uint position);

    /// While one of these is open, the layer must not wait for the device.
    void openUserEvent(cl_event event) { m_openUserEvents.insert(event); }
    void closeUserEvent(cl_event event) { m_openUserEvents.erase(event); }

    /// Completes `launch`, which has its sizes, and gives whether it is now the journal's last entry. A group size of
    /// zero is left to the driver. The lock is let go while the device is waited for.
    bool capture(const QueuePlace& place, cl_kernel handle, journal::Launch& launch,
                 std::unique_lock<std::mutex>& lock);

private:
    struct Kernel {
        std::string name;
        BuiltProgram program;
        std::map<cl_uint, journal::Argument> arguments;
        std::map<cl_uint, std::shared_ptr<Allocation>> buffers;
    };

    [[nodiscard]] std::string obstacleTo(const Kernel& kernel) const;
    bool refreshBuffers(const QueuePlace& place, const Kernel& kernel, const journal::Launch& launch,
                        std::unique_lock<std::mutex>& lock);
    void chooseGroupSize(cl_command_queue queue, cl_kernel kernel, journal::Launch& launch,
                         std::unique_lock<std::mutex>& lock);

    JournalWriter& m_journal;
    Programs& m_programs;
    Memory& m_memory;
    std::map<cl_kernel, Kernel> m_kernels;
    std::set<cl_event> m_openUserEvents;
    std::map<std::tuple<cl_device_id, cl_uint, journal::Sizes>, journal::Sizes> m_driversGroupSizes;
};

} // namespace lanescope::layer
