#pragma once

#include "core/device/opencl/device_buffers.h"

namespace lanescope {

/// The arguments of one pass, as OpenCL objects.
class PassArguments {
public:
    PassArguments(const DeviceSession& session, const Plan& plan, const Pass& pass, const DeviceBuffers& buffers);

    /// The pass's kernel from a build, with the pass's own arguments set.
    [[nodiscard]] cl::Kernel bind(const Build& build) const;

    /// To enqueue before the pass's first launch and after its last.
    void fillImages() const;
    void emptyImages() const;

private:
    struct Image {
        cl::Image2D image;
        cl::Buffer buffer;
        std::array<std::size_t, 3> region;
    };

    void set(cl::Kernel& kernel, cl_uint position) const;

    const DeviceSession& m_session;
    const Pass& m_pass;
    const DeviceBuffers& m_buffers;
    std::map<cl_uint, Image> m_images;
    cl::Sampler m_sampler;
};

} // namespace lanescope
