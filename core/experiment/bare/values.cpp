// What each number that a kernel takes stands for.

#include "core/experiment/bare/reading.h"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>

namespace lanescope::bare {
namespace {

using Kind = Unknown::Kind;

bool holdsArgument(const Stride& stride, std::uint32_t argument) {
    return std::ranges::count(stride.arguments, argument) > 0;
}

class ValueGuesser {
public:
    ValueGuesser(const Reading& reading, const Guess& guess, std::uint32_t argument)
        : m_reading(reading), m_guess(guess), m_argument(argument) {
        std::ranges::copy_if(reading.bounds(), std::back_inserter(m_bounds),
                             [&](const Bound& bound) { return bound.argument == argument; });
    }

    [[nodiscard]] ValueGuess guess() const {
        if (!m_reading.isPitch(m_argument) && isDisplacement()) {
            return isDistance() ? ValueGuess{.number = 1, .isDistance = true} : ValueGuess{.number = 0};
        }
        for (const auto rule : {&ValueGuesser::asBytesOfRow, &ValueGuesser::asExtent, &ValueGuesser::asLoopBound,
                                &ValueGuesser::asEndOfIndices, &ValueGuesser::asGroupSize, &ValueGuesser::asScale,
                                &ValueGuesser::asMirror}) {
            if (const std::optional<ValueGuess> value = (this->*rule)()) {
                return *value;
            }
        }
        if (m_reading.isPitch(m_argument)) {
            return m_guess.axes.size() > 1 && multipliesAllIds() ? ValueGuess{Role::Channels, 0, 3}
                                                                 : ValueGuess{Role::Side};
        }
        if (isAddend() && !isDistance()) {
            return {.number = 0};
        }
        return {.number = isAddend() || isExponent() ? 1.0 : 2.0, .isDistance = isAddend()};
    }

private:
    /// What cudaMallocPitch gives is a `size_t` of that name.
    [[nodiscard]] std::optional<ValueGuess> asBytesOfRow() const {
        const KernelSignature& kernel = m_reading.kernel;
        const KernelParameter& own = kernel.parameters[m_argument];
        const auto buffer = std::ranges::find(kernel.parameters, KernelParameter::Kind::Buffer, &KernelParameter::kind);
        if (kernel.symbol.empty() || buffer == kernel.parameters.end() || !m_reading.isPitch(m_argument) ||
            own.type.scalar != ScalarType::ULong || !boost::icontains(own.name, "pitch")) {
            return std::nullopt;
        }
        return ValueGuess{Role::Extent, 0, static_cast<double>(buffer->type.bytes)};
    }

    template <class Test>
    [[nodiscard]] bool inAnyAccess(Test test) const {
        return std::ranges::any_of(m_reading.uses, [&](const Use& use) {
            return use.isAccess() && test(use, m_reading.stridesOf(use.value));
        });
    }

    [[nodiscard]] bool isOwnTerm(const Stride& stride) const {
        return !stride.varying && stride.arguments == std::vector{m_argument};
    }

    [[nodiscard]] bool isAddend() const {
        return inAnyAccess([&](const Use&, const std::vector<Stride>& strides) {
            return std::ranges::any_of(strides, [&](const Stride& stride) { return isOwnTerm(stride); });
        });
    }

    [[nodiscard]] bool isExponent() const {
        return std::ranges::any_of(m_reading.kernel.sketch.unknowns, [&](const Unknown& each) {
            return each.kind == Kind::Power && m_reading.sourcesOf(each.left, Kind::Argument).contains(m_argument);
        });
    }

    /// It is taken from an id to make an index, or added to one before that is tested.
    [[nodiscard]] bool isDisplacement() const {
        return std::ranges::any_of(m_reading.uses, [&](const Use& use) {
            const std::vector<Stride> strides = m_reading.stridesOf(use.value);
            const auto own = std::ranges::find_if(strides, [&](const Stride& stride) { return isOwnTerm(stride); });
            const auto id = std::ranges::find_if(strides, [&](const Stride& stride) {
                return stride.varying && dimensionOf(m_reading, m_guess, *stride.varying);
            });
            if (own == strides.end() || id == strides.end()) {
                return false;
            }
            return use.isAccess() ? own->factor < 0 && id->factor > 0
                                  : use.kind == Use::Kind::Order && (own->factor < 0) == (id->factor < 0);
        });
    }

