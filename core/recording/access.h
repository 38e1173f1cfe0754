#pragma once

#include "core/program/program_map.h"

namespace lanescope {

constexpr bool isAccess(SiteKind kind) {
    return kind == SiteKind::Load || kind == SiteKind::Store || kind == SiteKind::Atomic;
}

inline bool readsMemory(const Site& site) {
    return site.kind == SiteKind::Load || (site.kind == SiteKind::Atomic && site.reads);
}

inline bool writesMemory(const Site& site) {
    return site.kind == SiteKind::Store || (site.kind == SiteKind::Atomic && site.writes);
}

} // namespace lanescope
