#include "core/engine/fitting/search.h"

#include <algorithm>
#include <cmath>

namespace lanescope::bare {
namespace {

/// Work is counted in words of log and not in time, so that a kernel gets the same launch on a busy computer.
constexpr std::size_t wordsOfBudget = 12'000'000;
constexpr std::size_t wordsPerTrial = 60'000;
constexpr std::size_t mostTrialItems = std::size_t{1} << 15;
/// Trials that came closer without curing anything, from which the search goes on.
constexpr std::size_t mostDetours = 3;

int countIn(const auto& counts, auto key) {
    const auto found = counts.find(key);
    return found == counts.end() ? 0 : found->second;
}

/// What tells one trial from another.
Guess essenceOf(Guess guess) {
    guess.largeGroup = 0;
    for (auto& [argument, memory] : guess.memories) {
        memory = {.contents = memory.contents};
    }
    return guess;
}

bool isBetter(const Trial& first, const Trial& second) {
    return std::pair(first.faults, second.reached) < std::pair(second.faults, first.reached);
}

class Search {
public:
    explicit Search(TrialRunner& trials) : m_trials(trials) {}

    Guess from(const Guess& first) {
        m_best = run(first);
        constexpr std::size_t largestUsualGroup = 256;
        const bool isDeclared = m_best.lacksHalo && first.groupSize() <= largestUsualGroup;
        m_leastGroup = isDeclared ? first.groupSize() : 0;
        while ((!m_best.isClean() && cure()) || (m_best.missing > 0 && extend())) {
        }
        if (const std::optional<Guess> smaller = shrunk(m_best.guess, m_trials.kernel()); smaller && m_best.isClean()) {
            const Trial trial = run(*smaller);
            m_best = trial.isClean() && trial.reached >= m_best.reached ? trial : m_best;
        }
        testGuards();
        return m_best.guess;
    }

private:
    /// A guard that no work-item fails is untested. Many kernels need whole groups in spite of theirs, so a partial
    /// group counts against one only if it stops the last work-item, and yet lets another surplus one overrun a buffer.
    void testGuards() {
        const std::optional<Guess> guess = overhanging(m_best.guess, m_trials.kernel());
        if (const Trial trial = guess ? run(*guess) : Trial(); trial.endsIdle) {
            m_best = m_best.isClean() && trial.overruns && !trial.overrunsWithinExtents ? trial : m_best;
            m_best.guess.overhangs = true;
        }
    }

    Trial run(const Guess& guess) {
        const auto [known, isNew] = m_tried.try_emplace(essenceOf(guess));
        if (isNew) {
            known->second = m_trials.run(guess);
            m_spent += wordsPerTrial + known->second.words;
        }
        return known->second;
    }

    [[nodiscard]] bool affords(const Guess& guess, std::size_t budget) const {
        const auto ratio = [](std::size_t after, std::size_t before) {
            return static_cast<double>(after) / static_cast<double>(before);
        };
        const double growth = ratio(guess.itemCount(), m_best.guess.itemCount()) *
                              std::sqrt(ratio(guess.extent(0), m_best.guess.extent(0)));
        const double cost = m_tried.contains(essenceOf(guess)) ? 0 : growth * static_cast<double>(m_best.words);
        return guess.itemCount() <= mostTrialItems && guess.groupSize() >= m_leastGroup &&
               static_cast<double>(m_spent) + cost < static_cast<double>(budget);
    }

    /// A length that the kernel tests its ids against is what it says it is, unless the kernel then does nothing.
    [[nodiscard]] bool isLength(const ValueGuess& value) const {
        return (value.role == Role::Extent || value.role == Role::Cells) &&
               m_best.guess.axes[value.dimension].isGuarded;
    }

    [[nodiscard]] bool keepsLengths(const Guess& guess) const {
        return std::ranges::all_of(m_best.guess.values, [&](const auto& entry) {
            return !isLength(entry.second) || guess.values.at(entry.first) == entry.second;
        });
    }

    /// Of several lengths along one dimension, all but one may be something else.
    [[nodiscard]] bool keepsALength(const Guess& guess) const {
        return std::ranges::all_of(m_best.guess.values, [&](const auto& entry) {
            const auto isAlike = [&](const auto& other) { return other.second == entry.second; };
            return !isLength(entry.second) || std::ranges::any_of(guess.values, isAlike);
        });
    }

    [[nodiscard]] bool hasOtherData(const Guess& guess) const {
        return essenceOf(guess).memories != essenceOf(m_best.guess).memories;
    }

    /// Whether the faulty statements had the same chance to go wrong.
    [[nodiscard]] bool putsToTheTest(const Trial& trial) const {
        const auto asOften = [&](LoopId loop) {
            return m_best.spins || countIn(trial.rounds, loop) >= countIn(m_best.rounds, loop);
        };
        const bool needsCrowds = m_best.lacksBarrier && !m_best.mayLackItems;
        const auto asCrowded = [&](StatementId statement) {
            return !needsCrowds || trial.crowded.contains(statement) || !m_best.crowded.contains(statement);
        };
        if (trial.failed || (m_best.lacksReturn && hasOtherData(trial.guess))) {
            return false;
        }
        return std::ranges::all_of(m_best.faulty, [&](StatementId statement) {
            return countIn(trial.runners, statement) >= countIn(m_best.runners, statement) && asCrowded(statement) &&
                   std::ranges::all_of(m_trials.program().statements[statement].loops, asOften);
        });
    }

