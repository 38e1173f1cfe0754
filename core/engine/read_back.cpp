#include "core/engine/read_back.h"

#include "core/analysis/cause/untouched.h"
#include "core/analysis/phrases.h"
#include "core/engine/fingerprint.h"
#include "core/engine/repeatability.h"
#include "core/experiment/plan/arguments.h"
#include "core/experiment/plan/buffers.h"
#include "core/recording/completeness.h"
#include "core/recording/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

/// What the program found in a part of a buffer.
struct HostRead {
    BufferIndex buffer;
    Moment moment;
    std::size_t first = 0;
    Array values;
};

/// The first value that differs, and how many do.
struct ReplayDifference {
    std::string cell;
    Scalar read;
    Scalar replayed;
    std::size_t count = 0;
};

HostRead loadHostRead(const spec::Read& read, const Plan& plan, const std::filesystem::path& folder) {
    const auto buffer = std::ranges::find(plan.buffers, read.buffer.text, &Buffer::name);
    const bool transferred = read.after.empty();
    const std::size_t number = spec::countOf(transferred ? read.before : read.after, {});
    HostRead loaded{.buffer = BufferIndex(buffer - plan.buffers.begin()),
                    .moment = {number - (transferred ? 1 : 0), transferred},
                    .first = read.first.empty() ? 0 : spec::countOf(read.first, {})};
    if (buffer == plan.buffers.end() || number == 0 || loaded.moment.passes > plan.passes.size()) {
        spec::refuse(read.buffer.place, "This read names a buffer or a launch that the experiment does not have.");
    }
    loaded.values = loadInput(spec::inputOf(read.data, folder, {}), {.type = buffer->type});
    if (loaded.first > buffer->length || loaded.values.size() > buffer->length - loaded.first) {
        spec::refuse(read.buffer.place,
                     fmt::format("This read reaches past the {} numbers of {}.", buffer->length, buffer->name));
    }
    return loaded;
}

const BufferState& stateAt(const HostRead& read, const Recording& recording) {
    const auto [passes, transferred] = read.moment;
    if (!transferred) {
        return recording.passes[PassIndex(passes - 1)].after[read.buffer];
    }
    return (passes < recording.passes.size() ? recording.passes[PassIndex(passes)].before
                                             : recording.finalBuffers)[read.buffer];
}

/// Several programs share their options, so the same device may round a little differently.
bool agreeAsRead(Scalar read, Scalar replayed) {
    constexpr double tolerance = 1e-3;
    if (read == replayed || !isFloating(read.type)) {
        return read == replayed;
    }
    const double one = read.toDouble();
    const double other = replayed.toDouble();
    return (std::isnan(one) && std::isnan(other)) ||
           std::abs(one - other) <= tolerance * std::min(std::abs(one), std::abs(other));
}

/// Goes field by field, since padding holds anything. So does a cell that nothing wrote, which only `guarded` knows of.
ReplayDifference differenceIn(const HostRead& read, const std::optional<ValueType>& element, const Array& replayed,
                              const Recording& guarded) {
    const Buffer& buffer = guarded.plan.buffers[read.buffer];
    const std::size_t width = sizeOf(buffer.type);
    const ValueType type = element && element->bytes > 0
                               ? *element
                               : ValueType{.scalar = buffer.type, .bytes = static_cast<std::uint32_t>(width)};
    const std::vector<Field> fields = spec::fieldsOf(type);
    const BufferState& state = stateAt(read, guarded);
    const bool zeroMayBeUnset = !buffer.initial && !checkedEveryGroup(guarded);
    const std::size_t start = read.first * width;
    const std::size_t end = start + read.values.bytes().size();

    ReplayDifference difference;
    const auto compare = [&](std::size_t index, const Field& field, std::size_t lane) {
        const std::size_t offset = index * type.bytes + field.offset + lane * sizeOf(field.scalar);
        if (offset < start || offset + sizeOf(field.scalar) > end || !state.isWritten(offset / width)) {
            return;
        }
        const Scalar found = Scalar::fromBytes(field.scalar, &read.values.bytes()[offset - start]);
        const Scalar own = Scalar::fromBytes(field.scalar, &replayed.bytes()[offset]);
        if (!agreeAsRead(found, own) && !(zeroMayBeUnset && own.bits == 0) && difference.count++ == 0) {
            difference = {fmt::format("{}[{}]{}{}{}", buffer.name, index, field.name.empty() ? "" : ".", field.name,
                                      field.count > 1 ? fmt::format("[{}]", lane) : ""),
                          found, own, 1};
        }
    };
    for (std::size_t index = start / type.bytes; index * type.bytes < end; ++index) {
        for (const Field& field : fields) {
            for (std::size_t lane = 0; lane < field.count; ++lane) {
                compare(index, field, lane);
            }
        }
    }
    return difference;
}

class ReplayJudge {
public:
    ReplayJudge(Runner& runner, const spec::ReadBack& readBack, const Recording& guarded)
        : m_runner(runner), m_guarded(guarded), m_captureDevice(readBack.device),
          m_onSameDevice(readBack.device == deviceWithDriver(guarded.device)) {}

