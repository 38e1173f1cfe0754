#include "ui/model/other_computer.h"

#include <fmt/format.h>

namespace lanescope {

OtherComputer::OtherComputer(EngineService* engines)
    : m_job(engines, Urgency::Background, [this](const Progress& progress) {
          m_news = progress.activity;
          emit changed();
      }) {}

void OtherComputer::connectTo(const Host& host) {
    m_host = host;
    try {
        m_connection.emplace(m_host);
    } catch (const InputError& error) {
        settle({}, error.what());
        return;
    }
    m_job.start(
        [name = m_host.destination](Engine& engine, const Supervision& supervision) {
            DeviceScan found = engine.scanHost(name, supervision);
            if (found.devices.empty()) {
                throw DeviceError(fmt::format("{} has no OpenCL device. {}", name, fmt::join(found.problems, " ")));
            }
            return found;
        },
        [this](const DeviceScan& found) { settle(found, {}); },
        [this](const RunFailure& failure) { settle({}, failure.message); });
    m_scan = {};
    m_news = "Connecting to " + m_host.destination;
    emit changed();
}

void OtherComputer::hangUp() {
    settle({}, {});
}

void OtherComputer::settle(DeviceScan scan, std::string news) {
    m_job.withdraw();
    m_scan = std::move(scan);
    m_news = std::move(news);
    if (m_scan.devices.empty()) {
        m_connection.reset();
    }
    emit changed();
}

} // namespace lanescope
