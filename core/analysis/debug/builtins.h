#pragma once

#include "core/recording/recording.h"

#include <functional>

namespace lanescope::debug {

/// One work-item of any pass.
struct ItemPlace {
    GroupIndex group;
    ItemIndex item;

    auto operator<=>(const ItemPlace&) const = default;
};

Extent globalIdOf(const NdRange& range, ItemPlace place);
/// Nothing if the launch has no such work-item.
std::optional<ItemPlace> itemWithId(const NdRange& range, const Extent& globalId);

/// What the work-item functions answer from.
struct Asker {
    const NdRange& range;
    /// Zero if the kernel uses no sub-groups, which then counts as one.
    std::uint32_t subGroupWidth = 0;
    ItemPlace place;
};

struct Builtin {
    std::size_t arity = 0;
    std::function<Scalar(const Asker&, std::span<const Scalar>)> call;
};

/// Null if expressions have no such function.
const Builtin* builtinNamed(const std::string& name);

} // namespace lanescope::debug
