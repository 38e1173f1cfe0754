#include "core/engine/cause/explaining.h"

#include "core/analysis/cause/differences.h"
#include "core/analysis/cause/mishaps.h"
#include "core/analysis/cause/patterns.h"
#include "core/analysis/cause/untouched.h"
#include "core/engine/cause/writers.h"
#include "core/engine/read_back.h"
#include "core/engine/shaping.h"
#include "core/experiment/bare/guess.h"
#include "core/recording/completeness.h"
#include "core/recording/faulty.h"

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::size_t wordsToFollow = std::size_t{1} << 23;

/// Traces the group that wrote a cell, and those of a few earlier passes that fed it.
Trail followCell(Runner& runner, const Recording& recording, BufferCell cell, bool watchesArithmetic) {
    constexpr int mostHops = 4;
    constexpr std::size_t fewItems = 4096;
    auto followed = std::make_shared<Recording>(recording);
    followed->plan.source.watchesArithmetic = watchesArithmetic;
    const auto program = runner.programFor(followed->plan.source);
    followed->program = {program, &program->map};
    for (PassRecord& pass : followed->passes) {
        pass.trace = std::make_shared<const Trace>();
    }
    std::optional<BufferCell> next = cell;
    for (int hop = 0; hop < mostHops && next; ++hop) {
        const auto writer = findWriter(runner, recording, *next);
        if (!writer || !followed->passes[writer->pass].trace->groups.empty()) {
            break;
        }
        const NdRange& range = recording.plan.passes[writer->pass].range;
        const bool takesAll =
            range.itemCount() <= fewItems && (hop > 0 || recording.passes[writer->pass].groupsCommunicate);
        const GroupRange groups = takesAll ? GroupRange{0, range.groupCount()} : GroupRange{writer->group.value, 1};
        followed->passes[writer->pass].trace = runner.retrace(*followed, writer->pass, groups, wordsToFollow);
        next = Trail(followed, cell).looseEnd();
    }
    return {followed, cell};
}

void addClue(Recording& recording, std::optional<Clue> clue) {
    if (clue) {
        recording.clues.push_back(std::move(*clue));
    }
}

/// The right values to hold a wrong one against: some of its own group, or else those of another.
std::vector<Trail> rightTrailsFor(Runner& runner, const Recording& recording, const WrongValues& compared,
                                  const Trail& wrong) {
    std::vector<Trail> trails = rightTrailsBeside(wrong, compared);
    if (const auto right = trails.empty() ? compared.nearestRightCell() : std::nullopt) {
        trails = rightTrailsBeside(followCell(runner, recording, *right, true), compared);
    }
    return trails;
}

void explainWrongValue(Runner& runner, const WrongValues& compared, const std::optional<Recording>& reference,
                       Recording& recording) {
    const Trail trail = followCell(runner, recording, compared.firstWrongCell(), true);
    if (!trail.write()) {
        return;
    }
    const std::vector<Trail> right = rightTrailsFor(runner, recording, compared, trail);
    if (auto finding = blameArithmetic(trail, right, compared)) {
        recording.findings.push_back(std::move(*finding));
    } else {
        // One work-item that makes a whole reference takes too many steps to follow.
        if (reference && reference->plan.passes.front().range.itemCount() * 4096 >= reference->result.size()) {
            const BufferCell cell{reference->plan.result.value().buffer, compared.firstWrongCell().index,
                                  reference->passes.endKey()};
            addClue(recording, compareInputs(trail, followCell(runner, *reference, cell, false)));
        }
        addClue(recording, findDiscardedValue(trail));
        addClue(recording, findStrandedValue(trail));
        addClue(recording, compareStatements(trail, right));
    }
    addClue(recording, describeWrite(trail, compared));
}

/// Of the places where a NaN or an infinity first shows, the first that an operation on finite values explains.
void explainSpecialValue(Runner& runner, Recording& recording, const std::optional<WrongValues>& compared) {
    for (const BufferCell cell : firstSpecialCells(recording)) {
        if (auto finding = blameSpecialValue(followCell(runner, recording, cell, true))) {
            if (compared) {
                recording.findings.push_back(std::move(*finding));
            } else {
                addClue(recording, clueOf(*finding));
            }
            return;
        }
    }
}

/// Indices or flags that we made up decide which cells are touched.
bool followsGuessedData(const RunRequest& request) {
    const auto steers = [](const auto& entry) {
        return entry.second.isIndexedByData || entry.second.contents > bare::Contents::Numbers;
    };
    return request.experiment.guess && !request.settings.input && request.settings.buffers.empty() &&
           request.settings.expected.empty() && std::ranges::any_of(request.experiment.guess->memories, steers);
}

void seekCause(Runner& runner, const RunRequest& request, const std::optional<Recording>& reference,
               Recording& recording) {
    const bool isWrong = WrongValues::of(recording).has_value();
    const bool isOdd = !recording.verdict && hasSpecialValue(recording.result);
    if (recording.footprints.empty() && (isWrong || isOdd) && recording.findings.empty()) {
        recording.footprints = takeFootprints(runner, recording.plan);
    }
    const auto isGuessed = [&](const Buffer& buffer) {
        return request.experiment.proposesLaunch() && !request.settings.buffers.contains(buffer.name) &&
               !(buffer.isInput && request.settings.input);
    };
    const auto untouched = [&] {
        return followsGuessedData(request) ? std::vector<Clue>() : findUntouched(recording, isGuessed);
    };
    if (isOdd || !untouched().empty()) {
        RunRequest naming = request;
        naming.needsShapes = true;
        giveShapes(runner, naming, recording);
    }
    const std::optional<WrongValues> compared = WrongValues::of(recording);
    if (compared) {
        addClue(recording, describeWrongCells(*compared));
    }
    if (!recording.findings.empty()) {
        return;
    }
    std::ranges::move(untouched(), std::back_inserter(recording.clues));
    if (isOdd || (compared && compared->hasUnexpectedSpecialValue())) {
        explainSpecialValue(runner, recording, compared);
    }
    if (compared && recording.findings.empty()) {
        explainWrongValue(runner, *compared, reference, recording);
    }
}

} // namespace

void explainResult(Runner& runner, const RunRequest& request, const std::optional<Recording>& reference,
                   Recording& recording) {
    if (!wasGuarded(recording) || hasFinding(recording, {FindingKind::RunawayLoop})) {
        return;
    }
    if (recording.findings.empty()) {
        recording.findings = findUnwrittenReadBacks(request.experiment, recording);
    }
    try {
        // A result that is right only within rounding may still lack an input.
        if (!isVerified(recording) || recording.verdict.value().expected != recording.result) {
            seekCause(runner, request, reference, recording);
        }
    } catch (const DeviceError& error) {
        recording.notes.push_back({std::string("The search for a cause was cut short. ") + error.what()});
    } catch (const BuildError& error) {
        recording.notes.push_back({std::string("The search for a cause was cut short. ") + error.what()});
    }
    if (isWhollyTraced(recording)) {
        recording.footprints.clear();
    }
}

} // namespace lanescope
