// How many dimensions a launch has, how its work-items share the extents, and how large its groups are.

#include "core/experiment/bare/halo.h"
#include "core/experiment/bare/reading.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace lanescope::bare {
namespace {

using Kind = Unknown::Kind;

constexpr std::size_t largestGroup = 1024;
constexpr std::size_t largestTile = std::size_t{1} << 14;

/// Keeps the least of the numbers that it is offered.
struct Least {
    std::optional<std::size_t> number;

    void offer(std::size_t offered) { number = std::min(number.value_or(offered), offered); }
};

template <class Visit>
void forEachStride(const Reading& reading, Visit visit) {
    for (const Use& use : reading.uses) {
        const std::vector<Stride> strides = reading.stridesOf(use.value);
        for (const Stride& stride : strides) {
            visit(use, strides, stride);
        }
    }
}

/// The global id, divided by an argument.
bool isSplitId(const Reading& reading, const Unknown& unknown, Kind kind) {
    const std::vector<Stride> divisor = reading.stridesOf(unknown.right);
    return unknown.kind == kind && divisor.size() == 1 && divisor[0].arguments.size() == 1 && !divisor[0].varying &&
           std::ranges::any_of(reading.stridesOf(unknown.left),
                               [&](const Stride& stride) { return reading.is(stride.varying, Kind::GlobalId); });
}

bool walksCells(const Reading& reading) {
    const bool takesColumn = std::ranges::any_of(reading.kernel.sketch.unknowns, [&](const Unknown& unknown) {
        return isSplitId(reading, unknown, Kind::Remainder);
    });
    return std::ranges::any_of(reading.bounds(), [&](const Bound& bound) {
        const bool isOfRow = takesColumn && isSplitId(reading, reading.unknown(bound.unknown), Kind::Quotient);
        return isOfRow || (bound.partner && reading.is(bound.unknown, Kind::GlobalId));
    });
}

/// A loop in which the work-items of a group share more cells than there are of them.
bool sharesALoop(const Reading& reading, std::uint32_t dimension) {
    return std::ranges::any_of(reading.uses, [&](const Use& use) {
        return use.kind == Use::Kind::Order && reading.sourcesOf(use.value, Kind::LocalId).contains(dimension) &&
               !reading.sourcesOf(use.value, Kind::Counter).empty() &&
               !reading.sourcesOf(use.value, Kind::Argument).empty();
    });
}

/// The work-items loop over all of a dimension, and store what they have folded where only the others count.
bool foldsAway(const Reading& reading, std::uint32_t dimension) {
    const auto tellsApart = [&](const Use& use) {
        const bool changes = use.argument && !use.isLocal && use.kind != Use::Kind::Read;
        return changes &&
               (use.kind != Use::Kind::Write || reading.sourcesOf(use.value, Kind::GlobalId).contains(dimension) ||
                reading.sourcesOf(use.value, Kind::GroupId).contains(dimension));
    };
    return reading.steering(Kind::GlobalSize).contains(dimension) && reading.usesLocalMemory() &&
           std::ranges::none_of(reading.uses, tellsApart);
}

void shareExtent(const Reading& reading, std::uint32_t dimension, Axis& axis) {
    Least compared;
    Least byPitch;
    Least perGroup;
    for (const Bound& bound : reading.bounds()) {
        if (reading.is(bound.unknown, Kind::GlobalId, dimension)) {
            (bound.isCompared ? compared : byPitch).offer(bound.scale);
        } else if (reading.is(bound.unknown, Kind::GroupId, dimension) && bound.scale > 1) {
            perGroup.offer(bound.scale);
        }
    }
    Least groupStep;
    Least itemStep;
    bool stepsByArgument = false;
    forEachStride(reading, [&](const Use& use, const std::vector<Stride>& strides, const Stride& stride) {
        if (reading.is(stride.varying, Kind::GroupId, dimension) && stride.size() > 1) {
            groupStep.offer(stride.size());
        } else if (reading.is(stride.varying, Kind::GroupId, dimension) && !stride.arguments.empty()) {
            stepsByArgument =
                stepsByArgument || reading.sourcesOf(use.value, Kind::Counter).empty() || strides.size() == 1;
        } else if (use.argument && !use.isLocal && reading.is(stride.varying, Kind::GlobalId, dimension)) {
            const bool isAlone = reading.sourcesOf(use.value, Kind::GlobalId).size() == 1 && stride.arguments.empty();
            itemStep.offer(isAlone || !stride.arguments.empty() ? stride.size() / channelsIn(reading, use) : 1);
        } else if (use.argument && !use.isLocal && axis.spansExtent &&
                   reading.is(stride.varying, Kind::LocalId, dimension)) {
            itemStep.offer(stride.arguments.empty() ? stride.size() : 1);
        }
    });
    axis.perItem = compared.number.value_or(byPitch.number.value_or(itemStep.number.value_or(1)));
    if (!reading.mentions(Kind::GlobalId, dimension) && !axis.isSingle) {
        axis.perGroup = perGroup.number.value_or(groupStep.number.value_or(stepsByArgument ? 0 : 1));
    } else if (!compared.number) {
        axis.perGroup = perGroup.number.value_or(0);
    }
    axis.perItem = std::min(axis.perItem, largestGroup);
    axis.perGroup = std::min(axis.perGroup, largestTile);
}

/// What the source says of the work-items along one dimension of a group.
class GroupHints {
public:
    GroupHints(const Reading& reading, std::uint32_t dimension) : m_reading(reading) {
        const std::optional<Halo> halo = haloOf(reading);
        forEachStride(reading, [&](const Use& use, const std::vector<Stride>& strides, const Stride& stride) {
            if (reading.is(stride.varying, Kind::LocalId, dimension) && stride.sizes.empty()) {
                noteNeighbours(strides, stride);
                if (use.isLocal && use.extent > 1 && stride.arguments.empty()) {
                    noteDeclaration(use, strides, stride);
                }
                // The sketch has no stores for a tile's rows, whose halo is taken to be as wide as its columns'.
                const bool isShifted = strides.size() == 2 && use.value.front().unknowns.empty() && stride.factor == 1;
                if (halo && use.isLocal && isShifted && use.extent > halo->cells &&
                    (dimension > 0 || use.extent == halo->extent)) {
                    m_steps.offer(use.extent - halo->cells);
                }
            }
        });
    }

