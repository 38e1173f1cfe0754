#include <unistd.h>

/// The first thing that the ICD loader asks of a driver.
extern "C" void* clGetExtensionFunctionAddress(const char* /*name*/) {
    for (;;) {
        ::pause();
    }
}
