#pragma once

#include "core/program/device_info.h"
#include "core/program/plan.h"
#include "core/program/verdict.h"
#include "core/recording/finding.h"
#include "core/recording/footprint.h"
#include "core/recording/trace.h"

namespace lanescope {

/// A buffer as read back from the device. States that did not change share their bytes.
struct BufferState {
    Array values;
    /// A UChar array with a bit per element, set once the host or a kernel has written it, lowest bit first.
    /// Absent if all are written, or if that is unknown because not every group was checked.
    std::optional<Array> writtenBits;

    [[nodiscard]] bool isWritten(std::size_t index) const {
        return !writtenBits || ((writtenBits->as<std::uint8_t>()[index / 8] >> (index % 8)) & 1U) != 0;
    }
};

using BufferStates = Table<BufferIndex, BufferState>;

struct PassRecord {
    BufferStates before;
    BufferStates after;
    /// Never null. It has no groups if the kernel could not be traced.
    std::shared_ptr<const Trace> trace;
    std::size_t checkedGroups = 0;
    /// Groups saw or may have seen each other's writes, so one of them cannot be rerun alone.
    bool groupsCommunicate = false;
    /// What the kernel printed.
    std::string output;
    /// Of local and private memory, as far as the trace tells. Read it through shapeOf().
    Table<ObjectId, ArrayShape> tracedShapes;
};

/// Device time from profiling events, in microseconds, over repeated runs.
struct Duration {
    double median = 0;
    /// The quartiles.
    double low = 0;
    double high = 0;
};

struct Timings {
    Duration upload;
    Table<PassIndex, Duration> passes;
    Duration readBack;
    /// Host time from the first enqueue to the end of the last pass, with the data already on the device.
    Duration wall;
    std::uint32_t runs = 0;
    /// The device cannot run the unmodified kernels, so these times include emulation and guards.
    bool emulated = false;
    /// The times are those of CUDA kernels in their translation to OpenCL C.
    bool translated = false;
};

/// Something the user should know about how the run was made.
struct Note {
    std::string text;
    /// It tells of something that was not checked or traced, so "no findings" is not the whole story.
    bool incomplete = false;
    /// It says what the check assumed or never came to, so it stands beside the findings.
    bool qualifies = false;
};

/// What happened in one run.
struct Recording {
    Plan plan;
    DeviceInfo device;
    std::shared_ptr<const ProgramMap> program;
    /// Fewer than the plan's if a runaway loop ended the run.
    Table<PassIndex, PassRecord> passes;
    /// The buffers after the last pass that ran, or as uploaded if there was none.
    BufferStates finalBuffers;
    Array result;
    std::optional<Verdict> verdict;
    std::vector<Finding> findings;
    std::vector<Note> notes;
    /// As far as the traces tell. Read it through shapeOf().
    Table<BufferIndex, ArrayShape> tracedShapes;
    std::vector<Clue> clues;
    /// Empty if they were not kept.
    Footprints footprints;
    /// The statements that no work-item of any pass came to. None if the kernels ran unmodified.
    std::vector<StatementId> neverRun;
};

} // namespace lanescope
