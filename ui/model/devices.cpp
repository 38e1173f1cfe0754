#include "ui/model/devices.h"

#include <QTimer>

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::chrono::milliseconds scanInterval{100};

} // namespace

void Devices::look(const std::string& wanted) {
    m_job.start(
        [needed = m_current ? m_current->name : wanted](Engine& engine, const Supervision& supervision) {
            return engine.scanUntilFound(needed, supervision);
        },
        [this, wanted](const DeviceScan& scan) {
            adopt(scan, wanted);
            followScan();
        },
        [this](const RunFailure& failure) { adopt({.problems = {failure.message}}, {}); });
    emit changed();
}

void Devices::followScan() {
    QTimer::singleShot(scanInterval, this, [this] {
        if (!m_scan.isPartial || m_job.isPending()) {
            return;
        }
        m_job.start([](Engine& engine, const Supervision&) { return engine.scanSoFar(); },
                    [this](const DeviceScan& scan) {
                        if (!scan.isPartial || scan.devices != m_scan.devices) {
                            adopt(scan, {});
                        }
                        followScan();
                    },
                    [this](const RunFailure& failure) { adopt({.problems = {failure.message}}, {}); });
    });
}

void Devices::adopt(const DeviceScan& scan, const std::string& wanted) {
    m_scan = scan;
    const auto same = std::ranges::find_if(scan.devices, [this](const DeviceInfo& device) {
        return m_current && device.driver == m_current->driver && device.position == m_current->position &&
               device.name == m_current->name;
    });
    if (same != scan.devices.end()) {
        m_current = *same;
        emit changed();
        return;
    }
    try {
        select(chooseDevice(scan, wanted));
    } catch (const Error& error) {
        m_whyNone = error.what();
        select(std::nullopt);
    }
}

void Devices::select(std::optional<DeviceInfo> device) {
    m_current = std::move(device);
    emit changed();
    emit chosen();
}

} // namespace lanescope
