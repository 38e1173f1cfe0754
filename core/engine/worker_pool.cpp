#include "core/engine/worker_pool.h"

#include "core/base/paths.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <sys/resource.h>
#include <thread>

namespace lanescope {
namespace {

constexpr std::size_t allDrivers = std::numeric_limits<std::size_t>::max();
/// Once a device fits part of a name, other drivers have this long to offer one that fits as well or better.
constexpr std::chrono::seconds patienceForRivals{1};

void awaitDrivers(const std::function<bool()>& isEnough, const Supervision& supervision) {
    while (!isEnough()) {
        throwIfStopped(supervision.stop);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

/// As when one library is listed by its name and again by its path.
bool isListedAlready(const DeviceInfo& device, const DeviceScan& scan) {
    return std::ranges::any_of(scan.devices, [&](const DeviceInfo& listed) {
        return std::tie(listed.name, listed.platform, listed.driverVersion, listed.position) ==
               std::tie(device.name, device.platform, device.driverVersion, device.position);
    });
}

void appendScan(DeviceScan part, DeviceScan& whole) {
    for (DeviceInfo& device : part.devices) {
        if (!isListedAlready(device, whole)) {
            device.index = static_cast<std::uint32_t>(whole.devices.size());
            whole.devices.push_back(std::move(device));
        }
    }
    whole.problems.insert(whole.problems.end(), part.problems.begin(), part.problems.end());
}

} // namespace

WorkerPool::Worker::Worker(const std::string& library)
    : m_helper("The driver " + library, helperProgram("lanescope-worker"), {library}) {}

void WorkerPool::Worker::beginLoading() {
    if (!isLoading()) {
        m_found = std::async(std::launch::async, &Worker::listDevices, this);
    }
}

bool WorkerPool::Worker::isLoading() const {
    return m_found.valid() && m_found.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

DeviceScan WorkerPool::Worker::listDevices() {
    DeviceScan scan;
    try {
        scan.devices = m_helper.ask(ListDevices{}, {m_abandoning.get_token()});
    } catch (const DeviceError& error) {
        scan.problems.emplace_back(error.what());
    }
    if (scan.devices.empty()) {
        // A driver looks for its hardware only once, as it loads.
        m_helper.kill();
    }
    return scan;
}

WorkerPool::WorkerPool() {
    // Every large snapshot keeps a file open.
    if (rlimit limit{}; ::getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        ::setrlimit(RLIMIT_NOFILE, &limit);
    }
}

DeviceScan WorkerPool::scan(const Supervision& supervision) {
    reportActivity(supervision, "Looking for devices");
    refreshDrivers();
    beginLoading(0, allDrivers);
    awaitDrivers([this] { return !scanSoFar().isPartial; }, supervision);
    return scanSoFar();
}

DeviceScan WorkerPool::scanUntilFound(std::string_view wanted, const Supervision& supervision) {
    reportActivity(supervision, "Looking for devices");
    refreshDrivers();
    beginLoading(0, allDrivers);
    return awaitDevice(wanted, supervision);
}

DeviceScan WorkerPool::awaitDevice(std::string_view wanted, const Supervision& supervision) {
    const auto fitting = [&] {
        // An index depends on every driver before the device.
        return devicesFitting(gather(isDeviceIndex(wanted) ? loadedInOrder() : allDrivers), wanted);
    };
    awaitDrivers([&] { return !scanSoFar().isPartial || !fitting().empty(); }, supervision);

    const auto found = fitting();
    if (!isDeviceIndex(wanted) && !found.empty() && found.front().name != wanted) {
        const auto deadline = std::chrono::steady_clock::now() + patienceForRivals;
        awaitDrivers([&] { return !scanSoFar().isPartial || std::chrono::steady_clock::now() > deadline; },
                     supervision);
    }
    return scanSoFar();
}

DeviceScan WorkerPool::scanSoFar() {
    return gather(allDrivers);
}

DeviceInfo WorkerPool::find(std::string_view wanted, const Supervision& supervision) {
    if (!wanted.empty() && wanted != "0") {
        return chooseDevice(scanUntilFound(wanted, supervision), wanted);
    }
    refreshDrivers();
    beginLoading(0, 1);
    awaitDrivers([this] { return !gather(1).isPartial; }, supervision);
    if (gather(1).devices.empty()) {
        beginLoading(1, allDrivers);
    }
    return chooseDevice(awaitDevice(wanted, supervision), wanted);
}

Helper& WorkerPool::workerFor(const DeviceInfo& device, const Supervision& supervision) {
    // A DeviceInfo may come from a file, so the library that it names is loaded only if it is installed.
    if (m_workers.contains(device.driver) || std::ranges::count(installedDrivers().libraries, device.driver) > 0) {
        Worker& worker = workerOf(device.driver);
        if (!worker.isLoading() && worker.found().devices.empty()) {
            worker.beginLoading();
        }
        awaitDrivers([&] { return !worker.isLoading(); }, supervision);
        const DeviceScan found = worker.found();
        if (!found.problems.empty()) {
            throw DeviceError(found.problems.front());
        }
        if (device.position < found.devices.size() && found.devices[device.position].name == device.name) {
            return worker.helper();
        }
    }
    throw DeviceError(fmt::format("The device {} is not installed here. Choose another.", device.name));
}

void WorkerPool::refreshDrivers() {
    m_drivers = installedDrivers();
    const auto& libraries = m_drivers.libraries;
    std::erase_if(m_workers, [&](const auto& entry) { return std::ranges::count(libraries, entry.first) == 0; });
}

void WorkerPool::beginLoading(std::size_t first, std::size_t end) {
    for (std::size_t position = first; position < std::min(end, m_drivers.libraries.size()); ++position) {
        workerOf(m_drivers.libraries[position]).beginLoading();
    }
}

DeviceScan WorkerPool::gather(std::size_t count) {
    DeviceScan scan{.problems = m_drivers.problems};
    for (std::size_t position = 0; position < std::min(count, m_drivers.libraries.size()); ++position) {
        if (const Worker& worker = workerOf(m_drivers.libraries[position]); worker.isLoading()) {
            scan.isPartial = true;
        } else {
            appendScan(worker.found(), scan);
        }
    }
    return scan;
}

std::size_t WorkerPool::loadedInOrder() {
    const auto isLoading = [this](const std::string& library) { return workerOf(library).isLoading(); };
    return std::ranges::find_if(m_drivers.libraries, isLoading) - m_drivers.libraries.begin();
}

} // namespace lanescope
