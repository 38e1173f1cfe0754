#pragma once

#include "core/program/program_map.h"

#include <algorithm>
#include <string_view>

namespace lanescope {

constexpr bool isAccess(SiteKind kind) {
    return kind == SiteKind::Load || kind == SiteKind::Store || kind == SiteKind::Atomic;
}

/// Work-items of a group or sub-group must all come to such a site.
constexpr bool isMeeting(SiteKind kind) {
    return kind == SiteKind::Barrier || kind == SiteKind::Collective || kind == SiteKind::CopyStart ||
           kind == SiteKind::CopyWait;
}

inline bool readsMemory(const Site& site) {
    return site.kind == SiteKind::Load || (site.kind == SiteKind::Atomic && site.reads);
}

inline bool writesMemory(const Site& site) {
    return site.kind == SiteKind::Store || (site.kind == SiteKind::Atomic && site.writes);
}

/// Built-in functions come in families: "xchg" finds atomic_xchg, atom_xchg and atomic_cmpxchg.
inline bool operationMentions(const Site& site, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return site.operation.find(word) != std::string::npos; });
}

} // namespace lanescope
