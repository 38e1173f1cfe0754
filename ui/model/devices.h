#pragma once

#include "ui/model/engine_service.h"

namespace lanescope {

struct Host;

/// The devices of this computer and of the other one, and the one to run on.
class Devices : public QObject {
    Q_OBJECT

public:
    explicit Devices(EngineService* engines);

    [[nodiscard]] const DeviceScan& scan() const { return m_scan; }
    [[nodiscard]] bool isScanning() const { return m_job.isPending() || m_scan.isPartial || m_wantedThere; }
    [[nodiscard]] OtherComputer& otherComputer() const { return m_other; }
    [[nodiscard]] const std::optional<DeviceInfo>& current() const { return m_current; }
    /// Why a scan has left no current device.
    [[nodiscard]] const std::string& whyNone() const { return m_whyNone; }

    /// Scans afresh. The current device stays if it is still there. If not, `wanted` takes its place: an index, part
    /// of a name, or empty for the default.
    void look(const std::string& wanted = {});
    /// Connects to another computer, and then changes to the device that is `wanted` there.
    void lookOn(const Host& host, const std::string& wanted = {});
    void select(std::optional<DeviceInfo> device);

signals:
    /// There is another device to run on, or none.
    void chosen();
    /// That, or the scan.
    void changed();

private:
    /// `scan` is this computer's.
    void adopt(DeviceScan scan, const std::string& wanted);
    void followOtherComputer();
    /// Gives whether the current device is still there.
    bool merge();
    void choose(const DeviceScan& scan, const std::string& wanted);
    /// Looks now and then at the drivers that were still loading when the device was found.
    void followScan();

    OtherComputer& m_other;
    DeviceScan m_ownScan;
    DeviceScan m_scan;
    /// While this waits for the other computer.
    std::optional<std::string> m_wantedThere;
    std::optional<DeviceInfo> m_current;
    std::string m_whyNone;
    Job m_job;
};

} // namespace lanescope
