#pragma once

#include <QString>

namespace lanescope {

/// "0.45 µs", "12 ms", "1.2 s".
QString formatMicroseconds(double microseconds);

} // namespace lanescope
