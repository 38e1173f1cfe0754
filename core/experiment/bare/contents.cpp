// What each buffer has to hold, by what the kernel does with its values.

#include "core/experiment/bare/reading.h"

#include <algorithm>

namespace lanescope::bare {
namespace {

using Kind = Unknown::Kind;

constexpr std::int64_t highestIndex = 7;

class ContentsGuesser {
public:
    ContentsGuesser(const Reading& reading, std::uint32_t buffer) : m_reading(reading), m_buffer(buffer) {}

    void guess(MemoryGuess& memory) const {
        memory.contents = Contents::Numbers;
        if (m_reading.kernel.parameters[m_buffer].type.scalar == ScalarType::UChar &&
            m_reading.kernel.parameters[m_buffer].type.fields.empty()) {
            memory.lowest = 0;
            memory.highest = 255;
        }
        for (const Use& use : m_reading.uses) {
            if (!use.isAccess() && hasSay(use.value)) {
                noteTest(use, memory);
            }
        }
        for (const Use& use : m_reading.uses) {
            if (use.isAccess() && hasSay(use.value)) {
                noteIndex(use, memory);
            }
        }
        if (isSearched()) {
            memory.contents = Contents::Sorted;
        } else if (const auto bounds = asLoopBounds()) {
            memory.contents = *bounds;
            // What holds both the ends of loops and indices has a format, which may well keep its indices apart.
            memory.holdsBins = false;
        }
    }

private:
    [[nodiscard]] bool hasSay(const Sum& sum) const {
        return m_reading.sourcesOf(sum, Kind::Loaded).contains(m_buffer);
    }

    [[nodiscard]] std::ptrdiff_t valuesIn(const std::vector<Stride>& strides) const {
        return std::ranges::count_if(
            strides, [&](const Stride& stride) { return m_reading.is(stride.varying, Kind::Loaded, m_buffer); });
    }

    /// Values that are compared with a constant lie on both sides of it.
    void noteTest(const Use& use, MemoryGuess& memory) const {
        const std::vector<Stride> strides = m_reading.stridesOf(use.value);
        const bool isAgainstConstant = std::ranges::all_of(strides, [&](const Stride& stride) {
            return stride.arguments.empty() && stride.sizes.empty() &&
                   (!stride.varying || m_reading.is(stride.varying, Kind::Loaded, m_buffer) ||
                    m_reading.is(stride.varying, Kind::Changing));
        });
        if (valuesIn(strides) == 0 || !isAgainstConstant) {
            return;
        }
        const std::int64_t threshold = use.value[0].unknowns.empty() ? std::abs(use.value[0].factor) : 0;
        const ValueType& type = m_reading.kernel.parameters[m_buffer].type;
        const bool isSum = strides.size() > (threshold == 0 ? 1 : 2);
        const bool isNegative = threshold != 0 && (use.value[0].factor < 0) == (use.value.back().factor < 0);
        if (!isSum && isNegative && isSigned(type.scalar)) {
            memory.lowest = -std::min<std::int64_t>(use.kind == Use::Kind::Equality ? threshold : 2 * threshold, 100);
            memory.highest = 1;
        } else if (use.kind == Use::Kind::Equality && (threshold <= 1 ? !isSum : isSum && threshold <= 8)) {
            memory.contents = Contents::Flags;
        } else if (!isSum && threshold == 0) {
            memory.lowest = isSigned(type.scalar) ? -3 : 0;
        } else if (!isSum && static_cast<double>(threshold) < Scalar::highest(type.scalar).toDouble()) {
            memory.lowest = std::min<std::int64_t>(memory.lowest, 0);
            memory.highest = std::max(memory.highest, std::min<std::int64_t>(2 * threshold, 255));
        }
    }

