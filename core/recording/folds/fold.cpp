#include "core/recording/folds/fold.h"

#include "core/recording/access.h"
#include "core/recording/folds/extents.h"

#include <algorithm>

namespace lanescope {
namespace {

/// Work-items that meet nobody repeat themselves, so their loops fold early: those of a 3 × 3 window do.
constexpr std::size_t mostPressesAlone = 8;
/// The rounds of a loop with barriers are an algorithm's levels. No tree over one group takes this many presses.
constexpr std::size_t mostPressesTogether = 64;
constexpr std::uint32_t iterationsBeforeTheRest = 2;

/// Orders folds, drops those that cross an earlier one, and gives the rest their parents.
Folds nested(std::vector<Fold> extents) {
    std::ranges::stable_sort(extents, [](const Fold& left, const Fold& right) {
        return std::tie(left.first, right.last, left.kind) < std::tie(right.first, left.last, right.kind);
    });
    Folds folds;
    std::optional<FoldIndex> around;
    for (Fold& fold : extents) {
        while (around && folds[*around].last < fold.first) {
            around = folds[*around].parent;
        }
        if (fold.first < fold.last && (!around || fold.last <= folds[*around].last)) {
            fold.parent = around;
            around = folds.add(fold);
        }
    }
    return folds;
}

/// Running totals over the steps of one pass.
struct StepTotals {
    std::vector<std::uint32_t> shown{0};
    std::vector<std::uint32_t> meetings{0};

    static std::uint32_t within(const std::vector<std::uint32_t>& totals, const Fold& fold) {
        return totals[fold.last.step->value + 1] - totals[fold.first.step->value];
    }
};

Table<PassIndex, StepTotals> totalSteps(const Recording& recording) {
    const ProgramMap& program = *recording.program;
    std::vector<bool> meets(program.statements.size());
    for (const Site& site : program.sites) {
        if (isMeeting(site.kind)) {
            meets[site.statement.value] = true;
        }
    }
    Table<PassIndex, StepTotals> passes;
    for (const PassRecord& pass : recording.passes) {
        StepTotals& totals = passes.emplace_back();
        for (const Step& step : pass.trace->steps) {
            totals.shown.push_back(totals.shown.back() + (isShownByDefault(step) ? 1 : 0));
            totals.meetings.push_back(totals.meetings.back() + (meets[step.statement.value] ? 1 : 0));
        }
    }
    return passes;
}

std::optional<Fold> laterIterationsOf(const Recording& recording, const Fold& loop) {
    const auto& steps = recording.passes[loop.first.pass].trace->steps;
    const auto iterationOf = [&](const Step& step) { return step.iterations[loop.depth].second; };
    if (iterationOf(steps[*loop.last.step]) < 2 * iterationsBeforeTheRest) {
        return std::nullopt;
    }
    StepIndex first = *loop.first.step;
    while (iterationOf(steps[first]) < iterationsBeforeTheRest) {
        ++first;
    }
    Fold later = loop;
    later.kind = Fold::Kind::LaterIterations;
    later.first.step = first;
    later.startsClosed = true;
    return later;
}

/// Inner folds go first, since what they leave of a loop decides whether that is long. Gives the folds to add.
std::vector<Fold> chooseClosed(const Recording& recording, Folds& folds) {
    const Table<PassIndex, StepTotals> totals = totalSteps(recording);
    Table<FoldIndex, std::size_t> pressesSaved(folds.size());
    std::vector<Fold> added;
    for (std::size_t left = folds.size(); left > 0; --left) {
        const FoldIndex index(left - 1);
        Fold& fold = folds[index];
        fold.startsClosed = fold.rule && !recording.plan.folds[*fold.rule].open;
        if (fold.kind == Fold::Kind::Routine) {
            continue;
        }
        const StepTotals& pass = totals[fold.first.pass];
        const std::size_t shown = StepTotals::within(pass.shown, fold);
        std::size_t presses = shown - pressesSaved[index];
        if (fold.kind == Fold::Kind::Loop && !fold.startsClosed) {
            fold.startsClosed = StepTotals::within(pass.meetings, fold) == 0 &&
                                presses > (fold.rule ? mostPressesTogether : mostPressesAlone);
            const bool isLong = !fold.startsClosed && presses > mostPressesTogether;
            if (const std::optional<Fold> later = isLong ? laterIterationsOf(recording, fold) : std::nullopt) {
                presses = presses * (shown - StepTotals::within(pass.shown, *later)) / shown + 1;
                added.push_back(*later);
            }
        }
        if (fold.parent) {
            pressesSaved[*fold.parent] += shown - std::min(shown, fold.startsClosed ? 1 : presses);
        }
    }
    return added;
}

} // namespace

Folds findFolds(const Recording& recording) {
    Folds folds = nested(foldExtents(recording));
    if (folds.empty()) {
        return folds;
    }
    std::vector<Fold> all = chooseClosed(recording, folds);
    if (all.empty()) {
        return folds;
    }
    all.insert(all.end(), folds.begin(), folds.end());
    return nested(std::move(all));
}

} // namespace lanescope
