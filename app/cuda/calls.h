#pragma once

#include <cstddef>
#include <string>

/// It is passed as the one that programs see.
struct dim3 {
    unsigned x = 1;
    unsigned y = 1;
    unsigned z = 1;
};

#include <runtime.cuh>

namespace lanescope::cuda {

/// A call that CUDA refuses. The program gets the error, and the user the sentence if there is one.
struct Mistake {
    cudaError_t error = cudaErrorInvalidValue;
    std::string text;
};

} // namespace lanescope::cuda
