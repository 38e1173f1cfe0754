#pragma once

#include "core/device/server.h"

#include <memory>

namespace lanescope {

/// One OpenCL driver, loaded into this process. Only `lanescope-worker` makes one.
class Driver {
public:
    /// Call before any thread starts, since it sets the environment.
    explicit Driver(std::string library);
    ~Driver();
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;

    Reply answer(Request& request, const Announce& announce);

private:
    class Devices;
    std::unique_ptr<Devices> m_devices;
};

} // namespace lanescope
