#pragma once

#include "core/program/program_map.h"

namespace lanescope {

constexpr bool isAccess(SiteKind kind) {
    return kind == SiteKind::Load || kind == SiteKind::Store || kind == SiteKind::Atomic;
}

/// Work-items of a group or sub-group must all come to such a site.
constexpr bool isMeeting(SiteKind kind) {
    return kind == SiteKind::Barrier || kind == SiteKind::Collective || kind == SiteKind::CopyStart ||
           kind == SiteKind::CopyWait;
}

/// Unlike the other collective functions, a shuffle need not be reached by all.
inline bool isShuffle(const Site& site) {
    return site.kind == SiteKind::Collective &&
           (site.masked ? site.exchange == Exchange::OneLane : site.operation.find("shuffle") != std::string::npos);
}

inline bool readsMemory(const Site& site) {
    return site.kind == SiteKind::Load || (site.kind == SiteKind::Atomic && site.atomic != AtomicOperation::Store);
}

inline bool writesMemory(const Site& site) {
    return site.kind == SiteKind::Store || (site.kind == SiteKind::Atomic && site.atomic != AtomicOperation::Load);
}

/// An atomic whose new value owes nothing to the old.
constexpr bool overwrites(AtomicOperation operation) {
    return operation == AtomicOperation::Store || operation == AtomicOperation::Exchange;
}

} // namespace lanescope
