// What to try next when a guess causes a fault, or leaves statements out.

#include "core/experiment/bare/suspects.h"

#include <algorithm>
#include <utility>

namespace lanescope::bare {
namespace {

using Kind = Unknown::Kind;
using GroupShape = std::pair<std::size_t, std::size_t>;

/// Fewer work-items would hide races.
constexpr std::size_t smallestGroup = 4;
constexpr std::size_t largestTrialGroup = 1024;

bool isRow(const Guess& guess) {
    return guess.isFlat || guess.axes.size() == 1 || guess.axes[1].group == 1;
}

std::size_t trimFor(const Guess& guess) {
    return (guess.tile(0) / 4) | 1U;
}

std::vector<GroupShape> otherGroups(const Guess& guess) {
    const std::size_t across = guess.axes[0].group;
    const std::size_t down = guess.axes.size() > 1 ? guess.axes[1].group : 1;
    std::vector<GroupShape> shapes;
    std::vector<std::size_t> sides = guess.groupHints;
    if (isRow(guess)) {
        sides.insert(sides.begin(), across / 2);
        sides.insert(sides.end(), {64, 16, 32, 128, 256, 8, 4, 512});
    } else {
        shapes = {{across, down / 4}, {across, down / 2}, {across, down / 8},
                  {across / 4, down}, {across / 2, down}, {across / 8, down}};
        std::erase_if(shapes, [](const GroupShape& shape) { return shape.first < 2 || shape.second < 2; });
        sides.insert(sides.end(), {8, 16, 4, 2, 32});
    }
    for (const std::size_t side : sides) {
        shapes.emplace_back(side, isRow(guess) ? 1 : side);
    }
    return shapes;
}

class Neighbourhood {
public:
    Neighbourhood(const Guess& guess, const KernelSignature& kernel, const Trouble& trouble)
        : m_guess(guess), m_reading(kernel), m_trouble(trouble), m_suspects(suspectsOf(m_reading, trouble)) {}

    std::vector<Guess> all() && {
        if (m_guess.trim == 0 && std::ranges::any_of(m_guess.axes, &Axis::isGuarded)) {
            add([](Guess& guess) {
                guess.trim = trimFor(guess);
                guess.largeGroup = guess.axes.size() > 1 ? 0 : guess.largeGroup;
            });
        }
        varyGroups();
        varyArguments();
        varyExtents();
        return std::move(m_found);
    }

private:
    template <class Change>
    void add(Change change) {
        Guess changed = m_guess;
        change(changed);
        guessLengths(m_reading, changed);
        m_found.push_back(std::move(changed));
    }

    /// The work may run out, so each argument has its likeliest change before any has its second.
    void varyArguments() {
        std::vector<Guess> found = std::exchange(m_found, {});
        std::multimap<std::size_t, Guess> byRank;
        for (const std::uint32_t argument : m_suspects.arguments) {
            if (const auto value = m_guess.values.find(argument); value != m_guess.values.end()) {
                varyValue(argument, value->second);
            } else if (m_guess.memories.contains(argument)) {
                varyContents(argument, m_guess.memories.at(argument));
            }
            for (std::size_t rank = 0; rank < m_found.size(); ++rank) {
                byRank.emplace(rank, std::move(m_found[rank]));
            }
            m_found.clear();
        }
        m_found = std::move(found);
        for (auto& [rank, guess] : byRank) {
            m_found.push_back(std::move(guess));
        }
    }

    void varyGroups() {
        if (m_guess.keepsGroup || !m_suspects.groups || m_guess.groupSize() == 1) {
            return;
        }
        for (const GroupShape& shape : otherGroups(m_guess)) {
            if (const std::size_t size = shape.first * shape.second;
                size >= smallestGroup && size <= largestTrialGroup && m_guess.axes[0].sweep % size == 0) {
                add([&](Guess& guess) {
                    guess.axes[0].group = shape.first;
                    guess.axes[isRow(m_guess) ? 0 : 1].group = isRow(m_guess) ? shape.first : shape.second;
                    guess.largeGroup = 0;
                    guess.trim = 0;
                });
            }
        }
    }

