#pragma once

#include "app/layer/recorder.h"

/// What the calls on buffers and those on images share.
namespace lanescope::layer {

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
    lock.lock();
    // It may have blocked until earlier reads had ended.
    recorder->readBacks.collect();
    if (status != CL_SUCCESS) {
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
inline cl_int changing(cl_mem target, cl_int status) {
    return noting(status, [&](cl_int) { recorder->memory.markStale(target); });
}

/// Bytes of a buffer that the program reads or maps.
struct Reading {
    cl_mem buffer = nullptr;
    std::size_t offset = 0;
    std::size_t bytes = 0;
    bool isRectangle = false;
};

/// `call` takes the place for the program's command, which is after the layer's own read if there is one.
template <class Call>
cl_int reading(const char* name, const QueuePlace& place, const Reading& what, const Call& call) {
    std::optional<journal::ReadBack> wanted;
    return transferring(
        name, what.buffer,
        [&](Memory& memory) { wanted = memory.read(what.buffer, what.offset, what.bytes, what.isRectangle); },
        [&] {
            ShadowRead shadow;
            if (wanted) {
                shadow.entry = *wanted;
                shadow.enqueue(place, what.buffer, what.offset);
            }
            const cl_int status = call(shadow.event != nullptr ? QueuePlace{place.queue, 1, &shadow.event} : place);
            const std::scoped_lock lock(recorder->mutex);
            recorder->readBacks.await(std::move(shadow));
            return status;
        });
}

inline void noteRead(cl_bool blocks, std::string_view hostMemory) {
    if (blocks != CL_FALSE) {
        recorder->memory.noteWait();
    } else {
        recorder->memory.expectRead(hostMemory);
    }
}

/// `call` takes the command's place and where to leave its status. `mappingAt` describes what it has mapped.
template <class Call, class Describe>
void* mapping(const QueuePlace& place, Reading what, cl_map_flags flags, cl_bool blocks, cl_int* givenStatus,
              const Call& call, const Describe& mappingAt) {
    void* data = nullptr;
    what.bytes = mayLook(flags) ? what.bytes : 0;
    const cl_int status = reading("map", place, what, [&](const QueuePlace& ownPlace) {
        cl_int ownStatus = CL_SUCCESS;
        data = call(ownPlace, &ownStatus);
        return ownStatus;
    });
    if (givenStatus != nullptr) {
        *givenStatus = status;
    }
    return noting(data, [&](void*) {
        recorder->memory.map(what.buffer, mappingAt(data), flags, blocks != CL_FALSE);
        if (blocks != CL_FALSE) {
            recorder->memory.noteWait();
        }
    });
}

} // namespace lanescope::layer
