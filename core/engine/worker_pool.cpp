#include "core/engine/worker_pool.h"

#include "core/base/paths.h"
#include "core/device/drivers.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {

DeviceScan WorkerPool::scan(const Supervision& supervision) {
    const InstalledDrivers drivers = installedDrivers();
    std::erase_if(m_workers,
                  [&](const auto& entry) { return std::ranges::count(drivers.libraries, entry.first) == 0; });
    DeviceScan scan{.problems = drivers.problems};
    // All load side by side while they are asked in turn.
    for (const std::string& library : drivers.libraries) {
        workerOf(library).helper.start();
    }
    for (const std::string& library : drivers.libraries) {
        addDevicesOf(library, scan, supervision);
    }
    return scan;
}

DeviceInfo WorkerPool::defaultDevice(const Supervision& supervision) {
    const InstalledDrivers drivers = installedDrivers();
    DeviceScan scan{.problems = drivers.problems};
    for (const std::string& library : drivers.libraries) {
        if (scan.devices.empty()) {
            addDevicesOf(library, scan, supervision);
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

void WorkerPool::addDevicesOf(const std::string& library, DeviceScan& scan, const Supervision& supervision) {
    Worker& worker = workerOf(library);
    worker.devices.clear();
    try {
        worker.devices = worker.helper.ask(ListDevices{}, supervision);
    } catch (const DeviceError& error) {
        scan.problems.emplace_back(error.what());
    }
    if (worker.devices.empty()) {
        // A driver looks for its hardware only once, as it loads.
        worker.helper.kill();
    }
    for (DeviceInfo device : worker.devices) {
        device.index = static_cast<std::uint32_t>(scan.devices.size());
        scan.devices.push_back(std::move(device));
    }
}

} // namespace lanescope
