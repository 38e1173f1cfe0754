#include "core/instrument/lower/direct_access.h"

#include "core/instrument/lower/runtime_source.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope::instrumenter {

void DirectAccesses::assign(ObjectId variable, const std::vector<ObjectId>& targets) {
    m_assigned.emplace(variable, targets);
}

std::string DirectAccesses::macroFor(const std::vector<ObjectId>& targets, bool writes) {
    if (writes) {
        m_written.insert(targets);
    }
    return nameOf(m_macros.emplace(targets, m_macros.size()).first->second);
}

std::string DirectAccesses::nameOf(std::size_t macro) const {
    return fmt::format("LS_IN_{}_{}",
                       m_kernel ? std::ranges::find(m_map.kernels, *m_kernel, &KernelSignature::name)->entry : "",
                       macro);
}

std::set<ObjectId> DirectAccesses::objectsBehind(const std::vector<ObjectId>& targets) const {
    std::set<ObjectId> seen;
    bool isKnown = !targets.empty();
    for (std::vector<ObjectId> open = targets; !open.empty();) {
        const ObjectId next = open.back();
        open.pop_back();
        if (!seen.insert(next).second) {
            continue;
        }
        for (auto [given, end] = m_assigned.equal_range(next); given != end; ++given) {
            isKnown = isKnown && !given->second.empty();
            open.insert(open.end(), given->second.begin(), given->second.end());
        }
    }
    std::set<ObjectId> objects;
    for (ObjectId id; id.value < m_map.memoryObjects; ++id) {
        const Object& object = m_map.objects[id];
        if (isKnown ? seen.contains(id)
                    : object.kind != Object::Kind::Argument || !m_kernel || object.function == m_kernel) {
            objects.insert(id);
        }
    }
    return objects;
}

std::string DirectAccesses::unguardedChoice(const std::set<ObjectId>& objects) const {
    std::string choice;
    for (const ObjectId object : objects) {
        const std::string call =
            fmt::format("function##_{}({} + ((pointer) - LS_POINTER({})), x, y)",
                        keywordFor(m_map.objects[object].space), startOf(m_map, object), object.value);
        choice =
            choice.empty() ? call : fmt::format("ls_object_of(pointer) == {} ? {} : {}", object.value, call, choice);
    }
    return choice.empty() ? "function##_global(0, x, y)" : choice;
}

std::string DirectAccesses::definitions() const {
    std::string text;
    for (const auto& [targets, macro] : m_macros) {
        const std::set<ObjectId> objects = objectsBehind(targets);
        if (m_kernel) {
            text += fmt::format("#define {}(function, pointer, x, y) ({})\n", nameOf(macro), unguardedChoice(objects));
        } else {
            text += fmt::format("#define {} {}\n", nameOf(macro),
                                objects.size() == 1 ? objects.begin()->value : m_map.memoryObjects);
        }
    }
    return text;
}

std::vector<ObjectId> DirectAccesses::writtenObjects() const {
    std::set<ObjectId> objects;
    for (const std::vector<ObjectId>& targets : m_written) {
        objects.merge(objectsBehind(targets));
    }
    return {objects.begin(), objects.end()};
}

} // namespace lanescope::instrumenter
