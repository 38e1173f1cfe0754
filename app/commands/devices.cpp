#include "app/commands/commands.h"
#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "core/base/files.h"
#include "core/engine/engine.h"

namespace lanescope {
namespace {

void printDevicesJson(const DeviceScan& scan) {
    auto devices = Json::array();
    for (const auto& device : scan.devices) {
        devices.push_back({{"index", device.index},
                           {"name", device.name},
                           {"platform", device.platform},
                           {"type", device.type},
                           {"vendor", device.vendor},
                           {"driver_version", device.driverVersion},
                           {"compute_units", device.computeUnits},
                           {"max_group_size", device.maxGroupSize},
                           {"local_memory_bytes", device.localMemoryBytes},
                           {"global_memory_bytes", device.globalMemoryBytes},
                           {"max_buffer_bytes", device.maxBufferBytes},
                           {"sub_groups", device.hasSubGroups}});
    }
    printJson({{"devices", devices}, {"problems", scan.problems}});
}

void printDevicesTable(const DeviceScan& scan) {
    std::vector<TableRow> rows{{"Index", "Name", "Platform", "Type", "Units", "Largest group", "Local", "Global"}};
    for (const auto& device : scan.devices) {
        rows.push_back({std::to_string(device.index), device.name, device.platform, device.type,
                        std::to_string(device.computeUnits), std::to_string(device.maxGroupSize),
                        formatBytes(device.localMemoryBytes), formatBytes(device.globalMemoryBytes)});
    }
    printTable(rows);
}

} // namespace

ExitStatus devicesCommand(const Host& host, Format format) {
    const auto scan = host.destination.empty() ? Engine().scanDevices()
                                               : Engine().scanHost(host.destination, ProgressLine().supervision());
    for (const auto& problem : scan.problems) {
        warn(problem);
    }
    if (scan.devices.empty()) {
        warn(installAdvice());
    }
    if (format == Format::Json) {
        printDevicesJson(scan);
    } else if (!scan.devices.empty()) {
        printDevicesTable(scan);
    }
    return ExitStatus::Fine;
}

} // namespace lanescope
