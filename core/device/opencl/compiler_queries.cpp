#include "core/device/opencl/compiler_queries.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

/// For each name, the kernel says whether it is defined, and as what. The `+ 0` serves an empty definition.
std::string probeSource(const std::vector<std::string>& names, bool withValues) {
    std::string source = "kernel void ls_probe(global long2* ls_answers) {\n";
    for (std::size_t position = 0; position < names.size(); ++position) {
        source += fmt::format("#ifdef {}\nls_answers[{}] = (long2)(1, (long)({} + 0));\n#endif\n", names[position],
                              position, withValues ? names[position] : "1");
    }
    return source + "}\n";
}

Build buildProbe(DeviceSession& session, const ProbeMacros& request, const Announce& announce) {
    try {
        return session.build(probeSource(request.names, true), request.options, announce);
    } catch (const BuildError&) {
        // One of them is no number, so the program can only be asking whether it is defined.
        return session.build(probeSource(request.names, false), request.options, announce);
    }
}

ValueType typeSpelt(std::string spelling) {
    spelling.erase(spelling.find_last_not_of("* ") + 1);
    const std::size_t digits = spelling.find_last_not_of("0123456789") + 1;
    const std::optional<ScalarType> scalar = scalarTypeNamed(spelling.substr(0, digits));
    if (!scalar) {
        return {.scalar = ScalarType::UChar, .bytes = 1, .spelling = spelling};
    }
    const auto lanes = static_cast<std::uint32_t>(digits < spelling.size() ? std::stoul(spelling.substr(digits)) : 1);
    const auto bytes = static_cast<std::uint32_t>(sizeOf(*scalar) * (lanes == 3 ? 4 : lanes));
    return {.scalar = *scalar, .lanes = lanes, .bytes = bytes, .spelling = spelling};
}

KernelParameter describeParameter(const cl::Kernel& kernel, cl_uint position) {
    KernelParameter parameter{.name = kernel.getArgInfo<CL_KERNEL_ARG_NAME>(position),
                              .type = typeSpelt(kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(position))};
    const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(position);
    const auto access = kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(position);
    if (access != CL_KERNEL_ARG_ACCESS_NONE) {
        parameter.kind = KernelParameter::Kind::Image;
        parameter.readOnly = access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
    } else if (parameter.type.spelling == "sampler_t") {
        parameter.kind = KernelParameter::Kind::Sampler;
    } else if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
        parameter.kind = KernelParameter::Kind::Local;
    } else if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE) {
        parameter.kind = KernelParameter::Kind::Buffer;
        parameter.readOnly =
            (kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(position) & CL_KERNEL_ARG_TYPE_CONST) != 0;
    }
    return parameter;
}

KernelSignature describeKernel(const cl::Kernel& kernel, const cl::Device& device) {
    KernelSignature signature{.name = kernel.getInfo<CL_KERNEL_FUNCTION_NAME>(),
                              .declaredLocalBytes = kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device),
                              .declaredPrivateBytes = kernel.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(device)};
    std::ranges::transform(kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device),
                           signature.requiredGroupSize.begin(),
                           [](std::size_t size) { return static_cast<std::uint32_t>(size); });
    for (cl_uint position = 0; position < kernel.getInfo<CL_KERNEL_NUM_ARGS>(); ++position) {
        signature.parameters.push_back(describeParameter(kernel, position));
    }
    return signature;
}

} // namespace

DeviceMacros probeMacros(DeviceSession& session, const ProbeMacros& request, const Announce& announce) {
    const Build build = buildProbe(session, request, announce);
    std::vector<cl_long2> answers(request.names.size());
    const std::size_t bytes = answers.size() * sizeof(cl_long2);
    const cl::Buffer buffer(session.context(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, answers.data());
    cl::Kernel kernel(build.program, "ls_probe");
    kernel.setArg(0, buffer);
    session.enqueue(kernel, {});
    session.queue().enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, answers.data());

    DeviceMacros macros;
    for (std::size_t position = 0; position < answers.size(); ++position) {
        const auto [defined, value] = answers[position].s;
        macros[request.names[position]] = defined != 0 ? std::optional(value) : std::nullopt;
    }
    return macros;
}

std::vector<KernelSignature> describeKernels(DeviceSession& session, const DescribeKernels& request,
                                             const Announce& announce) {
    std::vector<std::string> options = request.options;
    options.emplace_back("-cl-kernel-arg-info");
    Build build = session.build(request.source, options, announce);
    std::vector<cl::Kernel> kernels;
    build.program.createKernels(&kernels);
    std::vector<KernelSignature> signatures;
    signatures.reserve(kernels.size());
    for (const cl::Kernel& kernel : kernels) {
        signatures.push_back(describeKernel(kernel, session.queue().getInfo<CL_QUEUE_DEVICE>()));
    }
    return signatures;
}

} // namespace lanescope