    std::optional<Verdict> judge(const HostRead& read) {
        const Array& replayed = stateAt(read, m_guarded).values;
        if (replayed.slice(read.first, read.values.size()) == read.values) {
            return std::nullopt;
        }
        const auto [repeatability, element] =
            provenanceOf(read.buffer, read.moment, m_guarded.plan, *m_guarded.program);
        if (repeatability > (m_onSameDevice ? Repeatability::OnSameDevice : Repeatability::Anywhere)) {
            return std::nullopt;
        }
        ReplayDifference difference = differenceIn(read, element, replayed, m_guarded);
        // With guards, the compiler may round otherwise than it did for the program.
        if (difference.count > 0 && repeatability == Repeatability::OnSameDevice) {
            if (!m_unmodified) {
                m_unmodified = m_runner.recordUnmodified(m_guarded);
            }
            difference = differenceIn(read, element, stateAt(read, *m_unmodified).values, m_guarded);
        }
        return difference.count > 0 ? std::optional(verdictOn(read, difference)) : std::nullopt;
    }

private:
    [[nodiscard]] Verdict verdictOn(const HostRead& read, const ReplayDifference& difference) const {
        Verdict verdict{.headline = "Not what the program read back"};
        verdict.remarks.push_back(
            fmt::format("After launch {}, the program read back {} from {}, where the replay has {}.{}",
                        read.moment.passes, difference.read.toString(), difference.cell, difference.replayed.toString(),
                        difference.count > 1 ? fmt::format(" {} values of that read differ.", difference.count) : ""));
        verdict.remarks.emplace_back(
            "The replay runs only the captured commands, in the order they were enqueued. Events "
            "or several queues can give the program another order.");
        if (!m_onSameDevice) {
            verdict.remarks.push_back(fmt::format("The program ran on another device, {}.", m_captureDevice));
        }
        if (!isComplete(m_guarded)) {
            verdict.remarks.emplace_back("Not everything was checked, so a race may be the cause.");
        }
        verdict.undecided = !m_onSameDevice || !isComplete(m_guarded);
        return verdict;
    }

    Runner& m_runner;
    const Recording& m_guarded;
    std::string m_captureDevice;
    bool m_onSameDevice;
    std::optional<Recording> m_unmodified;
};

/// Null unless the experiment still is what was captured.
const spec::ReadBack* readBackOf(const Experiment& experiment, const Recording& recording) {
    const auto* readBack =
        experiment.definition && experiment.definition->readBack ? &*experiment.definition->readBack : nullptr;
    return readBack != nullptr && readBack->fingerprint == fingerprintOf(recording.plan, *recording.program) ? readBack
                                                                                                             : nullptr;
}

/// Whole elements of the kernel's type, since padding is never written.
std::vector<std::uint64_t> unwrittenIn(const HostRead& read, const Recording& recording) {
    const BufferState& state = stateAt(read, recording);
    const auto element = provenanceOf(read.buffer, read.moment, recording.plan, *recording.program).element;
    const std::size_t stride = std::max<std::size_t>(element ? element->bytes / sizeOf(state.values.type()) : 1, 1);
    const std::size_t end = read.first + read.values.size();
    std::vector<std::uint64_t> unwritten;
    for (std::size_t first = read.first; state.writtenBits && first + stride <= end; first += stride) {
        bool isWritten = false;
        for (std::size_t index = first; index < first + stride; ++index) {
            isWritten = isWritten || state.isWritten(index);
        }
        if (!isWritten) {
            unwritten.push_back(first / stride);
        }
    }
    return unwritten;
}

Finding unwrittenReadBack(const HostRead& read, std::span<const std::uint64_t> cells, const Recording& recording) {
    const std::string& name = recording.plan.buffers[read.buffer].name;
    const PassIndex last(std::max<std::size_t>(read.moment.passes, 1) - 1);
    const NdRange& range = recording.plan.passes[last].range;
    Finding finding{.kind = FindingKind::UnwrittenOutput,
                    .message =
                        fmt::format("The program reads back {}[{}], which nothing has written. Launch {} has "
                                    "{} in {}.",
                                    name, listNumbers(cells), last.value + 1, countOf(range.itemCount(), "work-item"),
                                    countOf(range.groupCount(), "work-group")),
                    .remedy = "Make the launch cover every cell that is read, or read only those that it writes. The "
                              "global size counts work-items, and not groups.",
                    .buffer = name,
                    .count = cells.size(),
                    .pass = last};
    for (const SiteId site : sitesWriting(recording, read.buffer)) {
        addLocation(finding, locationOf(*recording.program, site));
    }
    return finding;
}

} // namespace

std::vector<Finding> findUnwrittenReadBacks(const Experiment& experiment, const Recording& recording) {
    std::vector<Finding> findings;
    const spec::ReadBack* readBack = readBackOf(experiment, recording);
    if (readBack == nullptr || recording.passes.empty()) {
        return findings;
    }
    for (const spec::Read& each : readBack->reads) {
        const HostRead read = loadHostRead(each, recording.plan, experiment.folder);
        const std::vector<std::uint64_t> cells = unwrittenIn(read, recording);
        if (!cells.empty() && std::ranges::count(findings, each.buffer.text, &Finding::buffer) == 0) {
            findings.push_back(unwrittenReadBack(read, cells, recording));
        }
    }
    return findings;
}

std::string deviceWithDriver(const DeviceInfo& device) {
    return fmt::format("{} ({})", device.name, device.driverVersion);
}

std::optional<Verdict> judgeReplay(Runner& runner, const Experiment& experiment, const Recording& recording) {
    const spec::ReadBack* readBack = readBackOf(experiment, recording);
    if (readBack == nullptr) {
        return std::nullopt;
    }
    // A timed run keeps only its result.
    const bool hasBuffers = recording.passes.size() == recording.plan.passes.size();
    const Recording guarded = hasBuffers ? recording : runner.rerun(recording.plan);
    if (!guarded.findings.empty()) {
        return std::nullopt;
    }
    ReplayJudge judge(runner, *readBack, guarded);
    for (const spec::Read& read : readBack->reads) {
        if (auto verdict = judge.judge(loadHostRead(read, guarded.plan, experiment.folder))) {
            return verdict;
        }
    }
    return std::nullopt;
}

} // namespace lanescope
