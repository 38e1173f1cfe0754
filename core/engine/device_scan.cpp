#include "core/engine/device_scan.h"

#include "core/base/error.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>

namespace lanescope {
namespace {

std::string listDevices(const std::vector<DeviceInfo>& devices) {
    std::vector<std::string> entries;
    entries.reserve(devices.size());
    for (const DeviceInfo& device : devices) {
        entries.push_back(fmt::format("{} ({})", device.index, device.name));
    }
    return fmt::format("{}", fmt::join(entries, ", "));
}

std::string withProblems(std::string message, const DeviceScan& scan) {
    for (const std::string& problem : scan.problems) {
        message += "\n" + problem;
    }
    return message;
}

} // namespace

bool isDeviceIndex(std::string_view wanted) {
    // Names hold longer numbers, such as 3080.
    return wanted.size() <= 2 && boost::all(wanted, boost::is_digit());
}

std::vector<DeviceInfo> devicesFitting(const DeviceScan& scan, std::string_view wanted) {
    const bool isName = !isDeviceIndex(wanted);
    const bool isWord = !boost::all(wanted, boost::is_digit());
    const std::string_view index = wanted.empty() ? "0" : wanted;
    // From the closest kind of match to the loosest.
    const std::array<std::function<bool(const DeviceInfo&)>, 5> tests{
        [&](const DeviceInfo& device) { return std::to_string(device.index) == index || device.name == index; },
        [&](const DeviceInfo& device) { return isName && boost::icontains(device.name, wanted); },
        [&](const DeviceInfo& device) { return isWord && boost::icontains(device.platform, wanted); },
        [&](const DeviceInfo& device) { return isWord && boost::icontains(device.driver, wanted); },
        [&](const DeviceInfo& device) { return boost::iequals(device.type, wanted); },
    };
    std::vector<DeviceInfo> fitting;
    for (const auto& test : tests) {
        if (fitting.empty()) {
            std::ranges::copy_if(scan.devices, std::back_inserter(fitting), test);
        }
    }
    return fitting;
}

DeviceInfo chooseDevice(const DeviceScan& scan, std::string_view wanted) {
    if (scan.devices.empty()) {
        throw DeviceError(withProblems("No OpenCL device was found. " + installAdvice(), scan));
    }
    // A GPU is what another computer is used for.
    if (const auto gpu = std::ranges::find(scan.devices, "GPU", &DeviceInfo::type);
        wanted.empty() && gpu != scan.devices.end() && !scan.devices.front().host.empty()) {
        return *gpu;
    }
    const std::vector<DeviceInfo> fitting = devicesFitting(scan, wanted);
    if (fitting.empty()) {
        throw InputError(withProblems(
            fmt::format("There is no device \"{}\". The devices are {}.", wanted, listDevices(scan.devices)), scan));
    }
    if (std::ranges::any_of(fitting, [&](const DeviceInfo& device) { return device.name != fitting.front().name; })) {
        throw InputError(fmt::format("\"{}\" fits several devices: {}.", wanted, listDevices(fitting)));
    }
    return fitting.front();
}

std::string fullNameOf(const DeviceInfo& device) {
    return device.host.empty() ? device.name : device.name + " at " + device.host;
}

std::string installAdvice() {
    return "Install PoCL, which runs OpenCL on any processor:\nsudo apt install pocl-opencl-icd";
}

} // namespace lanescope
