#pragma once

namespace lanescope {

/// PoCL compiles through files in its cache folder. If it cannot write there, it has no devices or rejects every
/// program, and does not say why. This throws a DeviceError that does.
void requirePoclCache();

} // namespace lanescope
