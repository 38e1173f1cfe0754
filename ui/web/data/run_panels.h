#pragma once

#include "ui/slides/shown_stop.h"
#include "ui/web/data/pool.h"
#include "ui/web/data/prose.h"

#include <QJsonObject>

namespace lanescope::web {

/// What stands beside a run's picture and does not follow the step: verdict, explanation and findings.
QJsonObject panelsOf(const ShownRun& run, const LessonLinks& links);

/// As prose. It is empty if there is nothing to chart.
QJsonArray chartsOf(const ShownStop& stop, std::size_t side, const Supervision& supervision);

/// A position in the program's files.
Ref sourceFileOf(const Recording& recording, std::uint32_t file, Pool& pool);

} // namespace lanescope::web
