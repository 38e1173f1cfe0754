#pragma once

#include "tests/support/running.h"

#include <gmock/gmock.h>

namespace lanescope {

/// The message of the `Expected` that `action` throws.
template <class Expected>
std::string messageOf(const auto& action) {
    try {
        action();
    } catch (const Expected& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

/// Squares four numbers.
inline Plan squaresPlan() {
    return kernelPlan("kernel void square(global int* data) { data[get_global_id(0)] *= data[get_global_id(0)]; }",
                      "square", lineOf(4, 2), {bufferOf("data", {1, 2, 3, 4})});
}

inline void expectNextRunWorks(Engine& engine = sharedEngine(), const DeviceInfo& device = testDevice()) {
    const auto recording = engine.record(squaresPlan(), device);
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "data")), (Numbers{1, 4, 9, 16}));
    EXPECT_EQ(findingsOf(*recording) + notesOf(*recording), "");
}

inline bool isPoclProcessor() {
    return testDevice().driver.find("libpocl") != std::string::npos && testDevice().type == "CPU";
}

} // namespace lanescope
