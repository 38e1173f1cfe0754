#pragma once

#include "core/device/supervision.h"
#include "ui/kit/theme/theme.h"
#include "ui/plot/chart.h"

#include <QImage>

namespace lanescope::web {

/// With two pixels to a point. Another thread waits for the interface thread to draw it. Throws Cancelled.
QImage imageOf(const Chart& chart, QSize size, const Theme& theme, const Supervision& supervision);

} // namespace lanescope::web
