#pragma once

#include "core/device/opencl/device_buffers.h"

namespace lanescope {

/// The arguments of one pass, as OpenCL objects.
class PassArguments {
public:
    PassArguments(const DeviceSession& session, const Workload& workload, const Pass& pass,
                  const DeviceBuffers& buffers);

    /// The pass's kernel from a build, with the pass's own arguments set.
    [[nodiscard]] cl::Kernel bind(const Build& build) const;
    /// Gives an instrumented kernel the buffers behind the images, as its arguments from `first` on.
    void bindImageBuffers(cl::Kernel& kernel, cl_uint first) const;

    /// To enqueue before the pass's first launch and after its last.
    void fillImages() const;
    void emptyImages() const;

private:
    struct Image {
        cl::Image2D image;
        cl::Buffer buffer;
        std::array<std::size_t, 3> region;
        bool writable = false;
    };

    void set(cl::Kernel& kernel, cl_uint position) const;

    const DeviceSession& m_session;
    const Pass& m_pass;
    const DeviceBuffers& m_buffers;
    /// What the device's program calls the kernel.
    std::string m_entry;
    std::map<cl_uint, Image> m_images;
    std::map<cl_uint, cl::Sampler> m_samplers;
};

} // namespace lanescope
