#pragma once

#include "app/layer/journal_writer.h"
#include "app/layer/launches.h"
#include "app/layer/memory.h"
#include "app/layer/programs.h"

#include <mutex>
#include <string_view>

namespace lanescope::layer {

/// The lock is never held while the driver may block: another thread may be what it waits for.
struct Recorder {
    explicit Recorder(const char* folder) : journal(folder) {}

    std::mutex mutex;
    JournalWriter journal;
    Programs programs{journal};
    ReadBacks readBacks{journal};
    Memory memory{journal, readBacks};
    Launches launches{journal, programs, memory};
};

/// Never destroyed, because programs call OpenCL from their own destructors.
inline Recorder* recorder = nullptr;

inline std::string_view bytesAt(const void* pointer, std::size_t size) {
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

// These put calls that tell the recorder in place of the driver's.

void interceptDevices(cl_icd_dispatch& table);
void interceptPrograms(cl_icd_dispatch& table);
void interceptLaunches(cl_icd_dispatch& table);
void interceptMemory(cl_icd_dispatch& table);
void interceptImages(cl_icd_dispatch& table);

} // namespace lanescope::layer
