#pragma once

#include "ui/slides/slides.h"
#include "ui/web/data/prose.h"

#include <QJsonObject>

namespace lanescope::web {

/// A frame without pictures: words, a chart, the source or the counts.
QJsonObject boardOf(const Slides& slides, const Frame& frame, const LessonLinks& links, const Supervision& supervision);

/// As an image for each theme, with its numbers in words.
QJsonArray chartNodeOf(const Chart& chart, QSize size, const Supervision& supervision);

} // namespace lanescope::web
