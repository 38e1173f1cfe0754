#pragma once

#include "core/program/device_info.h"

#include <string_view>

namespace lanescope {

struct DeviceScan {
    /// The default device comes first.
    std::vector<DeviceInfo> devices;
    /// One sentence for each driver that failed to load.
    std::vector<std::string> problems;
    /// Some drivers are still loading, so there may be more devices and the indices may change.
    bool isPartial = false;
};

/// Whether `wanted` can only be a place in the list, which is the first if it is empty.
bool isDeviceIndex(std::string_view wanted);

/// Those that fit it best.
std::vector<DeviceInfo> devicesFitting(const DeviceScan& scan, std::string_view wanted);

/// `wanted` is an index, part of a device's or its platform's name in any case, or empty for the default device.
/// Throws InputError if it fits no device or differently named ones, and DeviceError if there are no devices.
DeviceInfo chooseDevice(const DeviceScan& scan, std::string_view wanted);

/// With its computer, if that is another: "NVIDIA H100 at lab".
std::string fullNameOf(const DeviceInfo& device);

/// What to tell someone who has no device.
std::string installAdvice();

} // namespace lanescope