    /// One memory is accessed with two multiples of it, or it is taken away.
    [[nodiscard]] bool isDistance() const {
        std::map<std::optional<std::uint32_t>, std::set<std::int64_t>> multiples;
        return inAnyAccess([&](const Use& use, const std::vector<Stride>& strides) {
            const auto own = std::ranges::find_if(
                strides, [&](const Stride& stride) { return !stride.varying && holdsArgument(stride, m_argument); });
            const std::int64_t multiple = own == strides.end() ? 0 : own->factor;
            multiples[use.argument].insert(multiple);
            return multiple < 0 || multiples[use.argument].size() > 1;
        });
    }

    [[nodiscard]] bool multipliesAllIds() const {
        return inAnyAccess([&](const Use&, const std::vector<Stride>& strides) {
            Positions dimensions;
            for (const Stride& stride : strides) {
                const auto dimension = stride.varying ? dimensionOf(m_reading, m_guess, *stride.varying) : std::nullopt;
                if (dimension && holdsArgument(stride, m_argument)) {
                    dimensions.insert(*dimension);
                }
            }
            return dimensions.size() > 1;
        });
    }

    [[nodiscard]] std::optional<ValueGuess> asExtent() const {
        for (const Unknown& each : m_reading.kernel.sketch.unknowns) {
            if (m_guess.isFlat && each.kind == Kind::Remainder &&
                m_reading.sourcesOf(each.right, Kind::Argument) == Positions{m_argument} &&
                m_reading.sourcesOf(each.left, Kind::GlobalId).contains(0)) {
                return ValueGuess{Role::Extent, 0, 1};
            }
        }
        // A test says more than a pitch, and an id of one dimension more than a cell's number.
        std::vector<Bound> bounds = m_bounds;
        std::ranges::stable_sort(bounds, {}, [&](const Bound& bound) {
            return std::pair(m_guess.isFlat && m_reading.is(bound.unknown, Kind::GlobalId), !bound.isCompared);
        });
        for (const Bound& bound : bounds) {
            const bool isCell = m_guess.isFlat && m_reading.is(bound.unknown, Kind::GlobalId);
            if (isCell && bound.partner) {
                return ValueGuess{Role::Extent, comesFirst(*bound.partner) ? 0U : 1U, 1};
            }
            const auto dimension = dimensionOf(m_reading, m_guess, bound.unknown);
            if (isCell || (dimension && bound.isOfCells && !bound.partner)) {
                return ValueGuess{Role::Cells, 0, 1};
            }
            if (dimension && !(bound.isOfCells && !bounds.back().isCompared)) {
                return extentOf(bound, *dimension);
            }
        }
        return std::nullopt;
    }

    /// Of two factors of the number of cells, the width is the one that the kernel divides or multiplies by.
    [[nodiscard]] bool comesFirst(std::uint32_t partner) const {
        const auto rank = [&](std::uint32_t argument) {
            const bool divides = std::ranges::any_of(m_reading.kernel.sketch.unknowns, [&](const Unknown& each) {
                return m_reading.sourcesOf(each.right, Kind::Argument).contains(argument);
            });
            return std::tuple(!divides, !m_reading.isPitch(argument), argument);
        };
        return rank(m_argument) <= rank(partner);
    }

    [[nodiscard]] ValueGuess extentOf(const Bound& bound, std::uint32_t dimension) const {
        const Axis& axis = m_guess.axes[dimension];
        const bool ofGroups = m_reading.is(bound.unknown, Kind::GroupId);
        if (ofGroups && bound.scale == 1 && axis.perGroup != 1 && !bound.isCompared) {
            return {Role::Groups, dimension, 1};
        }
        // A pitch may count more than the extent does: bytes, say, where that counts pixels.
        const std::size_t multiple = ofGroups || bound.isCompared ? 1 : bound.scale / axis.perItem;
        return {Role::Extent, dimension, static_cast<double>(std::max<std::size_t>(multiple, 1))};
    }

    /// Whether a counter is added to an id to make an index, as that of a loop over a neighbourhood is.
    [[nodiscard]] bool slides(std::uint32_t counter) const {
        return inAnyAccess([&](const Use& use, const std::vector<Stride>& strides) {
            const auto own = std::ranges::find(strides, std::optional(counter), &Stride::varying);
            return own != strides.end() && own->sizes.empty() && std::ranges::any_of(strides, [&](const Stride& id) {
                       return (m_reading.is(id.varying, Kind::GlobalId) ||
                               (use.isLocal && m_reading.is(id.varying, Kind::LocalId))) &&
                              id.arguments == own->arguments && id.size() == own->size();
                   });
        });
    }

