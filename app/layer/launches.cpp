#include "app/layer/launches.h"

#include <algorithm>
#include <cstring>

namespace lanescope::layer {

void Launches::createKernel(cl_kernel kernel) {
    m_kernels[kernel] = {textOf(driver().clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME),
                         m_programs.find(infoOf<cl_program>(driver().clGetKernelInfo, kernel, CL_KERNEL_PROGRAM))};
}

void Launches::setArgument(cl_kernel kernel, cl_uint position, std::size_t size, const void* value) {
    Kernel& known = m_kernels[kernel];
    known.arguments[position] = {size, value != nullptr ? std::string(static_cast<const char*>(value), size) : ""};
    known.buffers.erase(position);
    if (value != nullptr && size == sizeof(void*)) {
        cl_mem handle = nullptr;
        std::memcpy(static_cast<void*>(&handle), value, size);
        if (auto buffer = m_memory.find(handle); buffer && buffer->sampler) {
            known.arguments[position].sampler = *buffer->sampler;
        } else if (buffer) {
            known.buffers[position] = std::move(buffer);
        }
    }
}

void Launches::setSharedPointer(cl_kernel kernel, cl_uint position) {
    m_kernels[kernel].buffers[position] =
        std::make_shared<Allocation>(Allocation{.otherKind = "shared virtual memory"});
}

bool Launches::capture(const QueuePlace& place, cl_kernel handle, journal::Launch& launch,
                       std::unique_lock<std::mutex>& lock) {
    const Kernel kernel = m_kernels[handle];
    launch.kernel = kernel.name;
    launch.number = m_journal.countLaunch(kernel.name);
    bool captured = m_journal.selects(launch);
    if (captured) {
        for (const auto& [position, buffer] : kernel.buffers) {
            Memory::checkHostArray(buffer->whole());
        }
        if (const std::string obstacle = obstacleTo(kernel); !obstacle.empty()) {
            m_journal.remark("`" + kernel.name + "` is not captured: " + obstacle + ".");
            captured = false;
        }
    }
    if (captured && launch.local[0] == 0) {
        chooseGroupSize(place.queue, handle, launch, lock);
    }
    captured = captured && refreshBuffers(place, kernel, launch, lock);
    if (m_journal.isClosed()) {
        m_memory.close();
    }
    for (const auto& [position, buffer] : kernel.buffers) {
        m_memory.noteLaunch(*buffer, captured);
    }
    if (captured) {
        launch.device = textOf(driver().clGetDeviceInfo, deviceOf(place.queue), CL_DEVICE_NAME);
        launch.program = m_programs.idOf(*kernel.program);
        launch.arguments = kernel.arguments;
        for (const auto& [position, buffer] : kernel.buffers) {
            launch.arguments[position].buffer = m_memory.idOf(*buffer);
        }
        m_journal.add(launch);
    }
    return captured;
}

std::string Launches::obstacleTo(const Kernel& kernel) const {
    if (!kernel.program) {
        return "its program was made from a binary, not from source. If the host keeps a cache, empty it";
    }
    for (const auto& [position, buffer] : kernel.buffers) {
        if (!buffer->otherKind.empty()) {
            return "it takes " + buffer->otherKind;
        }
        if (buffer->whole().stale && !m_openUserEvents.empty()) {
            return "its buffers cannot be read while a user event is open";
        }
    }
    return {};
}

bool Launches::refreshBuffers(const QueuePlace& place, const Kernel& kernel, const journal::Launch& launch,
                              std::unique_lock<std::mutex>& lock) {
    for (const auto& [position, argument] : kernel.buffers) {
        Allocation& buffer = argument->whole();
        const std::size_t bytes = buffer.entry.bytes;
        if (!m_journal.admitsData(launch, bytes + (buffer.stale ? m_journal.dataBytes() : 0))) {
            return false;
        }
        if (buffer.stale) {
            lock.unlock();
            const std::optional<std::string> contents = contentsAt(place, buffer.handle, bytes);
            lock.lock();
            if (!contents || !m_memory.refresh(buffer, *contents)) {
                m_journal.remark("`" + kernel.name + "` is not captured: its buffers could not be read and stored.");
                return false;
            }
        }
    }
    return true;
}

void Launches::chooseGroupSize(cl_command_queue queue, cl_kernel kernel, journal::Launch& launch,
                               std::unique_lock<std::mutex>& lock) {
    cl_device_id device = deviceOf(queue);
    const auto query = driver().clGetKernelWorkGroupInfo;
    launch.local = infoOf<journal::Sizes>(query, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    if (launch.local[0] != 0) {
        return;
    }
    const std::tuple key(device, launch.dimensions, launch.global);
    if (!m_driversGroupSizes.contains(key)) {
        lock.unlock();
        const journal::Sizes chosen = driversGroupSize(queue, launch);
        lock.lock();
        m_driversGroupSizes[key] = chosen;
    }
    launch.local = fittedGroupSize(m_driversGroupSizes[key],
                                   infoOf<std::size_t>(query, kernel, device, CL_KERNEL_WORK_GROUP_SIZE));
    launch.driverChoseGroups = true;
}

} // namespace lanescope::layer
