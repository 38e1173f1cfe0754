#pragma once

#include "core/program/program_map.h"

#include <map>
#include <set>

namespace lanescope::instrumenter {

/// The accesses of one kernel that is written without guards. A pointer still holds an object's number and an offset,
/// but it is followed through assignments and calls, so that most accesses name their one object and cost no more than
/// the original's.
class DirectAccesses {
public:
    DirectAccesses(const ProgramMap& map, std::string kernel) : m_map(map), m_kernel(std::move(kernel)) {}

    /// A variable is given a pointer with these Value::targets.
    void assign(ObjectId variable, const std::vector<ObjectId>& targets);
    /// The name of a macro (function, pointer, x, y), which calls the function's form for the right space.
    std::string macroFor(const std::vector<ObjectId>& targets);
    /// Once the whole kernel has been written.
    [[nodiscard]] std::string definitions() const;

private:
    [[nodiscard]] std::set<ObjectId> objectsBehind(const std::vector<ObjectId>& targets) const;
    [[nodiscard]] std::string nameOf(std::size_t macro) const;

    const ProgramMap& m_map;
    std::string m_kernel;
    std::multimap<ObjectId, std::vector<ObjectId>> m_assigned;
    std::map<std::vector<ObjectId>, std::size_t> m_macros;
};

} // namespace lanescope::instrumenter
