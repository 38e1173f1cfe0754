#pragma once

#include "core/device/drivers.h"
#include "core/device/helper_process.h"
#include "core/engine/device_scan.h"

#include <future>
#include <map>

namespace lanescope {

/// One worker process for each installed driver. Drivers load side by side, and one that hangs is waited for only
/// where its devices would matter. Engine describes the ways to scan.
class WorkerPool {
public:
    WorkerPool();

    DeviceScan scan(const Supervision& supervision);
    DeviceScan scanUntilFound(std::string_view wanted, const Supervision& supervision);
    DeviceScan scanSoFar();
    /// Loads only the first driver if that has the device.
    DeviceInfo find(std::string_view wanted, const Supervision& supervision);

    /// Throws DeviceError if the device is not one of this machine's.
    Helper& workerFor(const DeviceInfo& device, const Supervision& supervision);

private:
    class Worker {
    public:
        explicit Worker(const std::string& library);
        ~Worker() { m_abandoning.request_stop(); }
        Worker(const Worker&) = delete;
        Worker& operator=(const Worker&) = delete;

        /// Has the devices listed in the background, unless that is under way.
        void beginLoading();
        [[nodiscard]] bool isLoading() const;

        // These are not to be used while it is loading.
        Helper& helper() { return m_helper; }
        [[nodiscard]] DeviceScan found() const { return m_found.valid() ? m_found.get() : DeviceScan(); }

    private:
        DeviceScan listDevices();

        HelperProcess m_helper;
        std::stop_source m_abandoning;
        /// Last, so that its thread ends before the members that it uses.
        std::shared_future<DeviceScan> m_found;
    };

    void refreshDrivers();
    /// Of the drivers from `first` up to `end`.
    void beginLoading(std::size_t first, std::size_t end);
    DeviceScan awaitDevice(std::string_view wanted, const Supervision& supervision);
    /// What the first `count` drivers have found, leaving out those that are still loading.
    DeviceScan gather(std::size_t count);
    /// How many drivers come before the first that is still loading.
    std::size_t loadedInOrder();
    Worker& workerOf(const std::string& library) { return m_workers.try_emplace(library, library).first->second; }

    /// As of the latest scan.
    InstalledDrivers m_drivers;
    std::map<std::string, Worker> m_workers;
};

} // namespace lanescope
