#include "core/engine/worker_pool.h"

#include "core/base/paths.h"
#include "core/device/drivers.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

namespace lanescope {
namespace {

void appendScan(DeviceScan part, DeviceScan& whole) {
    for (DeviceInfo& device : part.devices) {
        device.index = static_cast<std::uint32_t>(whole.devices.size());
        whole.devices.push_back(std::move(device));
    }
    whole.problems.insert(whole.problems.end(), part.problems.begin(), part.problems.end());
}

} // namespace

DeviceScan WorkerPool::scan(const Supervision& supervision) {
    const InstalledDrivers drivers = installedDrivers();
    std::erase_if(m_workers,
                  [&](const auto& entry) { return std::ranges::count(drivers.libraries, entry.first) == 0; });
    if (supervision.report) {
        supervision.report({"Looking for devices"});
    }
    std::vector<std::future<DeviceScan>> parts;
    parts.reserve(drivers.libraries.size());
    for (const std::string& library : drivers.libraries) {
        parts.push_back(std::async(std::launch::async, scanOne, std::ref(workerOf(library)), supervision.stop));
    }
    DeviceScan scan{.problems = drivers.problems};
    for (auto& part : parts) {
        appendScan(part.get(), scan);
    }
    return scan;
}

DeviceInfo WorkerPool::defaultDevice(const Supervision& supervision) {
    const InstalledDrivers drivers = installedDrivers();
    DeviceScan scan{.problems = drivers.problems};
    for (const std::string& library : drivers.libraries) {
        if (scan.devices.empty()) {
            appendScan(scanOne(workerOf(library), supervision.stop), scan);
        }
    }
    return chooseDevice(scan, {});
}

Helper& WorkerPool::workerFor(const DeviceInfo& device, const Supervision& supervision) {
    // A DeviceInfo may come from a file, so the library that it names is loaded only if it is installed.
    if (!m_workers.contains(device.driver) && std::ranges::count(installedDrivers().libraries, device.driver) > 0) {
        workerOf(device.driver);
    }
    if (const auto found = m_workers.find(device.driver); found != m_workers.end()) {
        Worker& worker = found->second;
        if (worker.devices.empty()) {
            worker.devices = worker.helper.ask(ListDevices{}, supervision);
        }
        if (device.position < worker.devices.size() && worker.devices[device.position].name == device.name) {
            return worker.helper;
        }
    }
    throw DeviceError(fmt::format("The device {} is not installed here. Choose another.", device.name));
}

WorkerPool::Worker& WorkerPool::workerOf(const std::string& library) {
    if (!m_workers.contains(library)) {
        Helper helper("The driver " + library, helperProgram("lanescope-worker"), {library});
        m_workers.emplace(library, Worker{std::move(helper)});
    }
    return m_workers.at(library);
}

DeviceScan WorkerPool::scanOne(Worker& worker, const std::stop_token& stop) {
    DeviceScan scan;
    try {
        scan.devices = worker.helper.ask(ListDevices{}, {stop});
    } catch (const DeviceError& error) {
        scan.problems.emplace_back(error.what());
    }
    worker.devices = scan.devices;
    if (scan.devices.empty()) {
        // A driver looks for its hardware only once, as it loads.
        worker.helper.kill();
    }
    return scan;
}

} // namespace lanescope
