#include "core/engine/device_scan.h"

#include "core/base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>

namespace lanescope {
namespace {

bool mentions(std::string_view text, std::string_view part) {
    const auto lowerCase = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    const auto alike = [&](char left, char right) { return lowerCase(left) == lowerCase(right); };
    return std::search(text.begin(), text.end(), part.begin(), part.end(), alike) != text.end();
}

std::vector<DeviceInfo> devicesFitting(const DeviceScan& scan, std::string_view wanted) {
    // From the closest kind of match to the loosest. "1" is an index even if a name has that digit.
    const bool isNumber = wanted.find_first_not_of("0123456789") == std::string_view::npos;
    const std::array<std::function<bool(const DeviceInfo&)>, 4> tests{
        [&](const DeviceInfo& device) { return std::to_string(device.index) == wanted || device.name == wanted; },
        [&](const DeviceInfo& device) { return (!isNumber || wanted.size() > 2) && mentions(device.name, wanted); },
        [&](const DeviceInfo& device) { return !isNumber && mentions(device.platform, wanted); },
        [&](const DeviceInfo& device) { return !isNumber && mentions(device.driver, wanted); },
    };
    std::vector<DeviceInfo> fitting;
    for (const auto& test : tests) {
        if (fitting.empty()) {
            std::ranges::copy_if(scan.devices, std::back_inserter(fitting), test);
        }
    }
    return fitting;
}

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

DeviceInfo chooseDevice(const DeviceScan& scan, std::string_view wanted) {
    if (scan.devices.empty()) {
        throw DeviceError(withProblems("No OpenCL device was found. " + installAdvice(), scan));
    }
    if (wanted.empty()) {
        return scan.devices.front();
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

std::string installAdvice() {
    return "Install PoCL, which runs OpenCL on any processor:\nsudo apt install pocl-opencl-icd";
}

} // namespace lanescope
