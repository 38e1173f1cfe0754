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

/// Packed. With the fonts and the script, a page of this much stays under a megabyte.
inline constexpr std::size_t usualBytes = 680'000;

/// It takes about `wantedBytes` at most, unless its steps alone come near that. Throws Cancelled.
Chapter chapterOf(const ShownStop& stop, std::size_t wantedBytes, const LessonLinks& links,
                  const Supervision& supervision);

} // namespace lanescope::web
