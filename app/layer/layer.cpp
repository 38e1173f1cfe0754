#include "app/layer/launches.h"

#include <CL/cl_layer.h>

#include <algorithm>
#include <cstring>

namespace lanescope::layer {
namespace {

/// The lock is never held while the driver may block: another thread may be what it waits for.
struct Recorder {
    explicit Recorder(const char* folder) : journal(folder) {}

    std::mutex mutex;
    JournalWriter journal;
    Programs programs{journal};
    Memory memory{journal};
    Launches launches{journal, programs, memory};
};

/// Never destroyed, because programs call OpenCL from their own destructors.
Recorder* recorder = nullptr;

std::string_view bytesAt(const void* pointer, std::size_t size) {
    return {static_cast<const char*>(pointer), size};
}

/// Passes on what the driver gave, and notes it if the call succeeded.
template <class Result, class Note>
Result noting(Result result, const Note& note) {
    if (std::is_pointer_v<Result> == static_cast<bool>(result)) {
        const std::scoped_lock lock(recorder->mutex);
        note(result);
    }
    return result;
}

cl_int notingWait(cl_int status) {
    return noting(status, [](cl_int) { recorder->memory.noteWait(); });
}

/// Journals a command before the driver sees it, so that it is there even if the call never returns.
template <class Note, class Call>
cl_int transferring(const char* name, cl_mem target, const Note& note, const Call& call) {
    std::unique_lock lock(recorder->mutex);
    const std::uint64_t first = recorder->journal.entryCount();
    const auto buffer = recorder->memory.find(target);
    const bool wasStale = buffer && buffer->whole().stale;
    note(recorder->memory);
    const journal::Refusal refusal{first, recorder->journal.entryCount() - first};
    lock.unlock();
    const cl_int status = call();
    if (status != CL_SUCCESS) {
        lock.lock();
        recorder->journal.add(refusal);
        recorder->journal.remark("The driver refused a " + std::string(name) + " with error " + std::to_string(status) +
                                 ", so it is left out.");
        if (wasStale) {
            recorder->memory.markStale(target);
        }
    }
    return status;
}

/// For a command whose effect is captured by reading the buffer before the next launch.
cl_int changing(cl_mem target, cl_int status) {
    return noting(status, [&](cl_int) { recorder->memory.markStale(target); });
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

void noteWithoutSource(cl_program program) {
    recorder->programs.createWithoutSource(program);
}

void interceptPrograms(cl_icd_dispatch& table) {
    table.clCreateProgramWithSource = [](auto... arguments) {
        return noting(driver().clCreateProgramWithSource(arguments...),
                      [](cl_program program) { recorder->programs.createFromSource(program); });
    };
    table.clCreateProgramWithBinary = [](cl_context context, cl_uint count, const cl_device_id* devices,
                                         const size_t* sizes, const unsigned char** binaries, cl_int* statuses,
                                         cl_int* status) -> cl_program {
        const bool isGiven = count > 0 && sizes != nullptr && binaries != nullptr && binaries[0] != nullptr;
        const std::string_view binary = isGiven ? bytesAt(binaries[0], sizes[0]) : "";
        if (isGiven && status != nullptr && isCachedByBoostCompute(binary)) {
            *status = CL_INVALID_BINARY;
            return nullptr;
        }
        return noting(driver().clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status),
                      [&](cl_program program) { recorder->programs.createFromBinary(program, binary); });
    };
    table.clCreateProgramWithIL = [](auto... arguments) {
        return noting(driver().clCreateProgramWithIL(arguments...), noteWithoutSource);
    };
    table.clCreateProgramWithBuiltInKernels = [](auto... arguments) {
        return noting(driver().clCreateProgramWithBuiltInKernels(arguments...), noteWithoutSource);
    };
    table.clGetProgramInfo = [](cl_program program, cl_program_info name, size_t size, void* value, size_t* used) {
        return noting(driver().clGetProgramInfo(program, name, size, value, used), [&](cl_int) {
            if (name == CL_PROGRAM_BINARIES && value != nullptr) {
                recorder->programs.handOutBinaries(program, static_cast<unsigned char**>(value));
            }
        });
    };
    // Noted first, because the build's callback may already make kernels.
    table.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                              auto... rest) {
        noting(program, [&](cl_program) { recorder->programs.compile(program, options); });
        return driver().clBuildProgram(program, count, devices, options, rest...);
    };
    table.clCompileProgram = [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                                cl_uint headerCount, const cl_program* headers, const char** names, auto... rest) {
        return noting(driver().clCompileProgram(program, count, devices, options, headerCount, headers, names, rest...),
                      [&](cl_int) {
                          recorder->programs.compile(program, options, {headers, headerCount}, names);
                      });
    };
    table.clLinkProgram = [](cl_context context, cl_uint count, const cl_device_id* devices, const char* options,
                             cl_uint partCount, const cl_program* parts, auto... rest) {
        return noting(driver().clLinkProgram(context, count, devices, options, partCount, parts, rest...),
                      [&](cl_program program) {
                          recorder->programs.link(program, {parts, partCount});
                      });
    };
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

void interceptLaunches(cl_icd_dispatch& table) {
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
}

cl_mem notingOther(const char* kind, cl_mem object) {
    return noting(object, [&](cl_mem) { recorder->memory.createOther(object, kind); });
}

template <auto Creator>
void interceptImage(cl_icd_dispatch& table) {
    table.*Creator = [](auto... arguments) { return notingOther("an image", (driver().*Creator)(arguments...)); };
}

void interceptCreation(cl_icd_dispatch& table) {
    table.clCreateBuffer = [](cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* status) {
        return noting(driver().clCreateBuffer(context, flags, size, host, status),
                      [&](cl_mem buffer) { recorder->memory.createBuffer(buffer, flags, size, host); });
    };
    table.clCreateBufferWithProperties = [](cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                            size_t size, void* host, cl_int* status) {
        return noting(driver().clCreateBufferWithProperties(context, properties, flags, size, host, status),
                      [&](cl_mem buffer) { recorder->memory.createBuffer(buffer, flags, size, host); });
    };
    table.clCreateSubBuffer = [](cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void* region,
                                 cl_int* status) {
        return noting(driver().clCreateSubBuffer(parent, flags, type, region, status), [&](cl_mem buffer) {
            recorder->memory.createSubBuffer(buffer, parent, *static_cast<const cl_buffer_region*>(region));
        });
    };
    table.clCreatePipe = [](auto... arguments) { return notingOther("a pipe", driver().clCreatePipe(arguments...)); };
    table.clCreateFromGLBuffer = [](auto... arguments) {
        return notingOther("an OpenGL buffer", driver().clCreateFromGLBuffer(arguments...));
    };
    interceptImage<&cl_icd_dispatch::clCreateImage>(table);
    interceptImage<&cl_icd_dispatch::clCreateImage2D>(table);
    interceptImage<&cl_icd_dispatch::clCreateImage3D>(table);
    interceptImage<&cl_icd_dispatch::clCreateImageWithProperties>(table);
    interceptImage<&cl_icd_dispatch::clCreateFromGLTexture>(table);
}

void interceptTransfers(cl_icd_dispatch& table) {
    table.clEnqueueWriteBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                                    const void* data, auto... rest) {
        return transferring(
            "write", buffer, [&](Memory& memory) { memory.write(buffer, offset, size, bytesAt(data, size)); },
            [&] { return driver().clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, data, rest...); });
    };
    table.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem buffer, const void* pattern, size_t patternSize,
                                   size_t offset, size_t size, auto... rest) {
        return transferring(
            "fill", buffer, [&](Memory& memory) { memory.write(buffer, offset, size, bytesAt(pattern, patternSize)); },
            [&] { return driver().clEnqueueFillBuffer(queue, buffer, pattern, patternSize, offset, size, rest...); });
    };
    table.clEnqueueCopyBuffer = [](cl_command_queue queue, cl_mem source, cl_mem target, size_t from, size_t to,
                                   size_t size, auto... rest) {
        return transferring(
            "copy", target, [&](Memory& memory) { memory.copy(source, target, from, to, size); },
            [&] { return driver().clEnqueueCopyBuffer(queue, source, target, from, to, size, rest...); });
    };
    table.clEnqueueWriteBufferRect = [](cl_command_queue queue, cl_mem target, auto... rest) {
        return changing(target, driver().clEnqueueWriteBufferRect(queue, target, rest...));
    };
    table.clEnqueueCopyBufferRect = [](cl_command_queue queue, cl_mem source, cl_mem target, auto... rest) {
        return changing(target, driver().clEnqueueCopyBufferRect(queue, source, target, rest...));
    };
    table.clEnqueueCopyImageToBuffer = [](cl_command_queue queue, cl_mem source, cl_mem target, auto... rest) {
        return changing(target, driver().clEnqueueCopyImageToBuffer(queue, source, target, rest...));
    };
}

