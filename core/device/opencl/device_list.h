#pragma once

#include "core/device/opencl/opencl.h"
#include "core/program/device_info.h"

namespace lanescope {

/// The devices that can compile and run kernels, CPUs first. Throws DriverError if the library does not load.
std::vector<cl::Device> loadDevices(const std::string& library);

/// All but the device's place in any list.
DeviceInfo describeDevice(const cl::Device& device);

} // namespace lanescope
