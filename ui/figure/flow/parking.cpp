// A textbook draws `t = a[i]; a[i] = a[j]; a[j] = t;` as two crossing edges, with no row for `t`. So a private value
// that is used up by the very next row gets none here either: it is parked on its way.
#include "ui/figure/flow/draft.h"

#include <algorithm>
#include <set>

namespace lanescope::diagram {
namespace {

/// More waiting values than this would crowd the gap between two rows.
constexpr std::size_t mostParkedSteps = 4;

struct StepUses {
    /// The memory that the step writes last.
    std::optional<StorageIndex> target;
    /// It only sets private variables, and no lanes are mixed before or after.
    bool canPark = true;
    /// The steps that write something made from its values.
    std::set<StepIndex> users;
};

void noteSources(const Draft& draft, EventIndex write, const Derivation& derivation, Table<StepIndex, StepUses>& uses,
                 Table<EventIndex, std::optional<EventIndex>>& userOf) {
    const StepIndex user = draft.trace.events[write].step;
    const auto note = [&](EventIndex source) {
        const StepIndex step = draft.trace.events[source].step;
        if (step != user) {
            uses[step].users.insert(user);
        }
        // A value can wait above only one cell.
        uses[step].canPark &= !derivation.collective && draft.touchOf(draft.trace.events[write]).count == 1 &&
                              std::exchange(userOf[source], write).value_or(write) == write;
    };
    for (const Origin& origin : derivation.origins) {
        const Event& event = draft.trace.events[origin.event];
        if (draft.figure.memories[draft.memoryOf(event)].space != Space::Private) {
            continue;
        }
        if (draft.writes(origin.event)) {
            note(origin.event);
        } else {
            std::ranges::for_each(draft.trace.valueSourcesOf(event), note);
        }
    }
}

Table<StepIndex, StepUses> usesOfSteps(const Draft& draft) {
    Table<StepIndex, StepUses> uses(draft.trace.steps.size());
    Table<EventIndex, std::optional<EventIndex>> userOf(draft.trace.events.size());
    Derivation derivation;
    for (EventIndex index; index < draft.trace.events.endKey(); ++index) {
        if (!draft.writes(index)) {
            continue;
        }
        const Event& event = draft.trace.events[index];
        const Storage& memory = draft.figure.memories[draft.memoryOf(event)];
        draft.derive(index, derivation);
        uses[event.step].target = draft.memoryOf(event);
        uses[event.step].canPark &= memory.space == Space::Private && memory.length == 1 && !derivation.collective &&
                                    event.fault == Fault::None;
        noteSources(draft, index, derivation, uses, userOf);
    }
    return uses;
}

/// A value that outlives its loop's iteration is an accumulator, which deserves its rows.
bool sameIteration(const Step& maker, const Step& user) {
    return std::ranges::mismatch(maker.iterations, user.iterations).in1 == maker.iterations.end();
}

} // namespace

void chooseParkedSteps(Draft& draft) {
    const Table<StepIndex, StepUses> uses = usesOfSteps(draft);
    draft.parkedSteps.resize(uses.size());

    // Going backwards, the steps that make the next row are those up to `rowEnd`.
    std::optional<StorageIndex> rowMemory;
    StepIndex rowEnd;
    std::size_t parked = 0;
    bool barrierBetween = false;
    for (std::size_t position = uses.size(); position-- > 0;) {
        const StepIndex step(position);
        const StepUses& use = uses[step];
        barrierBetween |= draft.trace.steps[step].kind == Step::Kind::Barrier;
        if (!use.target) {
            continue;
        }
        const auto inNextRow = [&](StepIndex user) {
            return user <= rowEnd && sameIteration(draft.trace.steps[step], draft.trace.steps[user]);
        };
        if (use.canPark && !use.users.empty() && parked < mostParkedSteps &&
            std::ranges::all_of(use.users, inNextRow)) {
            draft.parkedSteps[position] = true;
            ++parked;
            continue;
        }
        if (use.target != rowMemory || barrierBetween || parked > 0 || use.canPark) {
            rowEnd = step;
        }
        rowMemory = use.target;
        parked = 0;
        barrierBetween = false;
    }
}

} // namespace lanescope::diagram
