// The lengths that the indices of each buffer suggest, and which buffer takes the input.

#include "core/experiment/bare/reading.h"

#include <algorithm>
#include <utility>

namespace lanescope::bare {
namespace {

using Kind = Unknown::Kind;

class SpanFinder {
public:
    SpanFinder(const Reading& reading, const Guess& guess) : m_reading(reading), m_guess(guess) {}

    /// One for each term.
    std::vector<Length> spansOf(const Sum& address) {
        std::vector<Length> spans;
        for (const Stride& stride : m_reading.stridesOf(address)) {
            for (Length span : stride.varying ? rangesOf(*stride.varying, stride.size()) : rangesOf(stride)) {
                multiply(span, stride);
                spans.push_back(std::move(span));
            }
        }
        return spans;
    }

private:
    [[nodiscard]] std::vector<Quantity> cells() const {
        return m_guess.axes.size() == 1 ? std::vector{Quantity{}} : std::vector{Quantity{.index = 1}, Quantity{}};
    }

    /// An argument that is a size of the launch stands for that size.
    void append(std::uint32_t argument, Length& span) const {
        const ValueGuess& value = m_guess.values.at(argument);
        if (value.role == Role::Extent) {
            span.factors.push_back({Quantity::Kind::Extent, value.dimension});
            span.times *= static_cast<std::size_t>(value.number);
        } else if (value.role == Role::Cells) {
            std::ranges::copy(cells(), std::back_inserter(span.factors));
        } else {
            span.factors.push_back({Quantity::Kind::Argument, argument});
        }
    }

    void multiply(Length& span, const Stride& stride) const {
        if (span.factors.empty() && span.extra > 1 && !stride.arguments.empty()) {
            span.times = std::exchange(span.extra, 0);
        }
        const auto outer = static_cast<std::ptrdiff_t>(span.factors.size());
        for (const std::uint32_t argument : stride.arguments) {
            append(argument, span);
            const ValueGuess& pitch = m_guess.values.at(argument);
            const bool countsRows = outer > 0 && span.factors.front().kind != Quantity::Kind::Argument;
            span.isTold =
                span.isTold || (countsRows && pitch.role == Role::Extent && m_guess.axes[pitch.dimension].isGuarded);
        }
        // A loop that steps by the size of a group or a launch makes as many fewer steps.
        for (const std::uint32_t size : m_reading.is(stride.varying, Kind::Counter) ? Stride().sizes : stride.sizes) {
            const Unknown& unknown = m_reading.unknown(size);
            if (unknown.kind >= Kind::GlobalSize && unknown.kind <= Kind::GroupCount &&
                unknown.index < m_guess.axes.size()) {
                span.factors.push_back({unknown.kind == Kind::GlobalSize  ? Quantity::Kind::Extent
                                        : unknown.kind == Kind::GroupSize ? Quantity::Kind::GroupSize
                                                                          : Quantity::Kind::Groups,
                                        unknown.index});
            }
        }
        span.extra = span.factors.empty() ? span.extra : 0;
        std::stable_sort(span.factors.begin() + outer, span.factors.end(),
                         [&](Quantity first, Quantity second) { return rankOf(first) > rankOf(second); });
    }

    [[nodiscard]] std::uint32_t rankOf(Quantity quantity) const {
        const bool isArgument = quantity.kind == Quantity::Kind::Argument;
        return isArgument ? (m_guess.values.at(quantity.index).role == Role::Side ? 1 : 0) : 2 + quantity.index;
    }

    static std::vector<Length> rangesOf(const Stride& fixed) {
        const bool counts = fixed.factor > 0 && !(fixed.arguments.empty() && fixed.sizes.empty());
        return counts ? std::vector{Length{}} : std::vector<Length>();
    }

    [[nodiscard]] Length alongAxis(const Unknown& id, std::uint32_t dimension, std::size_t step) const {
        const Axis& axis = m_guess.axes[dimension];
        if (id.kind == Kind::GroupId && step == 1 && axis.perGroup != 1) {
            return {{{Quantity::Kind::Groups, dimension}}};
        }
        if (id.kind != Kind::GroupId && (step < axis.perItem || axis.sweep != 0) && m_guess.axes.size() == 1) {
            return {{{Quantity::Kind::Items, dimension}}, step};
        }
        const std::size_t share = id.kind == Kind::GroupId ? m_guess.tile(dimension) : axis.perItem;
        return {{{Quantity::Kind::Extent, dimension}}, std::max<std::size_t>(step / share, 1), 0, axis.isTold};
    }