void interceptReadsAndMaps(cl_icd_dispatch& table) {
    table.clEnqueueReadBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                                   void* data, auto... rest) {
        return noting(driver().clEnqueueReadBuffer(queue, buffer, blocks, offset, size, data, rest...), [&](cl_int) {
            recorder->memory.read(buffer, offset, size);
            blocks != CL_FALSE ? recorder->memory.noteWait() : recorder->memory.expectRead(bytesAt(data, size));
        });
    };
    table.clEnqueueMapBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                                  size_t offset, size_t size, auto... rest) {
        return noting(driver().clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size, rest...),
                      [&](void* data) {
                          recorder->memory.map(buffer, offset, bytesAt(data, size), flags, blocks != CL_FALSE);
                          if (blocks != CL_FALSE) {
                              recorder->memory.noteWait();
                          }
                      });
    };
    table.clEnqueueUnmapMemObject = [](cl_command_queue queue, cl_mem buffer, void* data, auto... rest) {
        return transferring(
            "request to unmap", buffer, [&](Memory& memory) { memory.unmap(buffer, data); },
            [&] { return driver().clEnqueueUnmapMemObject(queue, buffer, data, rest...); });
    };
}

} // namespace
} // namespace lanescope::layer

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
    for (const auto intercept : {interceptPrograms, interceptKernels, interceptLaunches, interceptCreation,
                                 interceptTransfers, interceptReadsAndMaps}) {
        intercept(table);
    }
    *count = entries;
    *own = &table;
    return CL_SUCCESS;
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
