#pragma once

#include "core/program/program_map.h"

#include <map>
#include <set>

namespace lanescope::instrumenter {

/// Unique in the whole program, since a work-item that idles until a label may do so through a helper.
using Label = Index<struct LabelTag>;

/// A function's body as a flat list of statements, jumps and meeting points.
///
/// It is printed so that every work-item comes to every meeting point, whatever path it takes. Between two meeting
/// points jumps are plain `goto`s. A work-item that jumps past one idles until its label comes up, and a loop around
/// one goes round until a vote finds that nobody wants to.
class Flow {
public:
    /// Code for active work-items.
    void run(std::string code);
    /// Marks a statement as run. Those with no jump between them are marked at once.
    void reach(StatementId statement);
    /// Code for all work-items, which may hold barriers.
    void meet(std::string code);
    /// A meeting point at which the whole work-group waits.
    void barrier(SiteId site, const std::string& flags);
    void place(Label label);
    /// Forwards only. With a condition, only if it holds.
    void jump(Label label, std::string condition = {});
    /// Forwards, for a statement that says so. Its Jump site is logged if that passes over a meeting point.
    void jumpFrom(SiteId site, Label label);
    /// Jumps backwards, if the loop budget allows.
    void repeat(Label label, SiteId iterateSite);
    /// After a call in which the work-item may have used up its budget.
    void leaveIfStopped();

    [[nodiscard]] bool isPlaced(Label label) const { return m_positions.contains(label); }
    [[nodiscard]] bool meets() const;
    /// Whether some path leads past the last instruction, if every condition can go either way.
    [[nodiscard]] bool reachesEnd() const;
    /// Whether a statement jumps to the label past a meeting point, or out of a loop that holds one.
    [[nodiscard]] bool passesMeetingTo(Label label) const;
    [[nodiscard]] std::string print() const;
    /// Just as the source has it, for work-items that are known to meet as they must.
    [[nodiscard]] std::string printPlainly() const;

private:
    enum class Kind : std::uint8_t { Run, Meet, Barrier, Place, Jump, Repeat, LeaveIfStopped };

    struct Instruction {
        Kind kind;
        std::string code;
        Label label;
        /// What a Jump does before the work-item begins to idle.
        std::string beforeIdling = {};

        [[nodiscard]] bool meets() const { return kind == Kind::Meet || kind == Kind::Barrier; }
    };

    /// A run of instructions, without its end.
    struct Span {
        std::size_t begin;
        std::size_t end;
    };

    /// The loops that hold meeting points, by first instruction, and where segments end.
    struct Structure {
        std::map<std::size_t, std::size_t> loopEnds;
        std::set<std::size_t> cuts;
    };

    [[nodiscard]] Structure findStructure() const;
    [[nodiscard]] std::string printSpan(Span span, const Structure& structure, bool isLoopBody) const;
    [[nodiscard]] std::string printLoop(Span loop, const Structure& structure) const;
    [[nodiscard]] std::string printSegment(Span segment) const;
    [[nodiscard]] std::string printEntry(Span segment) const;
    [[nodiscard]] std::string printInstruction(const Instruction& instruction, Span segment) const;
    /// The labels in a segment that are jumped to from outside it.
    [[nodiscard]] std::set<Label> entriesOf(Span segment) const;
    [[nodiscard]] bool contains(Span span, Label label) const;

    std::vector<Instruction> m_instructions;
    std::map<Label, std::size_t> m_positions;
    /// The latest instruction that marks statements, with their word and bits.
    std::optional<std::size_t> m_marking;
    std::uint32_t m_markedWord = 0;
    std::uint32_t m_markedBits = 0;
};

} // namespace lanescope::instrumenter