    [[nodiscard]] std::optional<std::size_t> best() const {
        if (m_steps.number) {
            return std::min(*m_steps.number, m_room.number.value_or(largestTile));
        }
        if (m_room.number) {
            // What is left over is padding or a halo.
            const std::size_t room = *m_room.number;
            return room % 5 == 0 && room != 5 && room != 20 && room % 65 != 0 ? room : std::bit_floor(room);
        }
        return m_covered > 1 ? std::optional(std::bit_ceil(m_covered)) : std::nullopt;
    }

    [[nodiscard]] bool hasStep() const { return m_steps.number.has_value(); }

    std::set<std::size_t> all;

private:
    /// Where something else moves an index in steps of so many local ids, a group has no more.
    void noteNeighbours(const std::vector<Stride>& strides, const Stride& own) {
        for (const Stride& other : strides) {
            const std::size_t ratio = other.size() / own.size();
            if (other.arguments != own.arguments || !other.sizes.empty() || ratio < 2) {
                continue;
            }
            if (m_reading.is(other.varying, Kind::GroupId) ||
                (m_reading.is(other.varying, Kind::Counter) && ratio > 3)) {
                m_steps.offer(ratio);
                all.insert(ratio);
            } else if (m_reading.is(other.varying, Kind::LocalId) &&
                       std::ranges::count(strides, other.varying, &Stride::varying) == 1) {
                m_room.offer(ratio);
                all.insert(ratio);
            }
        }
    }

    void noteDeclaration(const Use& use, const std::vector<Stride>& strides, const Stride& own) {
        std::size_t room = std::max<std::size_t>(use.extent / own.size(), 1);
        for (const Stride& other : strides) {
            // An index that steps by the size of the group suits any.
            if (other.varying && other.varying != own.varying && !other.sizes.empty()) {
                return;
            }
            const bool isConstant = !other.varying && other.sizes.empty() && other.arguments.empty();
            room = isConstant && 2 * other.size() == use.extent && room > 4 ? room / 2 : room;
        }
        all.insert(room);
        if (isGuardedBelow(own, use.extent)) {
            m_covered = std::max(m_covered, room);
        } else {
            m_room.offer(room);
        }
    }

    /// Only the first work-items fill the array, so there have to be at least so many.
    [[nodiscard]] bool isGuardedBelow(const Stride& own, std::size_t extent) const {
        return std::ranges::any_of(m_reading.uses, [&](const Use& use) {
            const std::vector<Stride> sides = m_reading.stridesOf(use.value);
            return use.kind == Use::Kind::Order && sides.size() == 2 && use.value[0].unknowns.empty() &&
                   sides[0].size() == extent && sides[1].varying == own.varying;
        });
    }