    void noteIndex(const Use& use, MemoryGuess& memory) const {
        const std::vector<Stride> strides = m_reading.stridesOf(use.value);
        const bool isWrapped = std::ranges::all_of(strides, [&](const Stride& stride) {
            return m_reading.is(stride.varying, Kind::Remainder) || !stride.varying ||
                   !hasSay({{.unknowns = {*stride.varying}}});
        });
        const bool isRead = std::ranges::any_of(m_reading.uses, [&](const Use& other) {
            return other.isAccess() && other.kind != Use::Kind::Write && other.argument == use.argument &&
                   other.value == use.value;
        });
        memory.holdsBins = memory.holdsBins || (use.kind != Use::Kind::Read && isRead);
        if (!isWrapped) {
            memory.holdsIndices = true;
            // A negative value that the kernel looks for stands for no index.
            memory.lowest = memory.highest == 1 ? std::min<std::int64_t>(memory.lowest, 0) : 0;
            memory.highest = std::min({memory.highest, highestIndex, use.extent > 0 ? use.extent - 1 : highestIndex});
        }
        if (use.kind == Use::Kind::Write && !isRead && valuesIn(strides) > 0 && !memory.holdsBins) {
            memory.contents = Contents::Distinct;
        }
    }

    /// It is read halfway between two ends that a loop moves.
    [[nodiscard]] bool isSearched() const {
        return std::ranges::any_of(m_reading.uses, [&](const Use& use) {
            return use.argument == m_buffer &&
                   std::ranges::any_of(m_reading.stridesOf(use.value), [&](const Stride& at) {
                       return m_reading.is(at.varying, Kind::Quotient) &&
                              m_reading.sourcesOf(m_reading.unknown(*at.varying).left, Kind::Changing).size() > 1;
                   });
        });
    }

    /// A loop that runs from one of its values to another needs offsets, and one that runs up to a value needs counts.
    [[nodiscard]] std::optional<Contents> asLoopBounds() const {
        std::optional<Contents> contents;
        const KernelParameter& parameter = m_reading.kernel.parameters[m_buffer];
        for (const Use& use : m_reading.uses) {
            const std::vector<Stride> strides = m_reading.stridesOf(use.value);
            const auto counter = std::ranges::find_if(
                strides, [&](const Stride& stride) { return m_reading.is(stride.varying, Kind::Counter); });
            if (use.kind != Use::Kind::Order || counter == strides.end() || isFloating(parameter.type.scalar)) {
                continue;
            }
            const bool isEnd = std::ranges::any_of(strides, [&](const Stride& stride) {
                return m_reading.is(stride.varying, Kind::Loaded, m_buffer) &&
                       (stride.factor < 0) != (counter->factor < 0);
            });
            if (valuesIn(strides) > 1 && parameter.type.fields.empty()) {
                return Contents::Offsets;
            }
            contents = isEnd ? Contents::Counts : contents;
        }
        return contents;
    }

    const Reading& m_reading;
    std::uint32_t m_buffer;
};

/// What the kernel first does to a buffer.
std::optional<Use::Kind> firstUseOf(const Reading& reading, std::uint32_t buffer) {
    const KernelParameter& parameter = reading.kernel.parameters[buffer];
    if (parameter.kind == KernelParameter::Kind::Image) {
        return parameter.readOnly ? Use::Kind::Read : Use::Kind::Write;
    }
    std::optional<Use::Kind> first;
    for (const Use& use : reading.uses) {
        // A counter or a lock starts from zero, whatever else is done to it.
        if (use.argument == buffer && (!first || use.kind == Use::Kind::Atomic)) {
            first = use.kind;
        }
    }
    return !first && parameter.readOnly ? Use::Kind::Read : first;
}

} // namespace

void guessContents(const Reading& reading, Guess& guess) {
    std::map<std::uint32_t, std::optional<Use::Kind>> firstUses;
    for (std::uint32_t argument = 0; argument < reading.kernel.parameters.size(); ++argument) {
        const KernelParameter::Kind kind = reading.kernel.parameters[argument].kind;
        if (kind == KernelParameter::Kind::Local) {
            guess.memories[argument] = {};
        } else if (kind == KernelParameter::Kind::Buffer || kind == KernelParameter::Kind::Image) {
            firstUses[argument] = firstUseOf(reading, argument);
        }
    }
    const bool readsAny = std::ranges::any_of(firstUses, [](const auto& use) { return use.second == Use::Kind::Read; });
    for (const auto& [buffer, first] : firstUses) {
        MemoryGuess& memory = guess.memories[buffer];
        // Results start at zero, because many kernels add to them.
        if (first == Use::Kind::Read || (first == Use::Kind::Update && !readsAny)) {
            ContentsGuesser(reading, buffer).guess(memory);
        }
    }
}

} // namespace lanescope::bare
