#include "core/analysis/check/pass_checker.h"

#include "core/analysis/check/group_checker.h"
#include "core/analysis/check/race/happens_before.h"

#include <algorithm>

namespace lanescope {

std::optional<Array> writtenElementsOf(const CheckedBuffer& buffer) {
    if (!buffer.written.tracks()) {
        return std::nullopt;
    }
    const std::size_t length = buffer.bytes / buffer.elementBytes;
    return Array::build(ScalarType::UChar, (length + 7) / 8, [&](std::span<std::byte> bits) {
        std::fill(bits.begin(), bits.end(), std::byte{});
        for (std::size_t element = 0; element < length; ++element) {
            if (buffer.written.any(element * buffer.elementBytes, buffer.elementBytes)) {
                bits[element / 8] |= std::byte{1} << (element % 8);
            }
        }
    });
}

PassChecker::PassChecker(const ProgramMap& program, const Dependences& dependences, PassIndex index, Pass pass,
                         Bindings bindings, const Table<BufferIndex, CheckedBuffer>& buffers, Tally tally)
    : m_pass(std::move(pass)), m_bindings(std::move(bindings)),
      m_tally(std::move(tally)), m_state{program,
                                         Consequences(program, dependences, m_bindings, m_pass.range.groupSize()),
                                         Reporter(program, index, m_pass, m_bindings, m_state.consequences, m_tally),
                                         CarriedValues(program, dependences, m_state.reporter, m_state.consequences,
                                                       m_pass.range.groupSize())},
      m_accesses(m_state, m_pass, m_bindings, buffers) {}

void PassChecker::check(const LogSlice& slice) {
    if (slice.words.size() < logformat::statusWords || slice.groupSize != m_pass.range.groupSize()) {
        throwDamagedLog();
    }
    const LogLayout layout(m_state.program, slice.level);
    GroupChecker groups(m_state, m_accesses, layout, slice);
    for (std::uint32_t group = 0; group < slice.groupCount; ++group) {
        m_derailed |= !groups.check(GroupIndex(slice.firstGroup.value + group));
        m_state.sync.endGroup(m_state.clock);
        for (const Conflict& conflict : m_state.suspicions.conflicts) {
            if (m_state.sync.mayOrder(conflict)) {
                m_undecided.push_back(conflict);
            } else {
                m_state.reporter.conflict(conflict, m_state.clock);
            }
        }
        m_state.suspicions.conflicts.clear();
        reportUnsetReads();
    }
    m_checkedGroups += slice.groupCount;
}

std::optional<Doubt> PassChecker::takeDoubt() {
    const std::optional<Doubt> carried = m_state.carried.takeDoubt();
    const std::optional<GroupIndex> racing = std::exchange(m_state.unclearRace, std::nullopt);
    return carried || !racing ? carried : Doubt{*racing};
}

void PassChecker::reportRunaway(const Witness& stopped) {
    if (stopped.site >= m_state.program.sites.endKey()) {
        throwDamagedLog();
    }
    m_state.reporter.runaway(stopped);
    m_derailed = true;
}

void PassChecker::accept(Screened screened) {
    m_screened = std::move(screened);
    m_checkedGroups = m_pass.range.groupCount();
}

PassCheck PassChecker::finish(Table<BufferIndex, CheckedBuffer>& buffers, Tally& tally) {
    decideConflicts();
    PassCheck outcome{.checkedGroups = m_checkedGroups,
                      .groupsCommunicate = m_checkedGroups == 0 || m_screened.groupsCommunicate};
    for (SharedMemory* memory : m_accesses.globalMemories()) {
        memory->flushUnsetReads();
        std::erase_if(m_state.suspicions.unsetReads, [&](const UnsetRead& read) {
            return m_derailed ? !m_state.consequences.mayHaveDerailed(read.stamp.siteId())
                              : !checkedAll() && memory->wasWritten();
        });
        reportUnsetReads();
        outcome.groupsCommunicate |=
            memory->sharedByGroups() || (!checkedAll() && memory->wasRead() && memory->wasWritten());
    }
    for (BufferIndex index; index < buffers.endKey(); ++index) {
        noteWrites(index, buffers[index]);
        outcome.writtenBits.add(buffers[index].writtenElements);
    }
    tally = std::move(m_tally);
    return outcome;
}

void PassChecker::noteWrites(BufferIndex index, CheckedBuffer& buffer) {
    SharedMemory* memory = m_accesses.memoryOf(index);
    const auto screened = m_screened.written.find(index);
    const bool wasScreened = screened != m_screened.written.end();
    if (memory != nullptr) {
        buffer.written = std::move(wasScreened ? screened->second : memory->written());
        buffer.spoiled = m_state.consequences.spoiledIn(objectOf(m_bindings, index).value());
    }
    const bool mayBeWrittenUnseen = memory != nullptr && !checkedAll() && !memory->isConstant();
    if (mayBeWrittenUnseen || (memory != nullptr && buffer.written.all(0, buffer.bytes))) {
        buffer.written = {};
    }
    if (mayBeWrittenUnseen || wasScreened || (memory != nullptr && memory->wasWritten())) {
        buffer.writtenElements = writtenElementsOf(buffer);
    }
}

void PassChecker::reportUnsetReads() {
    auto& reads = m_state.suspicions.unsetReads;
    // They are noticed cell by cell, but the example should be the one that happened first.
    std::stable_sort(reads.begin(), reads.end(), [](const UnsetRead& left, const UnsetRead& right) {
        return std::pair(left.stamp.time, left.stamp.who) < std::pair(right.stamp.time, right.stamp.who);
    });
    for (const UnsetRead& read : reads) {
        if (const auto buffer = m_bindings[read.object].buffer; !buffer || !m_excusedBuffers.contains(*buffer)) {
            m_state.reporter.unsetRead(witnessOf(read.stamp, m_state.clock).group, read);
        }
    }
    reads.clear();
}

void PassChecker::decideConflicts() {
    if (m_undecided.empty()) {
        return;
    }
    constexpr std::uint64_t handoversToCompare = 64;
    m_state.sync.finish();
    for (const Conflict& conflict : m_undecided) {
        // A long search is worth it only until the race is established.
        if (happensInOrder(m_state.sync, conflict, !m_state.reporter.knows(conflict))) {
            continue;
        }
        RacePair* pair = m_state.reporter.conflict(conflict, m_state.clock);
        const bool isExplained = pair != nullptr && (pair->count == 1 || pair->handover);
        if (isExplained && pair->count <= handoversToCompare && conflict.relation != Conflict::Relation::Unfenced) {
            pair->handover = joinHandovers(pair->handover, findHandover(m_state.sync, conflict));
        }
    }
}

} // namespace lanescope
