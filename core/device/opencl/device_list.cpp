#include "core/device/opencl/device_list.h"

#include "core/device/server.h"

#include <fmt/core.h>

#include <algorithm>
#include <dlfcn.h>
#include <iterator>
#include <sstream>

namespace lanescope {
namespace {

// The loader skips a bad driver without a word, so the reason has to be found by loading it again.
void requireLoadable(const std::string& library) {
    void* handle = ::dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (handle == nullptr) {
        throw DriverError(fmt::format("The driver {} does not load: {}.", library, ::dlerror()));
    }
    if (::dlsym(handle, "clGetExtensionFunctionAddress") == nullptr) {
        throw DriverError(fmt::format("{} is listed as an OpenCL driver but is not one.", library));
    }
}

/// "OpenCL C 1.2 PoCL" gives 120.
std::uint32_t versionIn(const std::string& text) {
    std::istringstream stream(text.substr(std::min(text.find_first_of("0123456789"), text.size())));
    std::uint32_t major = 1;
    std::uint32_t minor = 2;
    char dot = '.';
    stream >> major >> dot >> minor;
    return 100 * major + 10 * minor;
}

std::string trimmedName(const std::string& text) {
    const std::string_view padding(" \0", 2);
    const std::size_t first = std::min(text.find_first_not_of(padding), text.size());
    return text.substr(first, text.find_last_not_of(padding) + 1 - first);
}

std::string typeName(cl_device_type type) {
    if ((type & CL_DEVICE_TYPE_CPU) != 0) {
        return "CPU";
    }
    if ((type & CL_DEVICE_TYPE_GPU) != 0) {
        return "GPU";
    }
    return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? "accelerator" : "other";
}

void describeLanguage(const cl::Device& device, DeviceInfo& info) {
    std::istringstream extensions(device.getInfo<CL_DEVICE_EXTENSIONS>());
    info.extensions.assign(std::istream_iterator<std::string>(extensions), {});
    if (info.openClVersion >= 300) {
        for (const cl_name_version& feature : device.getInfo<CL_DEVICE_OPENCL_C_FEATURES>()) {
            info.extensions.emplace_back(feature.name);
        }
        for (const cl_name_version& language : device.getInfo<CL_DEVICE_OPENCL_C_ALL_VERSIONS>()) {
            info.languageVersions.push_back(100 * CL_VERSION_MAJOR(language.version) +
                                            10 * CL_VERSION_MINOR(language.version));
        }
        std::ranges::sort(info.languageVersions);
        return;
    }
    const std::uint32_t newest = versionIn(device.getInfo<CL_DEVICE_OPENCL_C_VERSION>());
    std::ranges::copy_if(std::array{100U, 110U, 120U, 200U}, std::back_inserter(info.languageVersions),
                         [&](std::uint32_t version) { return version <= newest; });
}

void describeSubGroups(const cl::Device& device, DeviceInfo& info) {
    const auto has = [&](std::string_view name) { return std::ranges::count(info.extensions, name) > 0; };
    info.hasSubGroups = has("cl_khr_subgroups") || has("cl_intel_subgroups") || has("__opencl_c_subgroups");
    if (has("cl_intel_required_subgroup_size")) {
        std::vector<std::size_t> widths;
        device.getInfo(CL_DEVICE_SUB_GROUP_SIZES_INTEL, &widths);
        for (const std::size_t width : widths) {
            info.subGroupWidths.push_back(static_cast<std::uint32_t>(width));
        }
    }
}

} // namespace

std::vector<cl::Device> loadDevices(const std::string& library) {
    cl_uint platformCount = 0;
    if (clGetPlatformIDs(0, nullptr, &platformCount) != CL_SUCCESS || platformCount == 0) {
        requireLoadable(library);
        return {};
    }
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    std::vector<cl::Device> usable;
    for (const cl::Platform& platform : platforms) {
        std::vector<cl::Device> devices;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        std::ranges::copy_if(devices, std::back_inserter(usable), [](const cl::Device& device) {
            return device.getInfo<CL_DEVICE_AVAILABLE>() != 0 && device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != 0;
        });
    }
    std::stable_partition(usable.begin(), usable.end(), [](const cl::Device& device) {
        return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
    });
    return usable;
}

DeviceInfo describeDevice(const cl::Device& device) {
    DeviceInfo info{
        .name = trimmedName(device.getInfo<CL_DEVICE_NAME>()),
        .platform = trimmedName(cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>()),
        .type = typeName(device.getInfo<CL_DEVICE_TYPE>()),
        .vendor = trimmedName(device.getInfo<CL_DEVICE_VENDOR>()),
        .driverVersion = trimmedName(device.getInfo<CL_DRIVER_VERSION>()),
        .openClVersion = versionIn(device.getInfo<CL_DEVICE_VERSION>()),
        .hasImages = device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() != 0,
        .computeUnits = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
        .maxGroupSize = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
        .localMemoryBytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
        .globalMemoryBytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
        .maxBufferBytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
    };
    std::vector<std::size_t> itemSizes = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    itemSizes.resize(info.maxItemSizes.size(), 1);
    std::ranges::copy(itemSizes, info.maxItemSizes.begin());
    describeLanguage(device, info);
    describeSubGroups(device, info);
    return info;
}

} // namespace lanescope