    [[nodiscard]] Positions buffersIndexedBy(Kind kind, std::uint32_t index) const {
        Positions buffers;
        for (const Use& use : m_reading.uses) {
            if (use.argument && !use.isLocal && m_reading.sourcesOf(use.value, kind).contains(index)) {
                buffers.insert(*use.argument);
            }
        }
        return buffers;
    }

    [[nodiscard]] std::optional<ValueGuess> asLoopBound() const {
        std::optional<ValueGuess> value;
        for (const Bound& bound : m_bounds) {
            if (!m_reading.is(bound.unknown, Kind::Counter)) {
                continue;
            }
            if (slides(bound.unknown)) {
                return ValueGuess{.number = isAddend() ? 1.0 : 3.0, .isDistance = true};
            }
            if (m_guess.axes.size() > 1 && multipliesAllIds()) {
                return ValueGuess{Role::Channels, 0, 3};
            }
            const Positions walked = buffersIndexedBy(Kind::Counter, m_reading.unknown(bound.unknown).index);
            if (m_reading.isPitch(m_argument) || !walked.empty()) {
                value = m_guess.axes.size() == 1 && isLength(walked) ? ValueGuess{Role::Extent, 0, 1}
                                                                     : ValueGuess{Role::Side};
            } else if (!value && !isInLocalAddress()) {
                value = ValueGuess{.number = 8};
            }
        }
        return value;
    }

    /// It is what an index is tested against that is worked out from the global id in some other way.
    [[nodiscard]] std::optional<ValueGuess> asEndOfIndices() const {
        const bool endsIndices = std::ranges::any_of(m_bounds, [&](const Bound& bound) {
            const Term term{.unknowns = {bound.unknown}};
            return bound.isCompared && !m_reading.sourcesOf({term}, Kind::GlobalId).empty() &&
                   indexesBuffer(bound.unknown);
        });
        const Role role = m_guess.axes.size() == 1 ? Role::Extent : Role::Side;
        return endsIndices ? std::optional(ValueGuess{role, 0, 1}) : std::nullopt;
    }

    [[nodiscard]] bool indexesBuffer(std::uint32_t unknown) const {
        return inAnyAccess([&](const Use& use, const std::vector<Stride>& strides) {
            return !use.isLocal && std::ranges::count(strides, unknown, &Stride::varying) > 0;
        });
    }

    /// An id is divided by it, to give a place between 0 and 1 or an index that wraps around.
    [[nodiscard]] std::optional<ValueGuess> asScale() const {
        for (std::uint32_t position = 0; position < m_reading.kernel.sketch.unknowns.size(); ++position) {
            const Unknown& each = m_reading.unknown(position);
            const Positions ids = m_reading.sourcesOf(each.left, Kind::GlobalId);
            const bool divides =
                each.kind == Kind::Quotient || (each.kind == Kind::Remainder && indexesBuffer(position));
            if (m_guess.axes.size() > 1 && divides && ids.size() == 1 &&
                m_reading.sourcesOf(each.right, Kind::Argument) == Positions{m_argument}) {
                return ValueGuess{Role::Extent, *ids.begin(), 1};
            }
        }
        return std::nullopt;
    }

    /// An id is taken from it to make an index, which so counts down from the end.
    [[nodiscard]] std::optional<ValueGuess> asMirror() const {
        for (const Use& use : m_reading.uses) {
            const std::vector<Stride> strides = m_reading.stridesOf(use.value);
            const auto isAdded = [&](const Stride& stride) { return isOwnTerm(stride) && stride.factor == 1; };
            for (const Stride& id : strides) {
                const bool isLocal = m_reading.is(id.varying, Kind::LocalId);
                if (use.isAccess() && (isLocal || m_reading.is(id.varying, Kind::GlobalId)) && id.factor == -1 &&
                    id.arguments.empty() && std::ranges::any_of(strides, isAdded)) {
                    const std::uint32_t dimension = m_reading.unknown(id.varying.value()).index;
                    const bool isOfGroup = isLocal && !m_guess.axes.at(dimension).spansExtent;
                    return ValueGuess{isOfGroup ? Role::GroupSize : Role::Extent, dimension, 1};
                }
            }
        }
        return std::nullopt;
    }

    /// The loop walks what the ids do, or nothing else gives the extent.
    [[nodiscard]] bool isLength(const Positions& walked) const {
        const Positions byId = buffersIndexedBy(Kind::GlobalId, 0);
        const bool isAlone =
            std::ranges::all_of(m_reading.bounds(), [&](const Bound& bound) { return bound.argument == m_argument; });
        const bool isShared = std::ranges::any_of(walked, [&](std::uint32_t buffer) { return byId.contains(buffer); });
        return !m_reading.isPitch(m_argument) && (isShared || (isAlone && byId.empty()));
    }

