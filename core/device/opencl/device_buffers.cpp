#include "core/device/opencl/device_buffers.h"

#include "core/device/launch_limits.h"
#include "core/device/opencl/mapping.h"
#include "core/device/process/shared_array.h"

#include <algorithm>
#include <cstring>

namespace lanescope {
namespace {

/// Beyond this, a run's snapshots go to disk.
constexpr std::size_t snapshotBytesInMemory = std::size_t{512} << 20;

std::size_t bytesOf(const Buffer& buffer) {
    return buffer.length * sizeOf(buffer.type);
}

// OpenCL has no empty buffers, and fills whole patterns only.
std::size_t allocatedBytesOf(const Buffer& buffer) {
    constexpr std::size_t widestValue = sizeof(cl_long16);
    return (std::max<std::size_t>(bytesOf(buffer), 1) + widestValue - 1) / widestValue * widestValue;
}

} // namespace

DeviceBuffers::DeviceBuffers(const DeviceSession& session, const Plan& plan) : m_session(session), m_plan(plan) {
    m_buffers.resize(plan.buffers.size());
    m_contents.resize(plan.buffers.size());
    for (const Pass& pass : plan.passes) {
        m_used.merge(buffersOf(pass));
    }
    for (PassIndex pass; pass <= plan.passes.endKey(); ++pass) {
        for (const Transfer& transfer : plan.transfersBefore(pass)) {
            m_used.insert({transfer.target, transfer.source.value_or(transfer.target)});
        }
    }
    for (const BufferIndex index : m_used) {
        m_buffers[index] = cl::Buffer(session.context(), CL_MEM_READ_WRITE, allocatedBytesOf(plan.buffers[index]));
    }
}

std::vector<cl::Event> DeviceBuffers::upload() {
    std::vector<cl::Event> uploads;
    for (const BufferIndex index : m_used) {
        m_contents[index] = m_plan.buffers[index].initial;
        if (auto event = write(index)) {
            uploads.push_back(std::move(*event));
        }
    }
    return uploads;
}

void DeviceBuffers::restore(const Pass& pass) {
    restore(buffersOf(pass));
}

void DeviceBuffers::restore(const std::set<BufferIndex>& buffers) {
    for (const BufferIndex index : buffers) {
        write(index);
    }
}

std::optional<cl::Event> DeviceBuffers::write(BufferIndex index) {
    const std::optional<Array>& contents = m_contents[index];
    if (!contents || contents->empty()) {
        m_session.queue().enqueueFillBuffer(m_buffers[index], cl_ulong{0}, 0, m_buffers[index].getInfo<CL_MEM_SIZE>());
        return std::nullopt;
    }
    cl::Event event;
    m_session.queue().enqueueWriteBuffer(m_buffers[index], CL_TRUE, 0, contents->bytes().size(),
                                         contents->bytes().data(), nullptr, &event);
    return event;
}

void DeviceBuffers::enqueue(const std::vector<Transfer>& transfers) const {
    const cl::CommandQueue& queue = m_session.queue();
    for (const Transfer& transfer : transfers) {
        const cl::Buffer& target = m_buffers[transfer.target];
        const std::size_t width = sizeOf(m_plan.buffers[transfer.target].type);
        const std::size_t offset = transfer.first * width;
        const std::size_t bytes = transfer.length * width;
        const std::byte* values = transfer.values.bytes().data();
        if (bytes == 0) {
            continue;
        }
        if (const auto source = transfer.source) {
            const std::size_t from = transfer.sourceFirst * sizeOf(m_plan.buffers[*source].type);
            queue.enqueueCopyBuffer(m_buffers[*source], target, from, offset, bytes);
        } else if (transfer.values.size() == transfer.length) {
            queue.enqueueWriteBuffer(target, CL_TRUE, offset, bytes, values);
        } else if (const cl_int status = // CLHPP needs the pattern's size at compile time.
                   clEnqueueFillBuffer(queue(), target(), values, width, offset, bytes, 0, nullptr, nullptr)) {
            throw cl::Error(status, "clEnqueueFillBuffer");
        }
    }
}

std::map<BufferIndex, Array> DeviceBuffers::transfer(const std::vector<Transfer>& transfers) {
    enqueue(transfers);
    std::set<BufferIndex> targets;
    for (const Transfer& transfer : transfers) {
        targets.insert(transfer.target);
    }
    return snapshot(targets);
}

std::map<BufferIndex, Array> DeviceBuffers::snapshot(const Pass& pass) {
    return snapshot(buffersOf(pass));
}

std::map<BufferIndex, Array> DeviceBuffers::snapshot(const std::set<BufferIndex>& buffers) {
    std::map<BufferIndex, Array> changed;
    for (const BufferIndex index : buffers) {
        const Buffer& buffer = m_plan.buffers[index];
        if (buffer.length == 0) {
            continue;
        }
        const Mapping<std::byte> mapping(m_session.queue(), m_buffers[index], bytesOf(buffer));
        if (!isUnchanged(index, mapping.elements())) {
            setAside(m_contents[index].value_or(Array()));
            m_snapshotBytes += bytesOf(buffer);
            const Backing backing = m_snapshotBytes > snapshotBytesInMemory ? Backing::Disk : Backing::Memory;
            m_contents[index] = changed[index] = shareableCopy(buffer.type, mapping.elements(), backing);
        }
    }
    return changed;
}

bool DeviceBuffers::isUnchanged(BufferIndex index, std::span<const std::byte> bytes) const {
    if (const std::optional<Array>& contents = m_contents[index]) {
        return std::memcmp(contents->bytes().data(), bytes.data(), bytes.size()) == 0;
    }
    // All zeros: the first byte is, and each equals the next.
    return bytes.front() == std::byte{0} && std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0;
}

} // namespace lanescope
