#pragma once

#include "core/recording/shape/walks.h"

namespace lanescope {

/// What a launch tells of the sizes that its kernel works with.
struct LaunchSizes {
    NdRange range;
    /// The whole numbers above 1 among the arguments.
    std::set<std::size_t> arguments;

    /// So many elements are a matrix whose sides the kernel is told, and no flat array whose length it is told.
    [[nodiscard]] bool isMatrix(std::size_t length, std::size_t columns) const;
};

/// An object as one pass uses it.
struct WalkedMemory {
    /// In elements.
    std::size_t length = 0;
    Space space = Space::Global;
    bool holdsBytes = false;
    Walks walks;

    /// The shortest way that an address moves with a work-item's x. Zero if none does.
    [[nodiscard]] std::size_t strideOfX() const;
};

/// Its channels are counted in elements. Not known if the walks show no rows.
ArrayShape shapeFromWalks(const WalkedMemory& memory, const LaunchSizes& launch);

} // namespace lanescope
