#include "app/layer/recorder.h"

#include <algorithm>
#include <atomic>

// Where there is no GPU, one device stands in for it.

namespace lanescope::layer {
namespace {

/// The stand-in, once the program has been told that it is a GPU.
std::atomic<cl_device_id> posingDevice = nullptr;

/// Those of every platform.
std::vector<cl_device_id> devicesOfType(cl_device_type type) {
    cl_uint count = 0;
    driver().clGetPlatformIDs(0, nullptr, &count);
    std::vector<cl_platform_id> platforms(count);
    driver().clGetPlatformIDs(count, platforms.data(), nullptr);
    std::vector<cl_device_id> devices;
    for (cl_platform_id platform : platforms) {
        if (driver().clGetDeviceIDs(platform, type, 0, nullptr, &count) == CL_SUCCESS && count > 0) {
            devices.resize(devices.size() + count);
            driver().clGetDeviceIDs(platform, type, count, &devices[devices.size() - count], nullptr);
        }
    }
    return devices;
}

std::string nameOfDevice(cl_device_id device) {
    return textOf(driver().clGetDeviceInfo, device, CL_DEVICE_NAME);
}

/// Null unless a GPU would do, and there is nothing that does.
cl_device_id standInFor(cl_device_type type) {
    if ((type & CL_DEVICE_TYPE_GPU) == 0 || !devicesOfType(type).empty()) {
        return nullptr;
    }
    const std::vector<cl_device_id> devices = devicesOfType(CL_DEVICE_TYPE_ALL);
    if (devices.empty()) {
        return nullptr;
    }
    // Drivers pad their names. A script may have given the program other drivers than Lanescope's.
    const auto chosen = std::ranges::find_if(devices, [](cl_device_id device) {
        return nameOfDevice(device).find(recorder->journal.instructions().standIn) != std::string::npos;
    });
    posingDevice = chosen != devices.end() ? *chosen : devices.front();
    return noting(posingDevice.load(), [](cl_device_id device) {
        recorder->journal.remark("There is no GPU here, so the program was given " + nameOfDevice(device) + " as one.");
    });
}

/// The program may have asked another platform than the stand-in's own.
std::vector<cl_context_properties> onPlatformOf(cl_device_id device, const cl_context_properties* given) {
    auto* platform = infoOf<cl_platform_id>(driver().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    std::vector<cl_context_properties> properties{CL_CONTEXT_PLATFORM,
                                                  reinterpret_cast<cl_context_properties>(platform)};
    for (; given != nullptr && given[0] != 0; given += 2) {
        if (given[0] != CL_CONTEXT_PLATFORM) {
            properties.insert(properties.end(), given, given + 2);
        }
    }
    properties.push_back(0);
    return properties;
}

cl_context notingContext(cl_context context) {
    return noting(context, [](cl_context made) {
        // PoCL gives a context even if it has no device of the type.
        if (infoOf<cl_uint>(driver().clGetContextInfo, made, CL_CONTEXT_NUM_DEVICES) > 0) {
            recorder->journal.raise(&journal::Tally::madeContext);
        }
    });
}

void interceptContexts(cl_icd_dispatch& table) {
    table.clCreateContext = [](const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                               auto... rest) {
        const bool isStandIn = count > 0 && devices != nullptr && devices[0] != nullptr && devices[0] == posingDevice;
        return notingContext(driver().clCreateContext(
            isStandIn ? onPlatformOf(devices[0], properties).data() : properties, count, devices, rest...));
    };
    table.clCreateContextFromType = [](const cl_context_properties* properties, cl_device_type type, auto... rest) {
        cl_device_id standIn = standInFor(type);
        return notingContext(standIn != nullptr ? driver().clCreateContext(onPlatformOf(standIn, properties).data(), 1,
                                                                           &standIn, rest...)
                                                : driver().clCreateContextFromType(properties, type, rest...));
    };
}

void answerType(cl_device_id device, cl_device_type& type) {
    if (posingDevice == nullptr && recorder->journal.instructions().posesFromStart) {
        standInFor(CL_DEVICE_TYPE_GPU);
    }
    static const bool lacksGpu = devicesOfType(CL_DEVICE_TYPE_GPU).empty();
    if (device == posingDevice) {
        type = CL_DEVICE_TYPE_GPU;
    } else if (lacksGpu && posingDevice == nullptr) {
        const std::scoped_lock lock(recorder->mutex);
        recorder->journal.raise(&journal::Tally::sawNoGpu);
    }
}

} // namespace

void interceptDevices(cl_icd_dispatch& table) {
    table.clGetDeviceIDs = [](cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices,
                              cl_uint* count) -> cl_int {
        const cl_int status = driver().clGetDeviceIDs(platform, type, room, devices, count);
        cl_device_id standIn = status == CL_DEVICE_NOT_FOUND ? standInFor(type) : nullptr;
        if (standIn == nullptr) {
            return status;
        }
        if (devices != nullptr && room > 0) {
            *devices = standIn;
        }
        if (count != nullptr) {
            *count = 1;
        }
        return CL_SUCCESS;
    };
    table.clGetDeviceInfo = [](cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size) {
        const cl_int status = driver().clGetDeviceInfo(device, name, room, value, size);
        if (status == CL_SUCCESS && name == CL_DEVICE_TYPE && value != nullptr) {
            answerType(device, *static_cast<cl_device_type*>(value));
        }
        return status;
    };
    interceptContexts(table);
}

} // namespace lanescope::layer
