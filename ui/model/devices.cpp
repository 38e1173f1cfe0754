#include "ui/model/devices.h"

#include "ui/model/other_computer.h"

#include <QTimer>

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::chrono::milliseconds scanInterval{100};

} // namespace

Devices::Devices(EngineService* engines) : m_other(engines->otherComputer()), m_job(engines, Urgency::Interactive) {
    connect(&m_other, &OtherComputer::changed, this, &Devices::followOtherComputer);
}

void Devices::look(const std::string& wanted) {
    const bool keepsCurrent = m_current && m_current->host.empty();
    m_job.start(
        [needed = keepsCurrent ? m_current->name : wanted](Engine& engine, const Supervision& supervision) {
            return engine.scanUntilFound(needed, supervision);
        },
        [this, wanted](const DeviceScan& scan) {
            adopt(scan, wanted);
            followScan();
        },
        [this](const RunFailure& failure) { adopt({.problems = {failure.message}}, {}); });
    m_whyNone.clear();
    emit changed();
}

void Devices::lookOn(const Host& host, const std::string& wanted) {
    m_wantedThere = wanted;
    m_other.connectTo(host);
}

void Devices::followScan() {
    QTimer::singleShot(scanInterval, this, [this] {
        if (!m_ownScan.isPartial || m_job.isPending()) {
            return;
        }
        m_job.start([](Engine& engine, const Supervision&) { return engine.scanSoFar(); },
                    [this](const DeviceScan& scan) {
                        if (!scan.isPartial || scan.devices != m_ownScan.devices) {
                            adopt(scan, {});
                        }
                        followScan();
                    },
                    [this](const RunFailure& failure) { adopt({.problems = {failure.message}}, {}); });
    });
}

void Devices::adopt(DeviceScan scan, const std::string& wanted) {
    m_ownScan = std::move(scan);
    if (merge() || (!m_current && m_wantedThere)) {
        emit changed();
    } else if (!m_whyNone.empty()) {
        // A device that was asked for and not found is not silently replaced by another.
        select(std::nullopt);
    } else {
        choose(m_ownScan, wanted);
    }
}

void Devices::followOtherComputer() {
    const bool hasLostCurrent = !merge() && m_current && !m_current->host.empty();
    const auto wanted = m_other.isConnecting() ? std::nullopt : std::exchange(m_wantedThere, std::nullopt);
    if (wanted && m_other.isConnected()) {
        choose(m_other.scan(), *wanted);
    } else if (wanted && !m_current && !m_other.news().empty()) {
        m_whyNone = m_other.news();
        select(std::nullopt);
    } else if (hasLostCurrent || (wanted && !m_current)) {
        m_current.reset();
        look();
    } else {
        emit changed();
    }
}

bool Devices::merge() {
    m_scan = m_ownScan;
    for (DeviceInfo device : m_other.scan().devices) {
        // Charts tell devices apart by their numbers.
        device.index = static_cast<std::uint32_t>(m_scan.devices.size());
        m_scan.devices.push_back(std::move(device));
    }
    std::ranges::copy(m_other.scan().problems, std::back_inserter(m_scan.problems));
    const auto same = std::ranges::find_if(m_scan.devices, [this](const DeviceInfo& device) {
        return m_current && std::tie(device.host, device.driver, device.position, device.name) ==
                                std::tie(m_current->host, m_current->driver, m_current->position, m_current->name);
    });
    if (same != m_scan.devices.end()) {
        m_current = *same;
    }
    return same != m_scan.devices.end();
}

void Devices::choose(const DeviceScan& scan, const std::string& wanted) {
    try {
        m_current = chooseDevice(scan, wanted);
        merge();
        select(m_current);
    } catch (const Error& error) {
        m_whyNone = error.what();
        select(std::nullopt);
    }
}

void Devices::select(std::optional<DeviceInfo> device) {
    m_current = std::move(device);
    if (m_current) {
        m_wantedThere.reset();
        m_whyNone.clear();
    }
    emit changed();
    emit chosen();
}

} // namespace lanescope
