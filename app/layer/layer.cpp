#include "app/layer/recorder.h"

#include <CL/cl_layer.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): OpenCL's names.

cl_int clGetLayerInfo(cl_layer_info name, size_t room, void* value, size_t* size) {
    constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value != nullptr && room < sizeof version)) {
        return CL_INVALID_VALUE;
    }
    if (value != nullptr) {
        std::memcpy(value, &version, sizeof version);
    }
    if (size != nullptr) {
        *size = sizeof version;
    }
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint givenCount, const cl_icd_dispatch* next, cl_uint* count, const cl_icd_dispatch** own) {
    using namespace lanescope::layer;
    constexpr std::size_t entries = sizeof(cl_icd_dispatch) / sizeof(void*);
    const char* folder = std::getenv(lanescope::journal::folderVariable);
    if (folder == nullptr || recorder != nullptr) {
        return CL_INVALID_OPERATION;
    }
    try {
        recorder = new Recorder(folder);
    } catch (const std::exception&) {
        return CL_OUT_OF_RESOURCES;
    }
    std::memcpy(&driver(), next, std::min<std::size_t>(givenCount, entries) * sizeof(void*));
    static cl_icd_dispatch table = driver();
    interceptDevices(table);
    interceptPrograms(table);
    interceptLaunches(table);
    interceptMemory(table);
    interceptImages(table);
    *count = entries;
    *own = &table;
    return CL_SUCCESS;
}

/// Khronos's loader asks for this instead since 2026. Older headers do not declare it.
extern "C" cl_int clInitLayerWithProperties(cl_uint givenCount, const cl_icd_dispatch* next, cl_uint* count,
                                            const cl_icd_dispatch** own, const cl_properties* /*properties*/) {
    return clInitLayer(givenCount, next, count, own);
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
