#include "app/layer/recorder.h"

#include <algorithm>
#include <atomic>

namespace lanescope::layer {
namespace {

cl_int notingWait(cl_int status) {
    return noting(status, [](cl_int) { recorder->memory.noteWait(); });
}

/// `call` takes the group size to launch with.
template <class Call>
cl_int launching(const QueuePlace& place, cl_kernel kernel, journal::Launch launch, const Call& call) {
    std::unique_lock lock(recorder->mutex);
    const bool captured = recorder->launches.capture(place, kernel, launch, lock);
    const journal::Refusal refusal{recorder->journal.entryCount() - 1, 1};
    lock.unlock();
    const cl_int status = call(captured && launch.driverChoseGroups ? launch.local.data() : nullptr);
    if (status != CL_SUCCESS && captured) {
        lock.lock();
        recorder->journal.add(refusal);
        recorder->journal.remark("The driver refused a launch of `" + launch.kernel + "` with error " +
                                 std::to_string(status) + ", so it is left out.");
    }
    return status;
}

void interceptKernels(cl_icd_dispatch& table) {
    table.clCreateKernel = [](auto... arguments) {
        return noting(driver().clCreateKernel(arguments...),
                      [](cl_kernel kernel) { recorder->launches.createKernel(kernel); });
    };
    table.clCreateKernelsInProgram = [](cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
        cl_uint ownCount = 0;
        count = count != nullptr ? count : &ownCount;
        return noting(driver().clCreateKernelsInProgram(program, room, kernels, count), [&](cl_int) {
            for (cl_kernel kernel : std::span(kernels, kernels != nullptr ? *count : 0)) {
                recorder->launches.createKernel(kernel);
            }
        });
    };
    table.clCloneKernel = [](cl_kernel original, cl_int* status) {
        return noting(driver().clCloneKernel(original, status),
                      [&](cl_kernel clone) { recorder->launches.cloneKernel(clone, original); });
    };
    table.clSetKernelArg = [](auto... arguments) {
        return noting(driver().clSetKernelArg(arguments...),
                      [&](cl_int) { recorder->launches.setArgument(arguments...); });
    };
    table.clSetKernelArgSVMPointer = [](cl_kernel kernel, cl_uint position, const void* pointer) {
        return noting(driver().clSetKernelArgSVMPointer(kernel, position, pointer),
                      [&](cl_int) { recorder->launches.setSharedPointer(kernel, position); });
    };
}

void interceptEnqueuing(cl_icd_dispatch& table) {
    table.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                      const size_t* offset, const size_t* global, const size_t* local,
                                      cl_uint waitCount, const cl_event* waitList, cl_event* event) {
        const auto call = [&](const size_t* chosen) {
            return driver().clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                   chosen != nullptr ? chosen : local, waitCount, waitList, event);
        };
        if (dimensions == 0 || dimensions > 3 || global == nullptr || std::count(global, global + dimensions, 0) > 0) {
            return call(nullptr);
        }
        journal::Launch launch{.dimensions = dimensions};
        for (cl_uint axis = 0; axis < dimensions; ++axis) {
            launch.global[axis] = global[axis];
            launch.local[axis] = local != nullptr ? local[axis] : 0;
            launch.offset[axis] = offset != nullptr ? offset[axis] : 0;
        }
        return launching({queue, waitCount, waitList}, kernel, launch, call);
    };
    table.clEnqueueTask = [](cl_command_queue queue, cl_kernel kernel, cl_uint waitCount, const cl_event* waitList,
                             cl_event* event) {
        return launching({queue, waitCount, waitList}, kernel, {}, [&](const size_t*) {
            return driver().clEnqueueTask(queue, kernel, waitCount, waitList, event);
        });
    };
    table.clEnqueueNativeKernel = [](cl_command_queue queue, void (*function)(void*), void* data, size_t size,
                                     cl_uint count, const cl_mem* buffers, auto... rest) {
        return noting(driver().clEnqueueNativeKernel(queue, function, data, size, count, buffers, rest...),
                      [&](cl_int) {
                          recorder->journal.remark("A native kernel is not captured.");
                          std::for_each_n(buffers, count, [](cl_mem buffer) { recorder->memory.markStale(buffer); });
                      });
    };
}

void interceptEvents(cl_icd_dispatch& table) {
    table.clCreateUserEvent = [](cl_context context, cl_int* status) {
        return noting(driver().clCreateUserEvent(context, status),
                      [](cl_event event) { recorder->launches.openUserEvent(event); });
    };
    table.clSetUserEventStatus = [](cl_event event, cl_int state) {
        noting(event, [](cl_event open) { recorder->launches.closeUserEvent(open); });
        return driver().clSetUserEventStatus(event, state);
    };
    table.clFinish = [](cl_command_queue queue) { return notingWait(driver().clFinish(queue)); };
    table.clWaitForEvents = [](auto... arguments) { return notingWait(driver().clWaitForEvents(arguments...)); };
    table.clGetEventInfo = [](auto... arguments) {
        return noting(driver().clGetEventInfo(arguments...), [](cl_int) { recorder->readBacks.collect(); });
    };
}

/// An extension's function is not in the table: the program asks for its address.
void* interceptedExtension(const char* name, void* function) {
    using Enqueue = cl_int (*)(cl_uint, cl_command_queue*, void*, cl_uint, const cl_event*, cl_event*);
    static std::atomic<void*> original = nullptr;
    if (function == nullptr || std::string_view(name) != "clEnqueueCommandBufferKHR") {
        return function;
    }
    // There is one wrapper, which serves the first driver that is asked.
    if (void* known = nullptr; !original.compare_exchange_strong(known, function) && known != function) {
        return function;
    }
    const Enqueue wrapper = [](auto... arguments) {
        return noting(reinterpret_cast<Enqueue>(original.load())(arguments...), [](cl_int) {
            recorder->journal.remark("The commands in a command buffer are not captured.");
            recorder->memory.markAllStale();
        });
    };
    return reinterpret_cast<void*>(wrapper);
}

void interceptExtensions(cl_icd_dispatch& table) {
    table.clGetExtensionFunctionAddress = [](const char* name) {
        return interceptedExtension(name, driver().clGetExtensionFunctionAddress(name));
    };
    table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
        return interceptedExtension(name, driver().clGetExtensionFunctionAddressForPlatform(platform, name));
    };
}

} // namespace

void interceptLaunches(cl_icd_dispatch& table) {
    interceptKernels(table);
    interceptEnqueuing(table);
    interceptEvents(table);
    interceptExtensions(table);
}

} // namespace lanescope::layer