    [[nodiscard]] bool isInLocalAddress() const {
        return inAnyAccess([&](const Use& use, const std::vector<Stride>&) {
            return use.isLocal && m_reading.sourcesOf(use.value, Kind::Argument).contains(m_argument);
        });
    }

    [[nodiscard]] std::optional<ValueGuess> asGroupSize() const {
        for (const Bound& bound : m_bounds) {
            const Unknown& bounded = m_reading.unknown(bound.unknown);
            if (bounded.kind == Kind::LocalId) {
                return ValueGuess{Role::GroupSize, bounded.index, static_cast<double>(bound.scale)};
            }
        }
        const bool endsDoubling = std::ranges::any_of(m_bounds, [&](const Bound& bound) {
            return m_reading.is(bound.unknown, Kind::Changing) &&
                   m_reading.sourcesOf(m_reading.unknown(bound.unknown).left, Kind::Loaded).empty();
        });
        const bool startsHalving = std::ranges::any_of(m_reading.kernel.sketch.unknowns, [&](const Unknown& each) {
            return each.kind == Kind::Changing && m_reading.sourcesOf(each.left, Kind::Loaded).empty() &&
                   m_reading.sourcesOf(each.left, Kind::Argument) == Positions{m_argument};
        });
        if (!endsDoubling && !startsHalving) {
            return std::nullopt;
        }
        if (!m_reading.usesLocalMemory() || m_guess.axes[0].isSingle) {
            return ValueGuess{Role::Extent, 0, 1};
        }
        return ValueGuess{Role::GroupSize, 0, static_cast<double>(localStep())};
    }

    /// How many cells of local memory each work-item has.
    [[nodiscard]] std::size_t localStep() const {
        const bool takesPairs = inAnyAccess([&](const Use& use, const std::vector<Stride>& strides) {
            return use.isLocal && std::ranges::any_of(strides, [&](const Stride& stride) {
                       return m_reading.is(stride.varying, Kind::LocalId) && stride.factor == 2;
                   });
        });
        return takesPairs ? 2 : 1;
    }

    const Reading& m_reading;
    const Guess& m_guess;
    std::uint32_t m_argument;
    std::vector<Bound> m_bounds;
};

/// A number that the kernel never uses is the extent that it should have tested its ids against.
void placeUnused(std::uint32_t argument, Guess& guess) {
    std::uint32_t dimension = 0;
    while (dimension < guess.axes.size() && std::ranges::any_of(guess.values, [&](const auto& entry) {
               return entry.second.role == Role::Extent && entry.second.dimension == dimension;
           })) {
        ++dimension;
    }
    dimension = dimension < guess.axes.size() ? dimension : 0;
    guess.values[argument] = {Role::Extent, dimension, 1};
    guess.axes[dimension].isTold = true;
}

} // namespace

void guessValues(const Reading& reading, Guess& guess) {
    const Positions steering = reading.steering(Kind::Argument);
    std::vector<std::uint32_t> unused;
    for (std::uint32_t argument = 0; argument < reading.kernel.parameters.size(); ++argument) {
        const KernelParameter& parameter = reading.kernel.parameters[argument];
        if (isWholeNumber(parameter) && !reading.mentions(Kind::Argument, argument)) {
            unused.push_back(argument);
        } else if (parameter.kind == KernelParameter::Kind::Value) {
            ValueGuess value = isWholeNumber(parameter) ? ValueGuesser(reading, guess, argument).guess() : ValueGuess();
            value.dimension = value.dimension < guess.axes.size() ? value.dimension : 0;
            value.number = isWholeNumber(parameter) && !steering.contains(argument) ? 1 : value.number;
            guess.values[argument] = value;
        }
    }
    for (const Bound& bound : reading.bounds()) {
        const ValueGuess& value = guess.values.at(bound.argument);
        for (std::uint32_t dimension = 0; bound.isCompared && dimension < guess.axes.size(); ++dimension) {
            const bool isOwn = dimensionOf(reading, guess, bound.unknown) == dimension;
            const bool isFlatId = guess.isFlat && reading.is(bound.unknown, Kind::GlobalId);
            Axis& axis = guess.axes[dimension];
            axis.isGuarded =
                axis.isGuarded || ((isOwn || isFlatId) && (value.role == Role::Extent || value.role == Role::Cells));
            axis.isTold = axis.isTold || axis.isGuarded;
        }
    }
    for (const std::uint32_t argument : unused) {
        placeUnused(argument, guess);
    }
}

} // namespace lanescope::bare
