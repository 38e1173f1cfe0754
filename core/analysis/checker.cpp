#include "core/analysis/checker.h"

#include "core/analysis/check/group_checker.h"

#include <algorithm>
#include <set>

namespace lanescope {
namespace {

std::optional<Array> writtenElementsOf(const CheckedBuffer& buffer) {
    if (!buffer.written.tracks())
        return std::nullopt;
    const std::size_t length = buffer.bytes / buffer.elementBytes;
    return Array::build(ScalarType::UChar, (length + 7) / 8, [&](std::span<std::byte> bits) {
        std::fill(bits.begin(), bits.end(), std::byte{});
        for (std::size_t element = 0; element < length; ++element) {
            if (buffer.written.any(element * buffer.elementBytes, buffer.elementBytes))
                bits[element / 8] |= std::byte{1} << (element % 8);
        }
    });
}

/// A copy of bytes that have no value leaves its target without one.
void markTransferred(const Transfer& transfer, Table<BufferIndex, CheckedBuffer>& buffers) {
    CheckedBuffer& target = buffers[transfer.target];
    const std::size_t offset = transfer.first * target.elementBytes;
    const std::size_t bytes = transfer.length * target.elementBytes;
    target.written.set(offset, bytes);
    if (transfer.source) {
        const CheckedBuffer& source = buffers[*transfer.source];
        const std::size_t from = transfer.sourceFirst * source.elementBytes;
        const bool hasGaps = !source.written.all(from, bytes);
        if (hasGaps && !target.written.tracks()) {
            target.written = ByteBits(target.bytes);
            target.written.set(0, target.bytes);
        }
        for (std::size_t byte = 0; hasGaps && byte < bytes; ++byte) {
            if (!source.written.all(from + byte, 1))
                target.written.clear(offset + byte, 1);
        }
    }
    if (target.written.all(0, target.bytes))
        target.written = {};
}

} // namespace

/// The check of one pass. It works on copies of what outlasts the pass, so that it can be abandoned.
class PassChecker {
public:
    PassChecker(const ProgramMap& program, PassIndex index, Pass pass, Bindings bindings,
                const Table<BufferIndex, CheckedBuffer>& buffers, Tally tally)
        : m_pass(std::move(pass)), m_bindings(std::move(bindings)),
          m_tally(std::move(tally)), m_state{program, Reporter(program, index, m_pass, m_bindings, m_tally)},
          m_accesses(m_state, m_pass, m_bindings, buffers) {}

    void check(const LogSlice& slice) {
        if (slice.words.size() < logformat::statusWords || slice.groupSize != m_pass.range.groupSize())
            throwDamagedLog();
        const LogLayout layout(m_state.program, slice.level);
        GroupChecker groups(m_state, m_accesses, layout, slice);
        for (std::uint32_t group = 0; group < slice.groupCount; ++group) {
            m_derailed |= !groups.check(GroupIndex(slice.firstGroup.value + group));
            m_state.sync.endGroup(m_state.clock.groupStart(), m_state.clock.now());
            for (const Conflict& conflict : m_state.suspicions.conflicts) {
                if (m_state.sync.mayOrder(conflict))
                    m_undecided.push_back(conflict);
                else
                    m_state.reporter.conflict(conflict, m_state.clock);
            }
            m_state.suspicions.conflicts.clear();
            reportUnsetReads();
        }
        m_checkedGroups += slice.groupCount;
    }

    void reportRunaway(const Witness& stopped) {
        if (stopped.site >= m_state.program.sites.endKey())
            throwDamagedLog();
        m_state.reporter.runaway(stopped);
        m_derailed = true;
    }

    /// What an earlier pass failed to write after it diverged is no fault of this one.
    void excuseUnsetBuffers() { m_excusesUnsetBuffers = true; }
    [[nodiscard]] bool derailed() const { return m_derailed; }

    PassCheck finish(Table<BufferIndex, CheckedBuffer>& buffers, Tally& tally) {
        decideConflicts();
        const bool complete = m_checkedGroups == m_pass.range.groupCount();
        PassCheck outcome{.checkedGroups = m_checkedGroups, .groupsCommunicate = m_checkedGroups == 0};
        for (SharedMemory* memory : m_accesses.globalMemories()) {
            memory->flushUnsetReads();
            if (m_derailed || (!complete && memory->wasWritten()))
                m_state.suspicions.unsetReads.clear();
            reportUnsetReads();
            outcome.groupsCommunicate |=
                memory->sharedByGroups() || (!complete && memory->wasRead() && memory->wasWritten());
        }
        for (BufferIndex index; index < buffers.endKey(); ++index) {
            CheckedBuffer& buffer = buffers[index];
            SharedMemory* memory = m_accesses.memoryOf(index);
            if (memory != nullptr)
                buffer.written = std::move(memory->written());
            const bool mayBeWrittenUnseen = isImage(index) || (memory != nullptr && !complete && !memory->isConstant());
            if (mayBeWrittenUnseen || (memory != nullptr && buffer.written.all(0, buffer.bytes)))
                buffer.written = {};
            if (mayBeWrittenUnseen || (memory != nullptr && memory->wasWritten()))
                buffer.writtenElements = writtenElementsOf(buffer);
            outcome.writtenBits.add(buffer.writtenElements);
        }
        tally = std::move(m_tally);
        return outcome;
    }

private:
    [[nodiscard]] bool isImage(BufferIndex buffer) const {
        return std::any_of(m_pass.arguments.begin(), m_pass.arguments.end(), [&](const PassArgument& argument) {
            const auto* image = std::get_if<ImageArgument>(&argument);
            return image != nullptr && image->buffer == buffer;
        });
    }

