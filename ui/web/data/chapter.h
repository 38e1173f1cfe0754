#pragma once

#include "ui/slides/shown_stop.h"
#include "ui/web/data/pool.h"
#include "ui/web/data/prose.h"

namespace lanescope::web {

/// One stop, as the data that resources/web/script/data.d.ts describes.
struct Chapter {
    QByteArray json;
    /// A sentence for each thing that there was no room for.
    QStringList omissions;
};

/// Throws Cancelled.
Chapter chapterOf(const ShownStop& stop, const LessonLinks& links, const Supervision& supervision);

} // namespace lanescope::web
