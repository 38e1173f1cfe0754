#include "core/experiment/reference/arrival/inquiry.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace lanescope::spec {
namespace {

/// Up to this length, a rerun takes next to no time.
constexpr std::size_t shortInput = std::size_t{1} << 16;

std::size_t mostRerunsFor(std::size_t length) {
    return std::clamp<std::size_t>((std::size_t{1} << 29) / std::max<std::size_t>(length, 1), 16, 256);
}

/// A rerun that proves the kernels wrong.
struct Evidence {
    Discrepancy discrepancy;
    /// Empty if it ran on stand-ins.
    Sample kept;
};

class Inquirer {
public:
    explicit Inquirer(const Inquiry& inquiry) : m_inquiry(inquiry), m_allowed(mostRerunsFor(inquiry.input.size())) {}

    [[nodiscard]] std::size_t reruns() const { return m_reruns; }

    /// Throws CannotTell.
    std::optional<Evidence> search() {
        for (const Sample& sample : m_inquiry.samples) {
            if (auto evidence = trySample(sample)) {
                return narrowed(std::move(*evidence));
            }
        }
        // An input that is too long to clear may still be shown lost.
        const std::size_t needed = m_inquiry.rounds * m_inquiry.parts;
        const bool canClear = m_reruns + needed <= m_allowed;
        const std::size_t tried = canClear ? needed : m_reruns + m_inquiry.parts <= m_allowed ? m_inquiry.parts : 2;
        for (std::size_t number = 0; number < tried; ++number) {
            const Share share{number / m_inquiry.parts, number % m_inquiry.parts, m_inquiry.parts, 0,
                              m_inquiry.input.size()};
            if (auto evidence = follow(share, tryShare(share))) {
                return evidence;
            }
        }
        if (!canClear) {
            throw CannotTell(fmt::format("it would take {} more runs to rule that out at this length. Try a shorter "
                                         "input or a wider type",
                                         needed));
        }
        return std::nullopt;
    }

private:
    void countRerun() {
        // Following a discrepancy down to one input takes a rerun or two for each halving.
        const auto halvings = static_cast<std::size_t>(std::bit_width(m_inquiry.input.size()));
        if (++m_reruns > m_allowed + 2 * halvings) {
            throw CannotTell("the kernels round even on the simplest inputs. Try a shorter input or a wider type");
        }
    }

    std::optional<Evidence> trySample(const Sample& sample) {
        countRerun();
        const auto discrepancy = m_inquiry.runWithOnly(sample);
        return discrepancy ? std::optional(Evidence{*discrepancy, sample}) : std::nullopt;
    }

    std::optional<Discrepancy> tryShare(const Share& share) {
        countRerun();
        return m_inquiry.runWithStandIns(share);
    }

    /// One input makes the better example, where it is cheap to find.
    Evidence narrowed(Evidence evidence) {
        while (evidence.kept.size() > 1 && m_inquiry.input.size() <= 16 * shortInput) {
            const auto middle = evidence.kept.begin() + std::ssize(evidence.kept) / 2;
            auto half = trySample({evidence.kept.begin(), middle});
            if (!half) {
                half = trySample({middle, evidence.kept.end()});
            }
            if (!half) {
                break;
            }
            evidence = std::move(*half);
        }
        return evidence;
    }

    /// No more than two.
    [[nodiscard]] Sample firstTakingPart(const Share& share) const {
        Sample found;
        for (std::size_t position = share.first; position < share.end && found.size() < 2; ++position) {
            if (share.holds(position) && m_inquiry.input[position].toDouble() != m_inquiry.identity) {
                found.push_back(position);
            }
        }
        return found;
    }

    /// Stand-ins are our own guess at what the kernels accept. So a discrepancy is followed down to one input, which
    /// is then tried with the value that the user gave it.
    std::optional<Evidence> follow(const Share& share, const std::optional<Discrepancy>& discrepancy) {
        using enum Discrepancy::Force;
        if (!discrepancy) {
            return std::nullopt;
        }
        if (discrepancy->force == Proof) {
            return Evidence{*discrepancy, {}};
        }
        std::optional<Evidence> evidence;
        if (const Sample sample = firstTakingPart(share); sample.size() < 2) {
            evidence = trySample(sample);
        } else {
            Share lower = share;
            Share upper = share;
            lower.end = upper.first = share.first + (share.end - share.first) / 2;
            const auto inLower = tryShare(lower);
            evidence = follow(lower, inLower);
            if (!evidence) {
                evidence = follow(upper, !inLower && discrepancy->force == Suspect ? discrepancy : tryShare(upper));
            }
        }
        if (!evidence && discrepancy->force == Suspect) {
            throw CannotTell(fmt::format("on other values, for which nothing need round, the kernels give {} instead "
                                         "of {}. They may not be meant for such values, since no input is lost alone",
                                         discrepancy->got.toString(), discrepancy->wanted.toString()));
        }
        return evidence;
    }

