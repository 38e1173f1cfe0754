#include "core/device/launch_limits.h"
#include "core/device/opencl/driver.h"

/// `lanescope-worker LIBRARY` serves the devices of one OpenCL driver.
int main(int argc, char** argv) {
    using namespace lanescope;
    Driver driver(argc == 2 ? argv[1] : "");
    serve(workerStackBytes,
          [&](Request& request, const Announce& announce) { return driver.answer(request, announce); });
}
