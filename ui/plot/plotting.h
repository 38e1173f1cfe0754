#pragma once

#include "ui/kit/theme/theme.h"
#include "ui/plot/chart.h"

namespace lanescope {

// Each draws a chart on a cleared plot, to suit its present size.

void plotBars(QCustomPlot& plot, const Chart& chart, const Theme& theme);
void plotLines(QCustomPlot& plot, const Chart& chart, const Theme& theme);

QColor colourOf(ChartRole role, const Theme& theme);

} // namespace lanescope