    const Inquiry& m_inquiry;
    std::size_t m_allowed;
    std::size_t m_reruns = 0;
};

std::string headlineOf(const Evidence& evidence, const Inquiry& inquiry) {
    const double got = evidence.discrepancy.got.toDouble();
    const double wanted = evidence.discrepancy.wanted.toDouble();
    if (evidence.kept.size() != 1) {
        return fmt::format("{} in a rerun, expected {}", evidence.discrepancy.got.toString(),
                           evidence.discrepancy.wanted.toString());
    }
    const double twice = inquiry.identity == 0 ? wanted + wanted : wanted * wanted;
    const bool isTwice = Scalar::fromDouble(evidence.discrepancy.got.type, twice) == evidence.discrepancy.got;
    return fmt::format("{}[{}] {}", inquiry.buffer, evidence.kept.front(),
                       got == inquiry.identity ? "is lost"
                       : isTwice               ? "counts twice"
                                               : "alone gives a wrong result");
}

std::string conditionsOf(const Evidence& evidence, const Inquiry& inquiry) {
    if (evidence.kept.empty()) {
        return "On values for which nothing need round";
    }
    const std::size_t first = evidence.kept.front();
    const std::string spared = evidence.kept.size() == 1
                                   ? fmt::format("{}[{}] = {}", inquiry.buffer, first, inquiry.input[first].toString())
                                   : fmt::format("{} values of {}", evidence.kept.size(), inquiry.buffer);
    return fmt::format("With only {}, and {} in place of the others", spared, inquiry.identity);
}

void condemn(Verdict& verdict, const Evidence& evidence, const Inquiry& inquiry) {
    const Discrepancy& discrepancy = evidence.discrepancy;
    const auto where = verdict.expected.size() == 1 ? "" : fmt::format(" at index {}", discrepancy.position);
    verdict.verified = false;
    verdict.firstWrong = discrepancy.position;
    verdict.headline = headlineOf(evidence, inquiry);
    verdict.remarks.push_back(
        fmt::format("Rounding could hide a lost input here, so the kernels ran again. {}, the result{} is {} instead "
                    "of {}.",
                    conditionsOf(evidence, inquiry), where, discrepancy.got.toString(), discrepancy.wanted.toString()));
}

} // namespace

void confirmArrival(Verdict& verdict, const Inquiry& inquiry) {
    try {
        Inquirer inquirer(inquiry);
        if (const auto evidence = inquirer.search()) {
            condemn(verdict, *evidence, inquiry);
            return;
        }
        const std::size_t count = inquirer.reruns();
        verdict.remarks.push_back(fmt::format("Rounding could hide a lost input here, so the kernels ran {}, on values "
                                              "that would show it. None was lost or counted twice.",
                                              count == 1 ? "once more" : fmt::format("{} more times", count)));
    } catch (const CannotTell& obstacle) {
        leaveUndecided(verdict, obstacle.what());
    }
}

void leaveUndecided(Verdict& verdict, const std::string& why) {
    verdict.verified = false;
    verdict.undecided = true;
    verdict.headline.insert(verdict.headline.rfind("verified"), "not ");
    verdict.remarks.push_back(fmt::format("Rounding could hide a lost input here, and {}.", why));
}

Array requireAnswer(std::optional<Array> result) {
    if (!result) {
        throw CannotTell("the kernels do not run on other values that would show it");
    }
    return std::move(*result);
}

Array requireLength(std::optional<Array> result, std::size_t length) {
    return requireAnswer(result && result->size() == length ? std::move(result) : std::nullopt);
}

std::set<BufferIndex> buffersTakenBy(const Plan& plan) {
    std::set<BufferIndex> taken;
    for (const Pass& pass : plan.passes) {
        taken.merge(buffersOf(pass));
        for (const Transfer& transfer : pass.transfers) {
            if (transfer.source) {
                taken.insert(*transfer.source);
            }
        }
    }
    return taken;
}

std::size_t roundsFor(double chanceToMiss, std::size_t inputLength) {
    const double bits = inputLength <= shortInput ? 20 : 10;
    return static_cast<std::size_t>(std::ceil(bits / -std::log2(std::min(chanceToMiss, 0.5))));
}

} // namespace lanescope::spec
