#pragma once

#include "core/device/helper.h"
#include "core/engine/device_scan.h"

namespace lanescope {

/// One worker process for each installed driver.
class WorkerPool {
public:
    DeviceScan scan(const Supervision& supervision);
    /// The first device of a scan, loading no more drivers than it takes to find it.
    DeviceInfo defaultDevice(const Supervision& supervision);

    /// Throws DeviceError if the device is not one of this machine's.
    Helper& workerFor(const DeviceInfo& device, const Supervision& supervision);

private:
    struct Worker {
        Helper helper;
        std::vector<DeviceInfo> devices;
    };

    Worker& workerOf(const std::string& library);
    static DeviceScan scanOne(Worker& worker, const std::stop_token& stop);

    std::map<std::string, Worker> m_workers;
};

} // namespace lanescope
