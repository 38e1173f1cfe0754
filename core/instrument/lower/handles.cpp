#include "core/instrument/lower/handles.h"

#include "core/instrument/parse/type_model.h"
#include "core/program/image.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

bool isConstantSampler(const Value& handle) {
    return llvm::isDigit(handle.code.front());
}

} // namespace

Value constantSampler(ProgramWriter& program, std::uint32_t bits) {
    const SamplerArgument known = SamplerArgument::fromBits(bits);
    Value sampler{std::to_string(known.bits()), program.parsed().context().OCLSamplerTy};
    program.define(fmt::format("constant sampler_t {} = {};", deviceHandle(sampler), known.toString()));
    return sampler;
}

bool mayFilter(const Value& sampler) {
    return !isConstantSampler(sampler) || (std::stoul(sampler.code) & SamplerArgument::linearBit) != 0;
}

std::string deviceHandle(const Value& handle) {
    return "ls_handle_" + handle.code;
}

// OpenCL C 1.2 has no read_write, so such an image is read from its buffer.
std::string declareDeviceHandle(const Value& handle) {
    const std::string_view image = isReadOnlyImage(handle.type) ? "read_only image2d_t" : "write_only image2d_t";
    return fmt::format("{} {}", handle.type->isSamplerT() ? "sampler_t" : image, deviceHandle(handle));
}

} // namespace lanescope::instrumenter
