#include "core/engine/cause/shrinking.h"

#include "core/engine/cause/resizing.h"
#include "core/engine/runner.h"
#include "core/experiment/definition.h"
#include "core/recording/faulty.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace lanescope {
namespace {

constexpr std::size_t longestList = std::size_t{1} << 16;
constexpr std::size_t longestSide = 256;

/// For each size that could be run, whether it failed.
using Outcomes = std::map<std::size_t, bool>;

bool hasFileReference(const RunRequest& request) {
    const spec::Definition* definition = request.experiment.definition.get();
    return definition != nullptr && definition->reference && definition->reference->kind.text == "file";
}

bool isFileExpected(const std::pair<const std::string, Expectation>& expected) {
    return !expected.second.isKernel();
}

/// The first broken rule. The others only explain a wrong result.
std::optional<FindingKind> faultOf(const Recording& recording) {
    const auto fault = std::ranges::find_if_not(recording.findings, explainsWrongResult, &Finding::kind);
    return fault != recording.findings.end() ? std::optional(fault->kind) : std::nullopt;
}

std::optional<std::size_t> firstFailing(const Outcomes& outcomes) {
    const auto first = std::ranges::find(outcomes, true, &Outcomes::value_type::second);
    return first != outcomes.end() ? std::optional(first->first) : std::nullopt;
}

/// Whether all sizes that failed are of a kind, as nearly all of that kind did, while larger ones of another passed.
bool failsOnly(const Outcomes& outcomes, const std::function<bool(std::size_t)>& isOfKind) {
    const std::size_t first = firstFailing(outcomes).value_or(SIZE_MAX);
    std::size_t failed = 0;
    std::size_t spared = 0;
    std::size_t others = 0;
    for (const auto& [size, fails] : outcomes) {
        if (fails && !isOfKind(size)) {
            return false;
        }
        (fails ? failed : isOfKind(size) ? spared : others) += size >= first ? 1 : 0;
    }
    return failed >= 2 && others >= 2 && 4 * spared <= failed;
}

std::string describeKinds(const Outcomes& outcomes, std::string_view sizes, std::size_t groupSize) {
    const std::vector<std::pair<std::string, std::function<bool(std::size_t)>>> kinds{
        {"are odd", [](std::size_t size) { return size % 2 != 0; }},
        {fmt::format("are no multiple of the group size, {},", groupSize),
         [=](std::size_t size) { return size % groupSize != 0; }},
        {"are no power of two", [](std::size_t size) { return !std::has_single_bit(size); }},
        {"are no multiple of 4", [](std::size_t size) { return size % 4 != 0; }},
        {fmt::format("are no multiple of {}", 2 * groupSize),
         [=](std::size_t size) { return size % (2 * groupSize) != 0; }},
        {"fill their last work-group", [=](std::size_t size) { return size % groupSize == 0; }}};
    const auto kind = std::ranges::find_if(kinds, [&](const auto& each) { return failsOnly(outcomes, each.second); });
    return kind != kinds.end() ? fmt::format(" Of the {} tried, only those that {} fail.", sizes, kind->first) : "";
}

class Shrinker {
public:
    Shrinker(Engine& engine, RunRequest request, const Recording& recording, const Supervision& supervision)
        : m_engine(engine), m_request(std::move(request)), m_recording(recording), m_supervision(supervision),
          m_resizer(m_request, recording) {
        m_request.forPicture = m_request.seeksCause = m_request.needsShapes = false;
        std::erase_if(m_request.settings.expected, isFileExpected);
        const NdRange& range = recording.plan.passes.front().range;
        m_groupSize = m_resizer.isOfMatrices() ? range.local[0] : range.groupSize();
    }

    Shrinking shrink() {
        Shrinking found;
        const Outcomes groups = m_resizer.isOfMatrices() ? Outcomes() : tryGroupSizes();
        if (const auto smallest = firstFailing(groups)) {
            found.groupSize = *smallest < m_groupSize ? smallest : std::nullopt;
            m_groupSize = *smallest;
            m_request.settings.parameters["group_size"] = std::to_string(m_groupSize);
        }
        const Outcomes sizes = trySizes();
        const std::size_t size = firstFailing(sizes).value();
        const bool sparesSquares = size < m_resizer.fullSize() && passesAsSquare(size);
        found.length = m_resizer.inputLengthAt(size);
        if (size == m_resizer.fullSize() && !found.groupSize) {
            found.text = "No smaller input that was tried fails in this way.";
        } else {
            found.settings = m_resizer.resized(m_request.settings, size);
            found.text = fmt::format("It still fails with {}{}.", m_resizer.describe(size),
                                     groups.empty() ? "" : fmt::format(" in groups of {}", m_groupSize));
        }
        const std::string_view measure = m_resizer.isOfMatrices() ? "extent" : "length";
        found.text +=
            describeKinds(groups, "group sizes", 1) + describeKinds(sizes, fmt::format("{}s", measure), m_groupSize);
        if (sparesSquares) {
            found.text += " The square ones that were tried pass.";
        } else if (size == m_groupSize + 1 && sizes.contains(m_groupSize)) {
            found.text += fmt::format(" Every {} that one work-group holds passes.", measure);
        }
        return found;
    }

private:
    /// Whether they pass, small and over several groups. If small ones fail, they are the smaller case.
    bool passesAsSquare(std::size_t size) {
        const Resizer oblong = m_resizer;
        if (!m_resizer.makeSquare()) {
            return false;
        }
        const std::optional<bool> small = fails(m_request.settings, size);
        if (small == true) {
            return false;
        }
        const bool passes = small == false && fails(m_request.settings, size + 2 * m_groupSize) == false;
        m_resizer = oblong;
        return passes;
    }

