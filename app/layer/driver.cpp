#include "app/layer/driver.h"

#include <algorithm>
#include <memory>

namespace lanescope::layer {
namespace {

template <class Object>
auto owned(Object* object, cl_int (*release)(Object*)) {
    return std::unique_ptr<Object, decltype(release)>(object, release);
}

auto scratchBuffer(cl_context context, std::size_t bytes) {
    return owned(driver().clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr),
                 driver().clReleaseMemObject);
}

cl_context contextOf(cl_command_queue queue) {
    return infoOf<cl_context>(driver().clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT);
}

struct ImageRows {
    journal::Sizes origin;
    journal::Sizes region;
};

/// Nothing for a buffer.
std::optional<ImageRows> imageRowsOf(cl_mem memory, std::size_t offset, std::size_t bytes) {
    if (infoOf<cl_mem_object_type>(driver().clGetMemObjectInfo, memory, CL_MEM_TYPE) != CL_MEM_OBJECT_IMAGE2D) {
        return std::nullopt;
    }
    const auto width = infoOf<std::size_t>(driver().clGetImageInfo, memory, CL_IMAGE_WIDTH);
    const std::size_t rowBytes = width * infoOf<std::size_t>(driver().clGetImageInfo, memory, CL_IMAGE_ELEMENT_SIZE);
    return ImageRows{{0, offset / rowBytes, 0}, {width, bytes / rowBytes, 1}};
}

cl_int enqueueCopy(const QueuePlace& place, cl_mem memory, cl_mem target, std::size_t bytes, cl_event* event) {
    const auto rows = imageRowsOf(memory, 0, bytes);
    return rows ? driver().clEnqueueCopyImageToBuffer(place.queue, memory, target, rows->origin.data(),
                                                      rows->region.data(), 0, place.waitCount, place.waitList, event)
                : driver().clEnqueueCopyBuffer(place.queue, memory, target, 0, 0, bytes, place.waitCount,
                                               place.waitList, event);
}

} // namespace

cl_icd_dispatch& driver() {
    static cl_icd_dispatch table{};
    return table;
}

cl_device_id deviceOf(cl_command_queue queue) {
    return infoOf<cl_device_id>(driver().clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
}

cl_int enqueueRead(const QueuePlace& place, cl_mem memory, std::size_t offset, std::span<char> bytes, cl_event* event) {
    const auto rows = imageRowsOf(memory, offset, bytes.size());
    return rows ? driver().clEnqueueReadImage(place.queue, memory, CL_FALSE, rows->origin.data(), rows->region.data(),
                                              0, 0, bytes.data(), place.waitCount, place.waitList, event)
                : driver().clEnqueueReadBuffer(place.queue, memory, CL_FALSE, offset, bytes.size(), bytes.data(),
                                               place.waitCount, place.waitList, event);
}

std::optional<std::string> contentsAt(const QueuePlace& place, cl_mem buffer, std::size_t bytes) {
    // Through a copy, because the buffer's flags may forbid the host to read it.
    const auto copy = scratchBuffer(contextOf(place.queue), bytes);
    cl_event copied = nullptr;
    if (!copy || enqueueCopy(place, buffer, copy.get(), bytes, &copied) != CL_SUCCESS) {
        return std::nullopt;
    }
    const auto event = owned(copied, driver().clReleaseEvent);
    std::string contents(bytes, '\0');
    const cl_int status =
        driver().clEnqueueReadBuffer(place.queue, copy.get(), CL_TRUE, 0, bytes, contents.data(), 1, &copied, nullptr);
    return status == CL_SUCCESS ? std::optional(std::move(contents)) : std::nullopt;
}

journal::Sizes driversGroupSize(cl_command_queue queue, const journal::Launch& launch) {
    const char* source = "kernel void report(global uint* sizes) {\n"
                         "    if ((get_global_id(0) | get_global_id(1) | get_global_id(2)) == 0)\n"
                         "        for (uint axis = 0; axis < 3; ++axis)\n"
                         "            sizes[axis] = get_local_size(axis);\n"
                         "}\n";
    const cl_icd_dispatch& cl = driver();
    cl_context context = contextOf(queue);
    cl_device_id device = deviceOf(queue);
    const auto program =
        owned(cl.clCreateProgramWithSource(context, 1, &source, nullptr, nullptr), cl.clReleaseProgram);
    const auto ownQueue = owned(cl.clCreateCommandQueue(context, device, 0, nullptr), cl.clReleaseCommandQueue);
    cl.clBuildProgram(program.get(), 1, &device, "", nullptr, nullptr);
    const auto kernel = owned(cl.clCreateKernel(program.get(), "report", nullptr), cl.clReleaseKernel);
    std::array<cl_uint, 3> sizes{};
    const auto buffer = scratchBuffer(context, sizeof sizes);
    cl_mem handle = buffer.get();
    const bool reported = cl.clSetKernelArg(kernel.get(), 0, sizeof(void*), &handle) == CL_SUCCESS &&
                          cl.clEnqueueNDRangeKernel(ownQueue.get(), kernel.get(), launch.dimensions, nullptr,
                                                    launch.global.data(), nullptr, 0, nullptr, nullptr) == CL_SUCCESS &&
                          cl.clEnqueueReadBuffer(ownQueue.get(), handle, CL_TRUE, 0, sizeof sizes, sizes.data(), 0,
                                                 nullptr, nullptr) == CL_SUCCESS;
    return reported ? journal::Sizes{sizes[0], sizes[1], sizes[2]} : journal::Sizes{1, 1, 1};
}

journal::Sizes fittedGroupSize(journal::Sizes local, std::size_t limit) {
    while (local[0] * local[1] * local[2] > std::max<std::size_t>(limit, 1)) {
        std::size_t& widest = *std::ranges::max_element(local);
        std::size_t factor = 2;
        while (widest % factor != 0) {
            ++factor;
        }
        widest /= factor;
    }
    return local;
}

} // namespace lanescope::layer
