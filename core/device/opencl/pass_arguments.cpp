#include "core/device/opencl/pass_arguments.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

cl::Image2D makeImage(const cl::Context& context, const ImageArgument& image, const std::string& name) {
    const cl::ImageFormat format(channelOrderOf(image.format).code, channelTypeOf(image.format)->code);
    try {
        return {context, CL_MEM_READ_WRITE, format, image.width, image.height};
    } catch (const cl::Error& error) {
        const auto device = context.getInfo<CL_CONTEXT_DEVICES>().front();
        const std::size_t width = device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>();
        const std::size_t height = device.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>();
        if (image.width > width || image.height > height) {
            throw DeviceError(fmt::format("The image {} is {} × {} pixels, and the device allows {} × {}.", name,
                                          image.width, image.height, width, height));
        }
        if (error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY) {
            throw;
        }
        throw DeviceError(
            fmt::format("The image {} is {}, and the device lacks that format.", name, image.format.toString()));
    }
}

// CLHPP's constructor would use a function that OpenCL 1.2 drivers lack.
cl::Sampler makeSampler(const cl::Context& context, SamplerArgument wanted) {
    // PoCL refuses to make it. Any read through it is a finding, and does not reach the device.
    if (wanted.addressing >= Addressing::Repeat && !wanted.normalized) {
        wanted.addressing = Addressing::ClampToEdge;
    }
    cl_int status = CL_SUCCESS;
    cl::Sampler sampler(clCreateSampler(context(), wanted.normalized ? CL_TRUE : CL_FALSE,
                                        CL_ADDRESS_NONE + static_cast<cl_addressing_mode>(wanted.addressing),
                                        wanted.linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &status));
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

PassArguments::PassArguments(const DeviceSession& session, const Workload& workload, const Pass& pass,
                             const DeviceBuffers& buffers)
    : m_session(session), m_pass(pass), m_buffers(buffers) {
    const Plan& plan = workload.plan;
    const auto kernel = std::ranges::find(workload.program.map.kernels, pass.kernel, &KernelSignature::name);
    m_entry = kernel->entry.empty() ? pass.kernel : kernel->entry;
    for (cl_uint position = 0; position < pass.arguments.size(); ++position) {
        if (const auto* image = std::get_if<ImageArgument>(&pass.arguments[position])) {
            m_images[position] = {makeImage(session.context(), *image, plan.buffers[image->buffer].name),
                                  buffers[image->buffer],
                                  {image->width, image->height, 1},
                                  !kernel->parameters.at(position).readOnly};
        } else if (const auto* sampler = std::get_if<SamplerArgument>(&pass.arguments[position])) {
            m_samplers[position] = makeSampler(session.context(), *sampler);
        }
    }
}

cl::Kernel PassArguments::bind(const Build& build) const {
    cl::Kernel kernel = kernelNamed(build.program, m_entry);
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
        kernel.setArg(position, m_samplers.at(position));
    } else {
        kernel.setArg(position, cl::Buffer());
    }
}

void PassArguments::bindImageBuffers(cl::Kernel& kernel, cl_uint first) const {
    for (const auto& [position, image] : m_images) {
        kernel.setArg(first++, image.buffer);
    }
}

void PassArguments::fillImages() const {
    for (const auto& [position, image] : m_images) {
        m_session.queue().enqueueCopyBufferToImage(image.buffer, image.image, 0, {}, image.region);
    }
}

void PassArguments::emptyImages() const {
    for (const auto& [position, image] : m_images) {
        if (image.writable) {
            m_session.queue().enqueueCopyImageToBuffer(image.image, image.buffer, {}, image.region, 0);
        }
    }
}

} // namespace lanescope