    /// Gives nothing for settings that are refused, or that fail in another way.
    std::optional<bool> fails(const Settings& settings, std::size_t size) {
        RunRequest request = m_request;
        request.settings = m_resizer.resized(settings, size);
        try {
            const auto run = m_engine.run(request, m_supervision);
            // The experiment's file is for the whole input, so it calls any other result wrong.
            const bool hasFailed = hasFileReference(request) ? faultOf(*run).has_value() : isFaulty(*run);
            const bool isResized = !m_resizer.isOfMatrices() || run->plan.buffers[inputBufferOf(*run).value()].length ==
                                                                    m_resizer.inputLengthAt(size);
            return isResized && (!hasFailed || faultOf(*run) == faultOf(m_recording)) ? std::optional(hasFailed)
                                                                                      : std::nullopt;
        } catch (const InputError&) {
            return std::nullopt;
        } catch (const DeviceError&) {
            return std::nullopt;
        }
    }

    /// Empty unless the group size is a parameter of the experiment. A bare kernel may be written for one.
    Outcomes tryGroupSizes() {
        if (!m_request.experiment.definition || !m_recording.plan.words.contains("group_size") ||
            m_recording.plan.words.at("group_size") != std::to_string(m_groupSize)) {
            return {};
        }
        Outcomes outcomes{{m_groupSize, true}};
        for (const std::size_t size : {2, 3, 4, 5, 6, 8, 12, 16, 32, 64, 128}) {
            // Only where a power of two passes is there a kind to tell of.
            const auto first = firstFailing(outcomes).value();
            if (size > 2 * first + 2 || (size > first && std::has_single_bit(first)) || size == m_groupSize) {
                continue;
            }
            Settings settings = m_request.settings;
            settings.parameters["group_size"] = std::to_string(size);
            const std::size_t length = m_resizer.fullSize();
            if (const auto outcome = fails(settings, std::min(length, 4 * size + length % size))) {
                outcomes[size] = *outcome;
            }
        }
        return outcomes;
    }

    Outcomes trySizes() {
        const std::size_t longestTrial = m_resizer.isOfMatrices() ? longestSide : longestList;
        std::set<std::size_t> lengths{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12};
        for (const std::size_t groups : {1, 2, 3, 4}) {
            lengths.insert(
                {std::max<std::size_t>(groups * m_groupSize, 2) - 1, groups * m_groupSize, groups * m_groupSize + 1});
        }
        for (std::size_t power = 16; power < longestTrial; power *= 2) {
            lengths.insert({power, power + 1, power + power / 2});
        }
        Outcomes outcomes{{m_resizer.fullSize(), true}};
        const auto tryLength = [&](std::size_t length) {
            if (const auto outcome = fails(m_request.settings, length)) {
                outcomes[length] = *outcome;
            }
        };
        for (const std::size_t length : lengths) {
            if (length < std::min(m_resizer.fullSize(), 4 * longestTrial) &&
                length <= 4 * std::max({firstFailing(outcomes).value(), m_groupSize, std::size_t{4}})) {
                tryLength(length);
            }
        }
        // Between the first that fails and the one before, the boundary is found by halving.
        for (std::size_t passing = 0, failing = firstFailing(outcomes).value(); failing <= longestTrial;) {
            const auto at = outcomes.find(failing);
            passing = std::max(passing, at == outcomes.begin() ? failing - 1 : std::prev(at)->first);
            if (passing + 1 >= failing) {
                break;
            }
            const std::size_t middle = (passing + failing) / 2;
            tryLength(middle);
            (outcomes.contains(middle) && outcomes.at(middle) ? failing : passing) = middle;
        }
        return outcomes;
    }

    Engine& m_engine;
    RunRequest m_request;
    const Recording& m_recording;
    const Supervision& m_supervision;
    Resizer m_resizer;
    /// Its width, for matrices.
    std::size_t m_groupSize = 1;
};

} // namespace

bool canShrink(const RunRequest& request, const Recording& recording) {
    const std::optional<BufferIndex> input = inputBufferOf(recording);
    // Each run of a loop that never ends takes long.
    if (!isFaulty(recording) || !input || !request.experiment.defaultInput || recording.plan.passes.empty() ||
        hasFinding(recording, {FindingKind::RunawayLoop})) {
        return false;
    }
    // A file says nothing of another input's result, but a broken rule shows without it.
    const bool isHeldToFile =
        hasFileReference(request) || std::ranges::any_of(request.settings.expected, isFileExpected);
    const Resizer resizer(request, recording);
    return (!isHeldToFile || faultOf(recording)) && resizer.fullSize() > 1 &&
           (resizer.isOfMatrices() || !recording.plan.buffers[*input].shape.isGrid());
}

Shrinking shrinkFailure(Engine& engine, const RunRequest& request, const Recording& recording,
                        const Supervision& supervision) {
    return Shrinker(engine, request, recording, supervision).shrink();
}

} // namespace lanescope