    const Reading& m_reading;
    Least m_steps;
    Least m_room;
    std::size_t m_covered = 0;
};

/// A small matrix whose pitch is a constant has that side.
std::optional<std::size_t> constantSide(const Reading& reading) {
    constexpr std::size_t largestSide = 64;
    Least side;
    forEachStride(reading, [&](const Use& use, const std::vector<Stride>& strides, const Stride& row) {
        for (const Stride& column : strides) {
            if (use.isAccess() && reading.is(row.varying, Kind::GlobalId) &&
                reading.is(column.varying, Kind::GlobalId) && row.arguments.empty() && row.sizes.empty() &&
                row.size() >= 4 * column.size()) {
                side.offer(row.size() / column.size());
            }
        }
    });
    return side.number <= largestSide ? side.number : std::nullopt;
}

/// Whether a loop is ended by a test of the global id, and by no other.
bool endsById(const Reading& reading, std::uint32_t counter) {
    return std::ranges::all_of(reading.uses, [&](const Use& use) {
        return use.isAccess() ||
               !reading.sourcesOf(use.value, Kind::Counter).contains(reading.unknown(counter).index) ||
               !reading.sourcesOf(use.value, Kind::GlobalId).empty() ||
               !reading.sourcesOf(use.value, Kind::Loaded).empty();
    });
}

/// Where a loop moves an index in steps of so many global ids, the launch has as many work-items.
std::optional<std::size_t> constantSweep(const Reading& reading, const Axis& axis) {
    // Shorter steps are those between channels, or between the taps of a filter.
    constexpr std::size_t fewestItems = 32;
    Least items;
    forEachStride(reading, [&](const Use& use, const std::vector<Stride>& strides, const Stride& id) {
        const auto isConstant = [](const Stride& stride) { return stride.arguments.empty() && stride.sizes.empty(); };
        if (!use.argument || use.isLocal || !reading.is(id.varying, Kind::GlobalId) || !isConstant(id)) {
            return;
        }
        for (const Stride& step : strides) {
            if (reading.is(step.varying, Kind::Counter) && isConstant(step) && step.size() >= fewestItems * id.size() &&
                (!axis.isTold || endsById(reading, *step.varying))) {
                items.offer(step.size() / id.size());
            }
        }
    });
    return items.number && *items.number % axis.group == 0 ? items.number : std::nullopt;
}

/// A __device__ array that is indexed by an id alone has room for no more work-items than it has elements.
std::optional<std::size_t> lengthOfIndexedVariable(const Reading& reading) {
    Least length;
    forEachStride(reading, [&](const Use& use, const std::vector<Stride>& /*strides*/, const Stride& stride) {
        const KernelParameter* variable = use.argument ? &reading.kernel.parameters[*use.argument] : nullptr;
        const bool isById = reading.is(stride.varying, Kind::GlobalId) || reading.is(stride.varying, Kind::LocalId);
        if (variable != nullptr && variable->declaredBytes != 0 && isById) {
            length.offer(std::max<std::size_t>(variable->declaredBytes / variable->type.bytes / stride.size(), 1));
        }
    });
    return length.number;
}

std::size_t usualGroup(const Reading& reading, const Guess& guess, std::uint32_t dimension) {
    const bool hasLocalIds = reading.mentions(Kind::LocalId, 0) || reading.mentions(Kind::LocalId, 1);
    const bool tellsItemsApart =
        reading.mentions(Kind::LocalId, dimension) ||
        (reading.mentions(Kind::GlobalId, dimension) && !(hasLocalIds && reading.usesLocalMemory()));
    if (!tellsItemsApart && (guess.axes.size() > 1 || !reading.mentions(Kind::GlobalId, 0)) &&
        !(guess.isFlat && dimension == 0)) {
        return 1;
    }
    if (reading.kernel.requiredSubGroupWidth != 0 && !reading.kernel.entry.empty() && dimension == 0) {
        // CUDA's warps have one width, and code that uses them counts on whole ones.
        return std::size_t{reading.kernel.requiredSubGroupWidth} * (guess.axes.size() == 1 ? 2 : 1);
    }
    return guess.axes.size() == 1 || guess.isFlat ? 8 : guess.axes.size() == 2 ? 4 : 2;
}

} // namespace

std::optional<std::uint32_t> dimensionOf(const Reading& reading, const Guess& guess, std::uint32_t position) {
    const Unknown& unknown = reading.unknown(position);
    if (guess.isFlat) {
        return isSplitId(reading, unknown, Kind::Remainder)  ? std::optional(0U)
               : isSplitId(reading, unknown, Kind::Quotient) ? std::optional(1U)
                                                             : std::nullopt;
    }
    const bool counts = unknown.kind == Kind::GlobalId || unknown.kind == Kind::GroupId ||
                        (unknown.kind == Kind::LocalId && guess.axes.at(unknown.index).isSingle);
    return counts ? std::optional(unknown.index) : std::nullopt;
}