    /// How far an index gets that moves in steps of `step` with an unknown.
    std::vector<Length> rangesOf(std::uint32_t position, std::size_t step) {
        const Unknown& unknown = m_reading.unknown(position);
        if (const auto dimension = dimensionOf(m_reading, m_guess, position)) {
            return {alongAxis(unknown, *dimension, step)};
        }
        switch (unknown.kind) {
        case Kind::GlobalId:
            return {{cells(), step, 0, m_guess.axes[0].isTold}};
        case Kind::GroupId:
            return {{{{Quantity::Kind::Groups, 0}}, step}};
        case Kind::LocalId:
            return {{{{Quantity::Kind::GroupSize, unknown.index}}, step}};
        case Kind::Loaded:
            return rangesOfLoaded(unknown);
        case Kind::Remainder:
            if (unknown.right.size() == 1 && unknown.right[0].unknowns.empty()) {
                return {{.extra = step * static_cast<std::size_t>(std::abs(unknown.right[0].factor))}};
            }
            return within(position, unknown.right);
        default:
            std::vector<Length> spans = within(position, unknown.left);
            std::ranges::move(boundsOf(position, step), std::back_inserter(spans));
            return spans;
        }
    }

    /// Of what an unknown is made from. Its own arithmetic is not followed, so no such length is told.
    std::vector<Length> within(std::uint32_t position, const Sum& sum) {
        if (!m_within.contains(position)) {
            std::set<Length> spans;
            for (Length& span : spansOf(sum)) {
                span.isTold = false;
                spans.insert(std::move(span));
            }
            m_within[position].assign(spans.begin(), spans.end());
        }
        return m_within[position];
    }

    std::vector<Length> rangesOfLoaded(const Unknown& loaded) {
        const MemoryGuess& source = m_guess.memories.at(loaded.index);
        if (source.contents == Contents::Offsets || source.contents == Contents::Distinct ||
            source.contents == Contents::Sorted) {
            std::vector<Length> spans = spansOf(loaded.left);
            for (Length& span : spans) {
                span.isTold = false;
            }
            return spans;
        }
        const ValueType& type = m_reading.kernel.parameters.at(loaded.index).type;
        const bool isByte = sizeOf(type.scalar) == 1 && type.fields.empty();
        return {{.extra = isByte ? 256 : static_cast<std::size_t>(source.highest) + 1}};
    }

    [[nodiscard]] std::vector<Length> boundsOf(std::uint32_t position, std::size_t step) const {
        std::vector<Length> spans;
        for (const Bound& bound : m_reading.bounds()) {
            const Role role = m_guess.values.at(bound.argument).role;
            if (bound.unknown != position || !bound.isCompared) {
                continue;
            }
            Length& span = spans.emplace_back(Length{.times = std::max<std::size_t>(step / bound.scale, 1)});
            append(bound.argument, span);
            if (bound.partner) {
                append(*bound.partner, span);
            }
            span.isTold = role == Role::Side || role == Role::Extent || role == Role::Cells;
        }
        if (spans.empty() && m_reading.is(position, Kind::Counter)) {
            spans.push_back({.extra = constantEndOf(position)});
        }
        return spans;
    }

    /// A loop that steps by the size of a group up to a constant gets as far in groups of any size. Otherwise 1.
    [[nodiscard]] std::size_t constantEndOf(std::uint32_t counter) const {
        for (const Use& use : m_reading.uses) {
            const std::vector<Stride> strides = m_reading.stridesOf(use.value);
            const auto own = std::ranges::find(strides, std::optional(counter), &Stride::varying);
            if (use.kind == Use::Kind::Order && own != strides.end() && !own->sizes.empty() &&
                use.value[0].unknowns.empty()) {
                return strides[0].size();
            }
        }
        return 1;
    }