    void varyValue(std::uint32_t argument, const ValueGuess& value) {
        if (value.isChosen) {
            return;
        }
        const auto offer = [&](Role role, double number) {
            add([&](Guess& guess) {
                ValueGuess& changed = guess.values[argument];
                changed.role = role;
                changed.dimension = 0;
                changed.number = number;
            });
        };
        // Rows that run into each other are too short.
        if (m_reading.isPitch(argument) && value.role == Role::Extent && !m_trouble.memories.empty()) {
            for (const double multiple : {2, 4, 16}) {
                add([&](Guess& guess) { guess.values[argument].number *= multiple; });
            }
        }
        const bool isWhole = isWholeNumber(m_reading.kernel.parameters[argument]);
        for (const double number :
             isWhole ? std::vector<double>{1, 2, 0, 4, 3, 8} : std::vector{0.5, 0.0, 5.0, 100.0}) {
            // At a distance of half the extent, the cells that are read are none of those that are written.
            const bool overlaps = number > 0 && (number <= 2 || 4 * number <= static_cast<double>(m_guess.extent(0)));
            if (overlaps || !value.isDistance) {
                offer(Role::Fixed, number);
            }
        }
        if (isWhole && value.role != Role::Channels) {
            offer(Role::Extent, 1);
        }
        if (isWhole && value.role != Role::Channels && !value.isDistance) {
            offer(Role::Extent, 2);
            offer(Role::GroupSize, 1);
            offer(Role::GroupSize, 2);
            offer(Role::Groups, 1);
        }
    }

    void varyContents(std::uint32_t argument, const MemoryGuess& memory) {
        using enum Contents;
        for (const Contents contents : {Numbers, Distinct, Offsets, Flags, Zeros, Counts}) {
            if (!memory.holdsBins || (contents != Distinct && contents != Offsets)) {
                add([&](Guess& guess) { guess.memories[argument].contents = contents; });
            }
        }
    }

    [[nodiscard]] bool stepsByLaunch() const {
        return std::ranges::any_of(m_reading.uses, [&](const Use& use) {
            return use.kind == Use::Kind::Order && !m_reading.sourcesOf(use.value, Kind::Counter).empty() &&
                   (m_reading.sourcesOf(use.value, Kind::GlobalSize).contains(0) ||
                    m_reading.sourcesOf(use.value, Kind::GroupCount).contains(0));
        });
    }

    void varyExtents() {
        for (const std::size_t growth : {2, 4, 16}) {
            add([&](Guess& guess) {
                guess.trim = 0;
                guess.side = growth * guess.extent(0);
            });
        }
        // Work-items that loop over their share need a larger one.
        if (m_guess.axes.size() == 1 && m_guess.axes[0].isGuarded && stepsByLaunch()) {
            add([](Guess& guess) {
                (guess.axes[0].perGroup != 0 ? guess.axes[0].perGroup : guess.axes[0].perItem) *= 2;
            });
        }
    }

    const Guess& m_guess;
    Reading m_reading;
    const Trouble& m_trouble;
    Suspects m_suspects;
    std::vector<Guess> m_found;
};

} // namespace

std::vector<Guess> neighboursOf(const Guess& guess, const KernelSignature& kernel, const Trouble& trouble) {
    return Neighbourhood(guess, kernel, trouble).all();
}

std::optional<Guess> overhanging(const Guess& guess, const KernelSignature& kernel) {
    if (!std::ranges::all_of(guess.axes, &Axis::isGuarded)) {
        return std::nullopt;
    }
    Guess trimmed = guess;
    // One work-item may slip through a faulty guard, and it takes a second to show that there is a guard at all.
    for (Axis& axis : trimmed.axes) {
        axis.group = axis.group == 2 && guess.largeGroup != 0 ? smallestGroup : axis.group;
    }
    trimmed.trim = guess.isFlat ? 1 : std::max<std::size_t>(trimFor(guess), 2);
    guessLengths(Reading(kernel), trimmed);
    return trimmed;
}

std::optional<Guess> shrunk(const Guess& guess, const KernelSignature& kernel) {
    const Reading reading(kernel);
    const bool hasBins = std::ranges::any_of(reading.uses, [&](const Use& use) {
        return use.isLocal && !reading.sourcesOf(use.value, Kind::Loaded).empty();
    });
    const bool usesWarps = kernel.requiredSubGroupWidth != 0 && !kernel.entry.empty();
    const std::size_t small = usesWarps ? 64 : isRow(guess) ? 8 : 4;
    if (guess.keepsGroup || hasBins || !reading.mentions(Kind::GroupSize, 0) || guess.axes[0].group <= small ||
        std::ranges::any_of(guess.axes, [](const Axis& axis) { return axis.perGroup > 1; })) {
        return std::nullopt;
    }
    Guess smaller = guess;
    smaller.largeGroup = guess.axes[0].group;
    smaller.trim = std::min<std::size_t>(guess.trim, 1);
    for (Axis& axis : smaller.axes) {
        axis.group = std::min(axis.group, small);
    }
    guessLengths(reading, smaller);
    return smaller;
}

} // namespace lanescope::bare
