#pragma once

#include "core/analysis/debug/formula.h"
#include "core/recording/position.h"
#include "core/recording/recording.h"

namespace lanescope::debug {

/// What the names in a recorded program stand for at each of its statements. The recording must outlive it.
class Names {
public:
    explicit Names(const Recording& recording);

    [[nodiscard]] const Recording& recording() const { return m_recording; }

    /// The variable or array that a statement can see under a name. A kernel's pointer argument is the variable that
    /// holds the pointer, if there is one.
    [[nodiscard]] std::optional<ObjectId> objectAt(StatementId statement, const std::string& name) const;
    /// Failing that, what the callers see. At the start of a pass, only the kernel's memory is there.
    [[nodiscard]] std::optional<ObjectId> objectAt(Position position, const std::string& name) const;
    [[nodiscard]] std::optional<BufferIndex> bufferNamed(const std::string& name) const;
    /// A macro without arguments that has one definition, or a constant of the language. Null if there is none.
    [[nodiscard]] const Formula* macroNamed(const std::string& name) const;
    [[nodiscard]] bool isDeclaredAnywhere(const std::string& name) const { return m_objects.contains(name); }

    /// Throws InputError for a function that expressions lack, and for a name that the statement cannot see or, without
    /// a statement, that the program does not have.
    void check(const Formula& formula, std::optional<StatementId> statement) const;

private:
    void defineMacros();

    const Recording& m_recording;
    const ProgramMap& m_program;
    std::map<std::string, std::vector<ObjectId>> m_objects;
    /// The last place at which each is in scope.
    Table<ObjectId, SourceLocation> m_scopeEnds;
    std::map<std::string, Formula> m_macros;
};

} // namespace lanescope::debug