    const Reading& m_reading;
    const Guess& m_guess;
    std::map<std::uint32_t, std::vector<Length>> m_within;
};

/// Rows of `width + 2` cells have a border that no argument counts.
bool hasPaddedRows(const std::vector<Stride>& strides) {
    return std::ranges::any_of(strides, [&](const Stride& stride) {
        return stride.varying && std::ranges::count(strides, stride.varying, &Stride::varying) > 1;
    });
}

/// All its indices start above zero, in a kernel that tests no id: it counts from 1, or leaves a border.
bool skipsTheStart(const Reading& reading, const Guess& guess, std::uint32_t argument) {
    return std::ranges::none_of(guess.axes, &Axis::isGuarded) && std::ranges::all_of(reading.uses, [&](const Use& use) {
               return use.argument != argument ||
                      (!use.value.empty() && use.value[0].unknowns.empty() && use.value[0].factor > 0);
           });
}

/// The largest constant that the kernel steps by, tests against or wraps around.
std::size_t largestSizeIn(const Reading& reading) {
    std::size_t largest = 1;
    const auto note = [&](const Sum& sum, bool isAddress) {
        for (const Term& term : sum) {
            if (!isAddress || !term.unknowns.empty()) {
                largest = std::max(largest, static_cast<std::size_t>(std::abs(term.factor)));
            }
        }
    };
    for (const Use& use : reading.uses) {
        note(use.value, use.isAccess());
    }
    for (const Unknown& unknown : reading.kernel.sketch.unknowns) {
        note(unknown.right, false);
    }
    return largest;
}

/// A constant in an index may skip a header, or a plane of the sizes that the kernel has elsewhere. Where an argument
/// tells the length, one cell by itself has even less reason to lie far out.
std::optional<std::size_t> strayIndexOf(const Reading& reading, std::uint32_t argument, bool isTold) {
    const auto size = static_cast<double>(largestSizeIn(reading));
    std::optional<std::size_t> stray;
    for (const Use& use : reading.uses) {
        if (use.argument != argument || use.isLocal || use.value.empty() || !use.value[0].unknowns.empty()) {
            continue;
        }
        const double usual = isTold && use.value.size() == 1 ? 0x1p10 : 0x1p16;
        if (static_cast<double>(use.value[0].factor) > std::max(usual, 4 * size * size)) {
            stray = std::min(stray.value_or(SIZE_MAX), static_cast<std::size_t>(use.value[0].factor));
        }
    }
    return stray;
}

void findSpans(const Reading& reading, const Guess& guess, std::uint32_t argument, MemoryGuess& memory) {
    SpanFinder finder(reading, guess);
    std::set<Length> spans;
    bool isFree = memory.contents == Contents::Offsets || skipsTheStart(reading, guess, argument);
    for (const Use& use : reading.uses) {
        if (use.argument == argument) {
            std::ranges::move(finder.spansOf(use.value), std::inserter(spans, spans.end()));
            memory.isIndexedByData = memory.isIndexedByData || !reading.sourcesOf(use.value, Kind::Loaded).empty();
            memory.channels = channelsIn(reading, use);
            isFree = isFree || use.isLocal || hasPaddedRows(reading.stridesOf(use.value));
        }
    }
    if (std::ranges::count(reading.uses, argument, &Use::argument) == 0) {
        Length& all = memory.spans.emplace_back();
        const bool isLocal = reading.kernel.parameters[argument].kind == KernelParameter::Kind::Local;
        for (auto dimension = static_cast<std::uint32_t>(guess.axes.size()); dimension-- > 0;) {
            all.factors.push_back({isLocal ? Quantity::Kind::GroupSize : Quantity::Kind::Extent, dimension});
        }
    }
    for (Length span : spans) {
        span.isTold = span.isTold && !isFree;
        memory.spans.push_back(std::move(span));
    }
}

/// The first buffer of data that grows with the launch, or else the first of any.
std::optional<std::uint32_t> inputOf(const Guess& guess, const KernelSignature& kernel) {
    std::optional<std::pair<int, std::uint32_t>> best;
    for (const auto& [argument, memory] : guess.memories) {
        const bool grows = std::ranges::any_of(memory.length.factors,
                                               [](Quantity factor) { return factor.kind <= Quantity::Kind::Items; });
        const bool isStructure = memory.contents == Contents::Offsets || memory.contents == Contents::Counts;
        const std::pair rank((grows ? 0 : 4) + (isStructure ? 2 : 0) + (memory.holdsIndices ? 1 : 0), argument);
        if (memory.contents != Contents::Zeros && kernel.parameters[argument].declaredBytes == 0 &&
            (!best || rank < *best)) {
            best = rank;
        }
    }
    return best ? std::optional(best->second) : std::nullopt;
}

} // namespace

void guessLengths(const Reading& reading, Guess& guess) {
    for (auto& [argument, memory] : guess.memories) {
        memory.spans.clear();
        findSpans(reading, guess, argument, memory);
        memory.length = lengthFor(guess, memory, 0);
        memory.strayIndex = strayIndexOf(reading, argument, std::ranges::any_of(guess.axes, &Axis::isTold));
        if (const KernelParameter& variable = reading.kernel.parameters[argument]; variable.declaredBytes != 0) {
            memory.length = {.times = 0, .extra = variable.declaredBytes / variable.type.bytes, .isTold = true};
            memory.spans = {memory.length};
            memory.keepsLength = true;
        }
        memory.keepsLength =
            memory.keepsLength || reading.kernel.parameters[argument].kind == KernelParameter::Kind::Image;
    }
    guess.input = inputOf(guess, reading.kernel);
}

} // namespace lanescope::bare
