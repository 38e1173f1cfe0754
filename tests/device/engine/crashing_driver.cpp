#include <cstdio>
#include <cstdlib>

/// The first thing that the ICD loader asks of a driver.
extern "C" void* clGetExtensionFunctionAddress(const char* /*name*/) {
    // Khronos's loader would have found it only through this variable.
    std::fprintf(stderr, "firmware not found for %s\n", std::getenv("OCL_ICD_FILENAMES"));
    std::abort();
}
