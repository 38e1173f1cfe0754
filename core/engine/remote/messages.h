#pragma once

#include "core/device/messages.h"
#include "core/engine/device_scan.h"

// What Lanescope says to its like on another computer. An Order that asks for something is met by any number of
// Progress reports, and then by a DeviceScan, a Reply or a Failure.

namespace lanescope::remote {

struct Scan {};

/// As much of a DeviceInfo as it takes to find it.
struct DeviceName {
    std::string driver;
    std::uint32_t position = 0;
    std::string name;
};

struct Ask {
    DeviceName device;
    Request request;
    /// That of the request's workload, taken out and encoded, since an array is sent only once.
    Array program;
    unsigned retries = 0;
};

struct KillWorker {
    DeviceName device;
};

struct EndSession {};

struct Order {
    /// Each engine has a session, with workers of its own, and its orders are carried out in turn.
    std::uint64_t session = 0;
    /// Zero if nothing is to be reported.
    std::uint64_t number = 0;
    std::variant<Scan, Ask, KillWorker, Withdraw, EndSession> content;
};

struct Report {
    /// The order's.
    std::uint64_t number = 0;
    std::variant<Progress, Failure, DeviceScan, Reply> content;
};

/// Null if the request has none.
inline Workload* workloadIn(Request& request) {
    return std::visit(
        [](auto& question) -> Workload* {
            if constexpr (requires { question.workload; }) {
                return &question.workload;
            }
            return nullptr;
        },
        request);
}

} // namespace lanescope::remote
