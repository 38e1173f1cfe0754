#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace lanescope {

struct DeviceInfo {
    /// Its position in the list of all devices.
    std::uint32_t index = 0;
    /// The library that serves it, and its position among that library's devices.
    std::string driver;
    std::uint32_t position = 0;
    std::string name;
    std::string platform;
    /// "CPU", "GPU", "accelerator" or "other".
    std::string type;
    std::string vendor;
    std::string driverVersion;
    /// As __OPENCL_VERSION__ gives it: 120, 300.
    std::uint32_t openClVersion = 120;
    /// The language versions that -cl-std may ask for, in the same form.
    std::vector<std::uint32_t> languageVersions;
    /// Extensions and optional OpenCL C features, by the names of their macros.
    std::vector<std::string> extensions;
    bool hasImages = false;
    bool hasSubGroups = false;
    /// The widths that intel_reqd_sub_group_size may ask for.
    std::vector<std::uint32_t> subGroupWidths;

    std::uint32_t computeUnits = 0;
    std::uint64_t maxGroupSize = 0;
    std::array<std::uint64_t, 3> maxItemSizes{};
    std::uint64_t localMemoryBytes = 0;
    std::uint64_t globalMemoryBytes = 0;
    std::uint64_t maxBufferBytes = 0;

    /// The computer that has it, as the user named that for `ssh`. Empty for this one.
    std::string host;

    bool operator==(const DeviceInfo&) const = default;
};

} // namespace lanescope
