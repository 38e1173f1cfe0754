#include "app/layer/transferring.h"

namespace lanescope::layer {
namespace {

cl_mem notingOther(const char* kind, cl_mem object) {
    return noting(object, [&](cl_mem) { recorder->memory.createOther(object, kind); });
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
    table.clCreateFromGLTexture = [](auto... arguments) {
        return notingOther("an OpenGL texture", driver().clCreateFromGLTexture(arguments...));
    };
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
}

/// The offsets of a rectangle's first byte, and of the one after its last.
std::pair<std::size_t, std::size_t> endsOf(const size_t* origin, const size_t* region, std::size_t rowPitch,
                                           std::size_t slicePitch) {
    if (origin == nullptr || region == nullptr) {
        return {};
    }
    const std::size_t row = rowPitch != 0 ? rowPitch : region[0];
    const std::size_t slice = slicePitch != 0 ? slicePitch : region[1] * row;
    const std::size_t first = origin[0] + origin[1] * row + origin[2] * slice;
    return {first, first + region[0] + (region[1] - 1) * row + (region[2] - 1) * slice};
}

void interceptReads(cl_icd_dispatch& table) {
    table.clEnqueueReadBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                                   void* data, cl_uint waitCount, const cl_event* waitList, cl_event* event) {
        const auto call = [&](const QueuePlace& place) {
            return driver().clEnqueueReadBuffer(queue, buffer, blocks, offset, size, data, place.waitCount,
                                                place.waitList, event);
        };
        return noting(reading("read", {queue, waitCount, waitList}, {buffer, offset, size}, call),
                      [&](cl_int) { noteRead(blocks, bytesAt(data, size)); });
    };
    table.clEnqueueReadBufferRect = [](cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t* origin,
                                       const size_t* hostOrigin, const size_t* region, size_t rowPitch,
                                       size_t slicePitch, size_t hostRowPitch, size_t hostSlicePitch, void* data,
                                       cl_uint waitCount, const cl_event* waitList, cl_event* event) {
        const auto call = [&](const QueuePlace& place) {
            return driver().clEnqueueReadBufferRect(queue, buffer, blocks, origin, hostOrigin, region, rowPitch,
                                                    slicePitch, hostRowPitch, hostSlicePitch, data, place.waitCount,
                                                    place.waitList, event);
        };
        const auto [first, end] = endsOf(origin, region, rowPitch, slicePitch);
        const std::size_t hostEnd = endsOf(hostOrigin, region, hostRowPitch, hostSlicePitch).second;
        return noting(reading("read", {queue, waitCount, waitList}, {buffer, first, end - first, true}, call),
                      [&](cl_int) { noteRead(blocks, bytesAt(data, hostEnd)); });
    };
}

void interceptMaps(cl_icd_dispatch& table) {
    table.clEnqueueMapBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                                  size_t offset, size_t size, cl_uint waitCount, const cl_event* waitList,
                                  cl_event* event, cl_int* givenStatus) {
        const auto call = [&](const QueuePlace& place, cl_int* status) {
            return driver().clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size, place.waitCount,
                                               place.waitList, event, status);
        };
        return mapping({queue, waitCount, waitList}, {buffer, offset, size}, flags, blocks, givenStatus, call,
                       [&](const void* data) {
                           return Memory::Mapping{offset, bytesAt(data, size)};
                       });
    };
    table.clEnqueueUnmapMemObject = [](cl_command_queue queue, cl_mem buffer, void* data, auto... rest) {
        return transferring(
            "request to unmap", buffer, [&](Memory& memory) { memory.unmap(buffer, data); },
            [&] { return driver().clEnqueueUnmapMemObject(queue, buffer, data, rest...); });
    };
}

} // namespace

void interceptMemory(cl_icd_dispatch& table) {
    interceptCreation(table);
    interceptTransfers(table);
    interceptReads(table);
    interceptMaps(table);
}

} // namespace lanescope::layer