    void reportUnsetReads() {
        auto& reads = m_state.suspicions.unsetReads;
        // They are noticed cell by cell, but the example should be the one that happened first.
        std::stable_sort(reads.begin(), reads.end(), [](const UnsetRead& left, const UnsetRead& right) {
            return std::pair(left.stamp.time, left.stamp.who) < std::pair(right.stamp.time, right.stamp.who);
        });
        for (const UnsetRead& read : reads) {
            if (!m_excusesUnsetBuffers || !m_bindings[read.object].buffer)
                m_state.reporter.unsetRead(witnessOf(read.stamp, m_state.clock, read.object, read.offset),
                                           read.firstStore);
        }
        reads.clear();
    }

    void decideConflicts() {
        if (m_undecided.empty())
            return;
        m_state.sync.finish();
        for (const Conflict& conflict : m_undecided) {
            // A long search is worth it only until the race is established.
            if (!m_state.sync.orders(conflict, !m_state.reporter.knows(conflict)))
                m_state.reporter.conflict(conflict, m_state.clock);
        }
    }

    Pass m_pass;
    Bindings m_bindings;
    Tally m_tally;
    PassState m_state;
    AccessChecker m_accesses;
    /// Conflicts that fences and atomics may yet turn out to order.
    std::vector<Conflict> m_undecided;
    std::size_t m_checkedGroups = 0;
    bool m_derailed = false;
    bool m_excusesUnsetBuffers = false;
};

struct Checker::Run {
    std::shared_ptr<const ProgramMap> program;
    Table<BufferIndex, CheckedBuffer> buffers;
    Tally tally;
    bool derailed = false;
    std::unique_ptr<PassChecker> pass;
};

Checker::Checker(std::shared_ptr<const ProgramMap> program, const Table<BufferIndex, Buffer>& buffers)
    : m_run(std::make_unique<Run>()) {
    m_run->program = std::move(program);
    for (const Buffer& buffer : buffers) {
        const auto elementBytes = static_cast<std::uint32_t>(sizeOf(buffer.type));
        CheckedBuffer checked{buffer.length * elementBytes, elementBytes, buffer.readOnly};
        if (!buffer.initial) {
            checked.written = ByteBits(checked.bytes);
            checked.writtenElements = Array::filled({ScalarType::UChar}, (buffer.length + 7) / 8);
        }
        m_run->buffers.add(std::move(checked));
    }
}

Checker::~Checker() = default;

Table<BufferIndex, std::optional<Array>> Checker::transfer(const std::vector<Transfer>& transfers) {
    std::set<BufferIndex> targets;
    for (const Transfer& transfer : transfers) {
        markTransferred(transfer, m_run->buffers);
        targets.insert(transfer.target);
    }
    Table<BufferIndex, std::optional<Array>> writtenBits;
    for (CheckedBuffer& buffer : m_run->buffers) {
        if (targets.contains(writtenBits.endKey()))
            buffer.writtenElements = writtenElementsOf(buffer);
        writtenBits.add(buffer.writtenElements);
    }
    return writtenBits;
}

void Checker::beginPass(PassIndex index, const Pass& pass) {
    if (pass.range.groupSize() > Stamp::byCopy)
        throw InputError("Work-groups of more than 16,384 work-items cannot be checked.");
    Table<BufferIndex, std::uint64_t> bufferBytes;
    for (const CheckedBuffer& buffer : m_run->buffers)
        bufferBytes.add(buffer.bytes);
    m_run->pass.reset();
    m_run->pass = std::make_unique<PassChecker>(
        *m_run->program, index, pass, bindObjects(*m_run->program, pass, bufferBytes), m_run->buffers, m_run->tally);
    if (m_run->derailed)
        m_run->pass->excuseUnsetBuffers();
}

void Checker::check(const LogSlice& slice) {
    m_run->pass->check(slice);
}

void Checker::reportRunaway(SiteId site, GroupIndex group, ItemIndex item) {
    m_run->pass->reportRunaway({group, item, site});
}

PassCheck Checker::endPass() {
    const auto pass = std::move(m_run->pass);
    m_run->derailed |= pass->derailed();
    return pass->finish(m_run->buffers, m_run->tally);
}

std::vector<Finding> Checker::findings() const {
    std::vector<Finding> findings;
    for (const auto& [key, finding] : m_run->tally.faults)
        findings.push_back(finding);
    for (const Race& race : groupByCause(*m_run->program, m_run->tally.races))
        findings.push_back(describeRace(*m_run->program, race));
    std::stable_sort(findings.begin(), findings.end(), [](const Finding& left, const Finding& right) {
        return std::tie(left.pass, left.locations) < std::tie(right.pass, right.locations);
    });
    return findings;
}

} // namespace lanescope
