#pragma once

#include "ui/figure/flow/figure.h"

namespace lanescope::diagram {

/// The same recording, through a pointer that also carries the figure of every pass, so that the thread that made
/// the recording pays for them and the one that draws does not. Those of `earlier` that still hold are shared.
std::shared_ptr<const Recording> withFigures(std::shared_ptr<const Recording> recording,
                                             const std::shared_ptr<const Recording>& earlier = {});

/// Null unless the pointer came from withFigures().
const Figure* preparedFigure(const std::shared_ptr<const Recording>& recording, PassIndex pass);

} // namespace lanescope::diagram
