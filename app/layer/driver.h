#pragma once

#include "core/capture/journal.h"

#include <CL/cl_icd.h>

#include <optional>
#include <span>
#include <string>

/// The capture layer. What it asks of OpenCL itself goes to the next layer or the driver, and is not journalled.
namespace lanescope::layer {

cl_icd_dispatch& driver();

/// What an OpenCL query gives: infoOf<cl_context>(driver().clGetKernelInfo, kernel, CL_KERNEL_CONTEXT).
template <class Value, class Query, class... Subject>
Value infoOf(Query query, Subject... subject) {
    Value value{};
    query(subject..., sizeof(Value), &value, nullptr); // NOLINT(bugprone-sizeof-expression): handles are pointers.
    return value;
}

template <class Query, class... Subject>
std::string textOf(Query query, Subject... subject) {
    std::size_t size = 0;
    query(subject..., 0, nullptr, &size);
    std::string text(size, '\0');
    query(subject..., size, text.data(), nullptr);
    return text.substr(0, text.find('\0'));
}

cl_device_id deviceOf(cl_command_queue queue);

/// Where a command stands among the program's others.
struct QueuePlace {
    cl_command_queue queue = nullptr;
    cl_uint waitCount = 0;
    const cl_event* waitList = nullptr;
};

/// Starts to read bytes of a buffer, or whole rows of a 2-D image.
cl_int enqueueRead(const QueuePlace& place, cl_mem memory, std::size_t offset, std::span<char> bytes, cl_event* event);

/// What a command in that place would find in the buffer or 2-D image. Waits for the commands before it.
std::optional<std::string> contentsAt(const QueuePlace& place, cl_mem buffer, std::size_t bytes);

/// The group size that the driver picks for this range. OpenCL has no query for it, so a kernel reports it.
journal::Sizes driversGroupSize(cl_command_queue queue, const journal::Launch& launch);

/// Divides the group's extents until it has at most `limit` work-items.
journal::Sizes fittedGroupSize(journal::Sizes local, std::size_t limit);

} // namespace lanescope::layer
