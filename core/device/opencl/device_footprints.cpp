#include "core/device/opencl/device_footprints.h"

#include "core/device/opencl/mapping.h"
#include "core/device/process/shared_array.h"

#include <bit>
#include <cstring>

namespace lanescope {

std::optional<DeviceFootprints> DeviceFootprints::allocate(const DeviceSession& session, const Plan& plan) {
    constexpr std::size_t unit = Footprint::writerBytes;
    DeviceFootprints footprints;
    std::size_t& bytes = footprints.m_bytes;
    for (const Buffer& buffer : plan.buffers) {
        footprints.m_entries.add({bytes, bytes + unit * buffer.length, buffer.length, sizeOf(buffer.type)});
        bytes += unit * buffer.length + (buffer.length + unit - 1) / unit * unit;
    }
    const DeviceInfo& device = session.info();
    if (bytes > std::min(device.maxBufferBytes, device.globalMemoryBytes / 4) ||
        plan.passes.size() > Footprint::mostPasses) {
        return std::nullopt;
    }
    footprints.m_buffer = cl::Buffer(session.context(), CL_MEM_READ_WRITE, bytes);
    session.queue().enqueueFillBuffer(footprints.m_buffer, cl_ulong{0}, 0, bytes);
    return footprints;
}

std::vector<cl_ulong> DeviceFootprints::tableFor(const Bindings& bindings) const {
    std::vector<cl_ulong> table;
    for (const Binding& binding : bindings) {
        const Entry entry = binding.buffer ? m_entries[*binding.buffer] : Entry();
        std::array<cl_ulong, logformat::FootprintWords> words{};
        words[logformat::FootprintWriters] = entry.writers;
        words[logformat::FootprintReads] = entry.reads;
        words[logformat::FootprintShift] = static_cast<cl_ulong>(std::countr_zero(entry.elementBytes));
        table.insert(table.end(), words.begin(), words.end());
    }
    return table;
}

Footprints DeviceFootprints::read(const DeviceSession& session) const {
    const Mapping<std::byte> mapping(session.queue(), m_buffer, m_bytes);
    // An array that would hold only zeros is left empty.
    const auto copyOf = [&](ScalarType type, std::size_t first, std::size_t length) {
        const auto bytes = mapping.elements().subspan(first, length);
        const bool isBlank = bytes.empty() || (bytes.front() == std::byte{} &&
                                               std::memcmp(bytes.data(), bytes.data() + 1, length - 1) == 0);
        return isBlank ? Array() : shareableCopy(type, bytes, Backing::Memory);
    };
    Footprints footprints;
    for (const Entry& entry : m_entries) {
        footprints.add({copyOf(ScalarType::UInt, entry.writers, entry.reads - entry.writers),
                        copyOf(ScalarType::UChar, entry.reads, entry.length)});
    }
    return footprints;
}

} // namespace lanescope