    /// The neighbours that put the faults to the test, best first. It stops at a clean one.
    std::vector<Trial> tryAround(const Guess& centre) {
        std::vector<Trial> trials;
        for (const Guess& guess : neighboursOf(centre, m_trials.kernel(), m_best.trouble)) {
            const bool isTooLarge = m_best.mayLackItems ? guess.side > 4 * m_best.guess.extent(0)
                                                        : guess.itemCount() > m_best.guess.itemCount();
            if (isTooLarge || !affords(guess, wordsOfBudget) || !keepsLengths(guess)) {
                continue;
            }
            if (Trial trial = run(guess); putsToTheTest(trial)) {
                if (trials.emplace_back(std::move(trial)).isClean() && trials.back().reached >= m_best.reached) {
                    break;
                }
            }
        }
        std::ranges::stable_sort(trials, isBetter);
        return trials;
    }

    bool takeIfCure(const std::vector<Trial>& trials) {
        const auto cure = std::ranges::find_if(trials, [&](const Trial& trial) {
            const bool addsNone = m_best.spins ? !trial.spins : std::ranges::includes(m_best.faulty, trial.faulty);
            return m_best.failed || (trial.faults < m_best.faults && addsNone);
        });
        m_best = cure != trials.end() ? *cure : m_best;
        return cure != trials.end();
    }

    bool cure() {
        std::vector<Trial> near = tryAround(m_best.guess);
        if (takeIfCure(near)) {
            return true;
        }
        std::erase_if(near, [&](const Trial& trial) {
            return trial.faulty == m_best.faulty && trial.severity > 0.75 * m_best.severity;
        });
        std::ranges::stable_sort(near, {}, [](const Trial& trial) { return std::pair(trial.faults, trial.severity); });
        near.resize(std::min(near.size(), mostDetours));
        return std::ranges::any_of(near, [&](const Trial& detour) { return takeIfCure(tryAround(detour.guess)); }) ||
               (isDownToData() && takeIfCure(triedWithOtherData())) || takeIfOnlyRacesRemain();
    }

    /// Code for whole warps races in any group. In one of the wrong size it also strays, which is our doing.
    bool takeIfOnlyRacesRemain() {
        constexpr std::size_t warp = 32;
        if (!m_best.mayLackItems || m_best.guess.groupSize() == m_leastGroup) {
            return false;
        }
        for (const auto& [guess, trial] : m_tried) {
            if (!trial.failed && !trial.mayLackItems && !trial.overruns && trial.reached >= m_best.reached &&
                guess.values == m_best.guess.values && guess.groupSize() != m_best.guess.groupSize() &&
                guess.groupSize() % warp == 0) {
                m_best = trial;
                return true;
            }
        }
        return false;
    }

    /// The faults lie at addresses that our own data chose, and real data may have a structure that rules them out.
    /// Bins are hit twice by any data.
    [[nodiscard]] bool isDownToData() const {
        const auto& memories = m_best.guess.memories;
        const auto isChosenByData = [&](std::optional<std::uint32_t> argument) {
            return argument && memories.at(*argument).isIndexedByData;
        };
        return !m_best.trouble.memories.empty() && std::ranges::all_of(m_best.trouble.memories, isChosenByData) &&
               std::ranges::none_of(memories, [](const auto& entry) { return entry.second.holdsBins; });
    }

    /// Best first. They may leave the faulty statements out, which the user is then told.
    [[nodiscard]] std::vector<Trial> triedWithOtherData() const {
        std::vector<Trial> trials;
        for (const auto& [guess, trial] : m_tried) {
            if (!trial.failed && guess.values == m_best.guess.values && guess.axes == m_best.guess.axes) {
                trials.push_back(trial);
            }
        }
        std::ranges::stable_sort(trials, isBetter);
        return trials;
    }

    /// Goes on to a guess that runs more. Each new fault must involve a statement that did not run before.
    bool extend() {
        std::optional<Trial> troubled;
        for (const Guess& guess : neighboursOf(m_best.guess, m_trials.kernel(), {})) {
            if (!affords(guess, wordsOfBudget / 2) || (m_best.writes && !keepsALength(guess))) {
                continue;
            }
            const Trial trial = run(guess);
            const auto isNew = [&](StatementId statement) { return countIn(m_best.runners, statement) == 0; };
            const bool spoilsNothing = std::ranges::all_of(trial.parties, [&](const std::set<StatementId>& party) {
                return std::ranges::includes(m_best.faulty, party) || std::ranges::any_of(party, isNew);
            });
            // Data that shows a missing return is kept, whatever other data would run.
            const bool showsFault = trial.lacksReturn && !m_best.lacksReturn && hasOtherData(guess);
            if (trial.reached <= std::max(m_best.reached, m_mostReached) || !(spoilsNothing || showsFault) ||
                !putsToTheTest(trial)) {
                continue;
            }
            if (trial.faults <= m_best.faults || showsFault) {
                troubled = trial;
                break;
            }
            // The source has told more of the groups than a statement that runs only in faulty ones does.
            if (guess.groupSize() == m_best.guess.groupSize() && (!troubled || isBetter(trial, *troubled))) {
                troubled = trial;
            }
        }
        if (troubled) {
            m_best = *troubled;
            m_mostReached = m_best.reached;
        }
        return troubled.has_value();
    }

    TrialRunner& m_trials;
    Trial m_best;
    std::map<Guess, Trial> m_tried;
    std::size_t m_spent = 0;
    /// Keeps a cure and an extension from undoing each other for ever.
    std::size_t m_mostReached = 0;
    /// A tile with no room for its halo is not mended by a smaller group.
    std::size_t m_leastGroup = 0;
};

} // namespace

Guess searchFrom(const Guess& first, TrialRunner& trials) {
    return Search(trials).from(first);
}

} // namespace lanescope::bare
