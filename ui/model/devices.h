#pragma once

#include "ui/model/engine_service.h"

namespace lanescope {

/// The devices that are installed, and the one to run on.
class Devices : public QObject {
    Q_OBJECT

public:
    explicit Devices(EngineService* engines) : m_job(engines, Urgency::Interactive) {}

    [[nodiscard]] const DeviceScan& scan() const { return m_scan; }
    [[nodiscard]] bool isScanning() const { return m_job.isPending() || m_scan.isPartial; }
    [[nodiscard]] const std::optional<DeviceInfo>& current() const { return m_current; }
    /// Why a scan has left no current device.
    [[nodiscard]] const std::string& whyNone() const { return m_whyNone; }

    /// Scans afresh. The current device stays if it is still there. If not, `wanted` takes its place: an index, part
    /// of a name, or empty for the default.
    void look(const std::string& wanted = {});
    void select(std::optional<DeviceInfo> device);

signals:
    /// There is another device to run on, or none.
    void chosen();
    /// That, or the scan.
    void changed();

private:
    void adopt(const DeviceScan& scan, const std::string& wanted);
    /// Looks now and then at the drivers that were still loading when the device was found.
    void followScan();

    DeviceScan m_scan;
    std::optional<DeviceInfo> m_current;
    std::string m_whyNone;
    Job m_job;
};

} // namespace lanescope
