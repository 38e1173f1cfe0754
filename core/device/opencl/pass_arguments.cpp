#include "core/device/opencl/pass_arguments.h"

#include <fmt/core.h>

namespace lanescope {
namespace {

cl_channel_type channelTypeOf(const Buffer& buffer) {
    switch (buffer.type) {
    case ScalarType::Char:
        return CL_SIGNED_INT8;
    case ScalarType::UChar:
        return CL_UNSIGNED_INT8;
    case ScalarType::Short:
        return CL_SIGNED_INT16;
    case ScalarType::UShort:
        return CL_UNSIGNED_INT16;
    case ScalarType::Int:
        return CL_SIGNED_INT32;
    case ScalarType::UInt:
        return CL_UNSIGNED_INT32;
    case ScalarType::Half:
        return CL_HALF_FLOAT;
    case ScalarType::Float:
        return CL_FLOAT;
    default:
        throw InputError(fmt::format("`{}` is an image, which cannot hold {}.", buffer.name, nameOf(buffer.type)));
    }
}

// CLHPP's constructor would use a function that OpenCL 1.2 drivers lack.
cl::Sampler nearestSampler(const cl::Context& context) {
    cl_int status = CL_SUCCESS;
    cl::Sampler sampler(clCreateSampler(context(), CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &status));
    if (status != CL_SUCCESS) {
        throw cl::Error(status, "clCreateSampler");
    }
    return sampler;
}

/// PoCL's headers rename every built-in function with a macro, which catches a kernel of the same name too.
cl::Kernel kernelNamed(const cl::Program& program, const std::string& name) {
    const std::string renamed = "_cl_" + name;
    const std::string names = ";" + program.getInfo<CL_PROGRAM_KERNEL_NAMES>() + ";";
    return {program, (names.find(";" + renamed + ";") != std::string::npos ? renamed : name).c_str()};
}

} // namespace

PassArguments::PassArguments(const DeviceSession& session, const Plan& plan, const Pass& pass,
                             const DeviceBuffers& buffers)
    : m_session(session), m_pass(pass), m_buffers(buffers) {
    for (cl_uint position = 0; position < pass.arguments.size(); ++position) {
        if (const auto* image = std::get_if<ImageArgument>(&pass.arguments[position])) {
            const cl::ImageFormat format(CL_R, channelTypeOf(plan.buffers[image->buffer]));
            m_images[position] = {
                cl::Image2D(session.context(), CL_MEM_READ_WRITE, format, image->width, image->height),
                buffers[image->buffer],
                {image->width, image->height, 1}};
        } else if (std::holds_alternative<SamplerArgument>(pass.arguments[position])) {
            m_sampler = nearestSampler(session.context());
        }
    }
}

cl::Kernel PassArguments::bind(const Build& build) const {
    cl::Kernel kernel = kernelNamed(build.program, m_pass.kernel);
    for (cl_uint position = 0; position < m_pass.arguments.size(); ++position) {
        try {
            set(kernel, position);
        } catch (const cl::Error& error) {
            throw InputError(fmt::format("Argument {} of `{}` does not fit its parameter (error {} from the driver).",
                                         position + 1, m_pass.kernel, error.err()));
        }
    }
    return kernel;
}

void PassArguments::set(cl::Kernel& kernel, cl_uint position) const {
    const PassArgument& argument = m_pass.arguments[position];
    if (const auto* buffer = std::get_if<BufferIndex>(&argument)) {
        kernel.setArg(position, m_buffers[*buffer]);
    } else if (const auto* local = std::get_if<LocalArgument>(&argument)) {
        // OpenCL has no empty local memory either.
        kernel.setArg(position, cl::Local(std::max<std::size_t>(local->bytes, 1)));
    } else if (const auto* value = std::get_if<ValueArgument>(&argument)) {
        kernel.setArg(position, value->bytes.size(), value->bytes.data());
    } else if (std::holds_alternative<ImageArgument>(argument)) {
        kernel.setArg(position, m_images.at(position).image);
    } else if (std::holds_alternative<SamplerArgument>(argument)) {
        kernel.setArg(position, m_sampler);
    } else {
        kernel.setArg(position, cl::Buffer());
    }
}

void PassArguments::fillImages() const {
    for (const auto& [position, image] : m_images) {
        m_session.queue().enqueueCopyBufferToImage(image.buffer, image.image, 0, {}, image.region);
    }
}

void PassArguments::emptyImages() const {
    for (const auto& [position, image] : m_images) {
        m_session.queue().enqueueCopyImageToBuffer(image.image, image.buffer, {}, image.region, 0);
    }
}

} // namespace lanescope
