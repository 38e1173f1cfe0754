#include <cstdio>
#include <cstdlib>

/// The first thing that the ICD loader asks of a driver.
extern "C" void* clGetExtensionFunctionAddress(const char* /*name*/) {
    std::fputs("firmware not found\n", stderr);
    std::abort();
}
