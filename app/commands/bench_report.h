#pragma once

#include "core/engine/survey/survey.h"

namespace lanescope {

void printBenchTables(const Survey& report);

} // namespace lanescope
