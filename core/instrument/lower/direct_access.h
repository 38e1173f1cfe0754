#pragma once

#include "core/program/program_map.h"

#include <map>
#include <set>

namespace lanescope::instrumenter {

/// Follows pointers through assignments and calls, so that most accesses can name their one object. A pointer still
/// holds an object's number and an offset. Without guards such an access costs no more than the original's, and with
/// them the screen needs no call for it.
class DirectAccesses {
public:
    /// For a program with guards, which tests what it expects of a pointer.
    explicit DirectAccesses(const ProgramMap& map) : m_map(map) {}
    /// For one kernel without them.
    DirectAccesses(const ProgramMap& map, std::string kernel) : m_map(map), m_kernel(std::move(kernel)) {}

    /// A variable is given a pointer with these Value::targets.
    void assign(ObjectId variable, const std::vector<ObjectId>& targets);
    /// The name of a macro. With guards it is the object to expect. Without, it takes (function, pointer, x, y), and
    /// calls the function's form for the right space.
    std::string macroFor(const std::vector<ObjectId>& targets, bool writes);

    // Once all functions have been written.
    [[nodiscard]] std::string definitions() const;
    [[nodiscard]] std::vector<ObjectId> writtenObjects() const;

private:
    [[nodiscard]] std::set<ObjectId> objectsBehind(const std::vector<ObjectId>& targets) const;
    [[nodiscard]] std::string nameOf(std::size_t macro) const;
    [[nodiscard]] std::string unguardedChoice(const std::set<ObjectId>& objects) const;

    const ProgramMap& m_map;
    std::optional<std::string> m_kernel;
    std::multimap<ObjectId, std::vector<ObjectId>> m_assigned;
    std::map<std::vector<ObjectId>, std::size_t> m_macros;
    std::set<std::vector<ObjectId>> m_written;
};

} // namespace lanescope::instrumenter