void guessAxes(const Reading& reading, Guess& guess) {
    const KernelSignature& kernel = reading.kernel;
    std::uint32_t dimensions = 1;
    for (std::uint32_t dimension = 1; dimension < 3; ++dimension) {
        const bool isUsed = reading.mentions(Kind::LocalId, dimension) || kernel.requiredGroupSize.at(dimension) > 1;
        dimensions = isUsed ? dimension + 1 : std::max(dimensions, kernel.dimensions);
    }
    const bool hasImage =
        std::ranges::count(kernel.parameters, KernelParameter::Kind::Image, &KernelParameter::kind) > 0;
    guess.isFlat = dimensions == 1 && (hasImage || walksCells(reading));
    guess.axes.resize(guess.isFlat ? 2 : dimensions);
    guess.side = guess.axes.size() == 1 ? 16 : guess.axes.size() == 2 ? 8 : 6;
    for (std::uint32_t dimension = 0; dimension < dimensions && !guess.isFlat; ++dimension) {
        Axis& axis = guess.axes[dimension];
        const bool hasLocalId = reading.mentions(Kind::LocalId, dimension);
        // Global ids that index local memory are meant for one group.
        const bool indexesLocalMemory = !hasLocalId && std::ranges::any_of(reading.uses, [&](const Use& use) {
            return use.isLocal && reading.sourcesOf(use.value, Kind::GlobalId).contains(dimension);
        });
        const bool hasGlobalId = reading.mentions(Kind::GlobalId, dimension);
        const bool hasGroupId =
            hasImage ? reading.mentions(Kind::GroupId, dimension) : reading.steering(Kind::GroupId).contains(dimension);
        axis.isSingle = !hasGroupId && (!hasGlobalId || indexesLocalMemory) && !(hasImage && hasGlobalId) &&
                        !kernel.sketch.unknowns.empty();
        axis.isSingle = axis.isSingle || (kernel.sketch.unknowns.empty() && !kernel.sketch.uses.empty());
        axis.spansExtent = axis.isSingle && (hasLocalId || hasGlobalId) && !sharesALoop(reading, dimension);
        axis.isSingle = axis.isSingle || (dimensions > 1 && !hasImage && foldsAway(reading, dimension));
        shareExtent(reading, dimension, axis);
    }
}

void guessGroups(const Reading& reading, Guess& guess) {
    const auto& required = reading.kernel.requiredGroupSize;
    bool hasStep = false;
    std::optional<std::size_t> hint;
    std::set<std::size_t> hinted;
    for (std::uint32_t dimension = 0; dimension < (guess.isFlat ? 1 : guess.axes.size()); ++dimension) {
        const GroupHints hints(reading, dimension);
        const std::size_t usual = usualGroup(reading, guess, dimension);
        // Tiles are square unless the source says otherwise.
        hint = hints.best() ? hints.best() : usual == 1 || guess.axes.size() == 1 ? std::nullopt : hint;
        hasStep = hasStep || hints.hasStep();
        hinted.insert(hints.all.begin(), hints.all.end());
        guess.axes[dimension].group = required[0] != 0 ? required.at(dimension) : hint.value_or(usual);
    }
    while (required[0] == 0 && guess.groupSize() > largestGroup) {
        std::ranges::max_element(guess.axes, {}, &Axis::group)->group /= 2;
    }
    if (const auto length = lengthOfIndexedVariable(reading);
        length && guess.axes.size() == 1 && !guess.axes[0].isGuarded) {
        guess.side = std::min(*length, guess.side);
        guess.axes[0].group = *length < 2 * guess.axes[0].group ? *length : guess.axes[0].group;
        guess.axes[0].isSingle = guess.axes[0].isSingle || *length == guess.axes[0].group;
    }
    guess.groupHints.assign(hinted.begin(), hinted.end());
    guess.keepsGroup = required[0] != 0;
    const bool adapts = guess.axes.size() == 1 && !guess.axes[0].isSingle && reading.mentions(Kind::GroupSize, 0) &&
                        reading.kernel.declaredLocalBytes >= 1024;
    const bool declaresArray =
        std::ranges::any_of(reading.uses, [](const Use& use) { return use.isLocal && use.extent > 1; });
    const bool dependsOnConstants = (declaresArray && !adapts) || hasStep || guess.keepsGroup;
    guess.largeGroup = dependsOnConstants || !hinted.empty() ? 0 : guess.axes.size() == 1 || guess.isFlat ? 256 : 16;
    if (Axis& axis = guess.axes[0]; guess.axes.size() == 1 && axis.perGroup == 0 && !axis.isSingle) {
        const std::size_t items = constantSweep(reading, axis).value_or(0);
        axis.sweep = items * axis.perItem;
        guess.largeGroup = guess.largeGroup == 0 ? 0 : std::gcd(guess.largeGroup, items);
    }
    if (const auto side = constantSide(reading); side && guess.axes.size() > 1 && guess.largeGroup != 0) {
        guess.side = *side;
        for (Axis& axis : guess.axes) {
            axis.group = std::gcd(axis.group, *side % 2 == 0 ? *side / 2 : *side);
        }
    }
}

} // namespace lanescope::bare
