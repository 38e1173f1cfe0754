#pragma once

#include "core/device/helper.h"
#include "core/engine/device_scan.h"

namespace lanescope::remote {

/// One engine's workers on other computers. What they reply is validated as a recording is.
class Workers {
public:
    Workers();
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    DeviceScan scan(const std::string& host, const Supervision& supervision);
    Helper& workerFor(const DeviceInfo& device);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace lanescope::remote
