#pragma once

#include "core/analysis/debug/builtins.h"
#include "core/analysis/debug/names.h"
#include "core/analysis/debug/operand.h"
#include "core/recording/memory.h"

namespace lanescope::debug {

/// What an expression comes to, in words.
struct Reading {
    /// The value or, if it has none, why.
    std::string text;
    bool isKnown = false;

    bool operator==(const Reading&) const = default;
};

/// Works out expressions as one work-item would, just after a position. It reads only the recording, and serves one
/// thread. The names must outlive it.
class Evaluator {
public:
    explicit Evaluator(const Names& names) : m_names(names), m_recording(names.recording()) {}

    /// The position's pass must have run.
    void goTo(Position position, ItemPlace place);
    /// Reads memory as it was at an earlier position, with names meaning what they do here if it is in this pass.
    void recall(Position position);

    [[nodiscard]] Reading read(const Formula& formula) const;
    /// A Scalar or an Unknown.
    [[nodiscard]] Operand numberOf(const Formula& formula) const { return asNumber(evaluate(formula)); }

private:
    [[nodiscard]] Operand evaluate(const Formula& formula) const;
    [[nodiscard]] Operand named(const std::string& name) const;
    [[nodiscard]] Operand called(const Formula& formula) const;
    [[nodiscard]] Operand subscripted(const Formula& formula) const;
    [[nodiscard]] Operand unary(const Formula& formula) const;
    [[nodiscard]] Operand binary(const Formula& formula) const;

    /// Several indices into memory that the program declares flat, but that has a shape.
    [[nodiscard]] std::optional<Operand> cellOf(const Reference& base, std::span<const std::int64_t> indices) const;
    /// A variable that holds a pointer gives way to what that points to.
    [[nodiscard]] Operand followed(Operand operand) const;
    [[nodiscard]] Operand asNumber(const Operand& operand) const;
    [[nodiscard]] Operand load(const Reference& place, ScalarType type) const;
    /// The size of the whole memory.
    [[nodiscard]] std::uint64_t bytesIn(const Reference& place) const;
    [[nodiscard]] Reading describe(const Reference& value) const;
    [[nodiscard]] std::string nameOfCell(const Reference& place) const;

    const Names& m_names;
    const Recording& m_recording;
    Position m_position;
    /// Where names are looked up.
    Position m_scope;
    ItemPlace m_place;
    std::optional<Memory> m_memory;
    /// What names have stood for at this position.
    mutable std::map<std::string, std::optional<ObjectId>> m_objects;
    mutable std::set<std::string> m_expanding;
};

} // namespace lanescope::debug
