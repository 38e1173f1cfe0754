#pragma once

#include "core/device/opencl/opencl.h"

#include <span>

namespace lanescope {

/// The start of a device buffer, readable by the host while this lives. A CPU device copies nothing.
template <class Element>
class Mapping {
public:
    Mapping(const cl::CommandQueue& queue, const cl::Buffer& buffer, std::size_t count)
        : m_queue(queue), m_buffer(buffer), m_count(count),
          m_start(queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, count * sizeof(Element))) {}
    ~Mapping() { clEnqueueUnmapMemObject(m_queue(), m_buffer(), m_start, 0, nullptr, nullptr); }
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;

    [[nodiscard]] std::span<const Element> elements() const { return {static_cast<const Element*>(m_start), m_count}; }

private:
    cl::CommandQueue m_queue;
    cl::Buffer m_buffer;
    std::size_t m_count;
    void* m_start;
};

} // namespace lanescope
