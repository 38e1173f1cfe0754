#pragma once

#include "ui/plot/chart.h"
#include "ui/theme/theme.h"

namespace lanescope {

// Each draws a chart on a cleared plot, to suit its present size.

void plotBars(QCustomPlot& plot, const Chart& chart, const Theme& theme);
void plotLines(QCustomPlot& plot, const Chart& chart, const Theme& theme);

QColor colourOf(ChartRole role, const Theme& theme);

} // namespace lanescope
