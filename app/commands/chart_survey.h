#pragma once

#include "core/engine/engine.h"
#include "core/engine/survey/survey.h"

namespace lanescope {

/// The lessons that have a time worth charting.
std::vector<std::string> chartedLessons();

/// Measures a target at each size that a chart has, up to the request's, until it grows slow or meets a limit of its
/// own. One of the results has its effort, for the roofline.
std::vector<SurveyResult> surveyForCharts(Engine& engine, RunRequest request);

} // namespace lanescope
