#pragma once

#include "core/engine/engine.h"

namespace lanescope {

/// Adds Oclgrind to the drivers that this process and its children see. sharedEngine() calls it.
void installTestDrivers();

/// One engine for a whole test program, so that its workers stay warm.
Engine& sharedEngine();

/// The default device, or the one that LANESCOPE_TEST_DEVICE names as --device would.
const DeviceInfo& testDevice();
/// The second device is Oclgrind, which Debian 13 lacks.
bool hasSecondDevice();
/// Ends the current test as skipped if there is none.
void requireSecondDevice();
/// Requires it.
const DeviceInfo& secondDevice();

/// Whether LANESCOPE_THOROUGH asks for the long sweeps.
bool isThorough();

/// The helper programs that this process has started and that still run, by the text of their command lines:
/// "lanescope-worker", "libpocl".
std::vector<int> childProcesses(std::string_view commandPart);

} // namespace lanescope
