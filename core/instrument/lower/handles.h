#pragma once

#include "core/instrument/lower/program_writer.h"
#include "core/instrument/lower/value.h"

/// An image or a sampler travels as two arguments: the number that runtime/image.cl knows it by, which is its Value's
/// code, and the device's own handle.
namespace lanescope::instrumenter {

/// `bits` are those of Clang's CLK_ constants.
Value constantSampler(ProgramWriter& program, std::uint32_t bits);

/// False if the sampler is known to take the nearest pixel.
bool mayFilter(const Value& sampler);

/// The code of the device's own handle, and the declaration of a parameter that takes it.
std::string deviceHandle(const Value& handle);
std::string declareDeviceHandle(const Value& handle);

} // namespace lanescope::instrumenter
