#pragma once

#include "core/engine/measurement.h"

namespace lanescope {

struct BenchResult {
    std::string target;
    Measurement measurement;
};

struct BenchReport {
    DeviceInfo device;
    Baseline baseline;
    std::vector<BenchResult> results;
};

void printBenchJson(const BenchReport& report);
void printBenchTables(const BenchReport& report);

} // namespace lanescope
