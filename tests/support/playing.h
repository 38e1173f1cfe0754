#pragma once

#include "core/engine/run_request.h"
#include "core/recording/recording.h"

namespace lanescope {

/// Asks of a recording all that the window's panels ask, and gives the answers.
std::string playThrough(const Recording& recording);

/// Draws one step, counted round and round, as rows, as a grid and in the overview.
void drawAStep(const std::shared_ptr<const Recording>& recording, std::size_t step);

/// A tiled grid, an image, CUDA, and a wrong result with its clues.
std::vector<RunRequest> smallRunsOfEachKind();

} // namespace lanescope
