#include "core/engine/cause/shrinking.h"

#include "core/data/data_file.h"
#include "core/engine/runner.h"
#include "core/experiment/definition.h"
#include "core/recording/faulty.h"
#include "core/recording/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace lanescope {
namespace {

constexpr std::size_t longestTrial = std::size_t{1} << 16;

/// For each size that could be run, whether it failed.
using Outcomes = std::map<std::size_t, bool>;

const Buffer* inputBufferOf(const Recording& recording) {
    const auto input = std::ranges::find_if(recording.plan.buffers, &Buffer::isInput);
    return input != recording.plan.buffers.end() ? &*input : nullptr;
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
          m_input(*inputBufferOf(recording)), m_groupSize(recording.plan.passes.front().range.groupSize()) {
        m_request.forPicture = m_request.seeksCause = m_request.needsShapes = false;
    }

    Shrinking shrink() {
        Shrinking found;
        const Outcomes groups = tryGroupSizes();
        if (const auto smallest = firstFailing(groups)) {
            found.groupSize = *smallest < m_groupSize ? smallest : std::nullopt;
            m_groupSize = *smallest;
            m_request.settings.parameters["group_size"] = std::to_string(m_groupSize);
        }
        const Outcomes lengths = tryLengths();
        found.length = firstFailing(lengths).value_or(m_input.length);
        if (found.length == m_input.length && !found.groupSize) {
            found.text = "No smaller input that was tried fails in this way.";
        } else {
            found.settings = withLength(m_request.settings, found.length);
            found.text = fmt::format("It still fails with {}{}.", countOf(found.length, "value"),
                                     groups.empty() ? "" : fmt::format(" in groups of {}", m_groupSize));
        }
        const bool takesTwoGroups = found.length == m_groupSize + 1 && lengths.contains(m_groupSize);
        found.text += describeKinds(groups, "group sizes", 1) + describeKinds(lengths, "lengths", m_groupSize) +
                      (takesTwoGroups ? " Every length that one work-group holds passes." : "");
        return found;
    }

private:
    [[nodiscard]] Settings withLength(Settings settings, std::size_t length) const {
        const Input input = settings.input ? *settings.input : m_request.experiment.defaultInput.value();
        if (const auto* generated = std::get_if<GeneratedInput>(&input)) {
            settings.input = GeneratedInput{generated->pattern, length, generated->seed};
        } else if (length < m_input.length) {
            settings.input = TypedInput{toText(m_input.initial.value().slice(0, length))};
        }
        return settings;
    }

    /// Gives nothing for settings that are refused, or that fail in another way.
    std::optional<bool> fails(Settings settings) {
        RunRequest request = m_request;
        request.settings = std::move(settings);
        try {
            const auto run = m_engine.run(request, m_supervision);
            const bool isAlike = faultOf(*run) == faultOf(m_recording);
            return !isFaulty(*run) || isAlike ? std::optional(isFaulty(*run)) : std::nullopt;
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
            Settings settings =
                withLength(m_request.settings, std::min(m_input.length, 4 * size + m_input.length % size));
            settings.parameters["group_size"] = std::to_string(size);
            if (const auto outcome = fails(settings)) {
                outcomes[size] = *outcome;
            }
        }
        return outcomes;
    }

    Outcomes tryLengths() {
        std::set<std::size_t> lengths{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12};
        for (const std::size_t groups : {1, 2, 3, 4}) {
            lengths.insert(
                {std::max<std::size_t>(groups * m_groupSize, 2) - 1, groups * m_groupSize, groups * m_groupSize + 1});
        }
        for (std::size_t power = 16; power < longestTrial; power *= 2) {
            lengths.insert({power, power + 1, power + power / 2});
        }
        Outcomes outcomes{{m_input.length, true}};
        const auto tryLength = [&](std::size_t length) {
            if (const auto outcome = fails(withLength(m_request.settings, length))) {
                outcomes[length] = *outcome;
            }
        };
        for (const std::size_t length : lengths) {
            if (length < m_input.length &&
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
    const Buffer& m_input;
    std::size_t m_groupSize;
};

} // namespace

bool canShrink(const RunRequest& request, const Recording& recording) {
    const Buffer* input = inputBufferOf(recording);
    const spec::Definition* definition = request.experiment.definition.get();
    const bool isHeldToFile =
        (definition != nullptr && definition->reference && definition->reference->kind.text == "file") ||
        std::ranges::any_of(request.settings.expected, [](const auto& each) { return !each.second.isKernel(); });
    // A part of a matrix is no matrix, and each run of a loop that never ends takes long.
    return isFaulty(recording) && input != nullptr && input->length > 1 && !input->shape.isGrid() &&
           request.experiment.defaultInput && request.settings.buffers.empty() && !recording.plan.passes.empty() &&
           !isHeldToFile && !hasFinding(recording, {FindingKind::RunawayLoop});
}

Shrinking shrinkFailure(Engine& engine, const RunRequest& request, const Recording& recording,
                        const Supervision& supervision) {
    return Shrinker(engine, request, recording, supervision).shrink();
}

} // namespace lanescope
