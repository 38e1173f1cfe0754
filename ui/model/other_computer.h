#pragma once

#include "core/engine/remote/connection.h"
#include "ui/model/engine_service.h"

namespace lanescope {

/// The computer, if any, whose devices the window offers beside this one's.
class OtherComputer : public QObject {
    Q_OBJECT

public:
    explicit OtherComputer(EngineService* engines);

    /// The latest that the user named, whatever came of it.
    [[nodiscard]] const Host& host() const { return m_host; }
    [[nodiscard]] bool isConnecting() const { return m_job.isPending(); }
    [[nodiscard]] bool isConnected() const { return m_connection && !isConnecting(); }
    [[nodiscard]] const DeviceScan& scan() const { return m_scan; }
    /// What it is doing while it connects, or why it did not.
    [[nodiscard]] const std::string& news() const { return m_news; }

    void connectTo(const Host& host);
    void hangUp();

signals:
    void changed();

private:
    void settle(DeviceScan scan, std::string news);

    Host m_host;
    std::optional<Connection> m_connection;
    DeviceScan m_scan;
    std::string m_news;
    Job m_job;
};

} // namespace lanescope
