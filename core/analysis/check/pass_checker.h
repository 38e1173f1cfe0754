#pragma once

#include "core/analysis/check/access_checker.h"
#include "core/analysis/checker.h"

#include <set>

namespace lanescope {

/// As CheckedBuffer::writtenElements, from the bytes written.
std::optional<Array> writtenElementsOf(const CheckedBuffer& buffer);

/// The check of one pass. It works on copies of what outlasts the pass, so that it can be abandoned.
class PassChecker {
public:
    PassChecker(const ProgramMap& program, const Dependences& dependences, PassIndex index, Pass pass,
                Bindings bindings, const Table<BufferIndex, CheckedBuffer>& buffers, Tally tally);

    void check(const LogSlice& slice);
    void reportRunaway(const Witness& stopped);
    void accept(Screened screened);
    /// Its unset cells are not reported.
    void excuse(BufferIndex buffer) { m_excusedBuffers.insert(buffer); }
    std::optional<Doubt> takeDoubt();
    /// A group diverged or ran away.
    [[nodiscard]] bool derailed() const { return m_derailed; }
    [[nodiscard]] const Tally& tally() const { return m_tally; }

    /// Hands back what outlasts the pass.
    PassCheck finish(Table<BufferIndex, CheckedBuffer>& buffers, Tally& tally);

private:
    [[nodiscard]] bool checkedAll() const { return m_checkedGroups == m_pass.range.groupCount(); }
    void reportUnsetReads();
    void decideConflicts();
    void noteWrites(BufferIndex index, CheckedBuffer& buffer);

    Pass m_pass;
    Bindings m_bindings;
    Tally m_tally;
    PassState m_state;
    AccessChecker m_accesses;
    /// Conflicts that fences and atomics may yet turn out to order.
    std::vector<Conflict> m_undecided;
    std::size_t m_checkedGroups = 0;
    Screened m_screened;
    bool m_derailed = false;
    std::set<BufferIndex> m_excusedBuffers;
};

} // namespace lanescope
