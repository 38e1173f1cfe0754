// A textbook draws `t = a[i]; a[i] = a[j]; a[j] = t;` as two crossing edges, with no row for `t`. So a private value
// that is used up by the very next row gets none here either: it is parked on its way.
#include "ui/figure/rows/draft.h"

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

Table<StepIndex, StepUses> usesOfSteps(const DataFlow& flow) {
    Table<StepIndex, StepUses> uses(flow.actions.size());
    for (const Value& value : flow.values) {
        if (value.isWritten()) {
            uses[value.step].target = value.memory;
            uses[value.step].canPark &=
                flow.memories[value.memory].isVariable() && !value.collective && !value.strays();
        }
    }
    Table<ValueIndex, std::optional<ValueIndex>> userOf(flow.values.size());
    for (const Dependency& dependency : flow.dependencies) {
        const Value& from = flow.values[dependency.from];
        const Value& to = flow.values[dependency.to];
        if (StepUses& use = uses[from.step]; from.isWritten() && use.canPark) {
            // A value can wait above only one cell.
            const auto otherUser = std::exchange(userOf[dependency.from], dependency.to);
            use.canPark = !to.collective && otherUser.value_or(dependency.to) == dependency.to;
            if (from.step != to.step) {
                use.users.insert(to.step);
            }
        }
    }
    return uses;
}

/// A value that outlives its loop's iteration is an accumulator, which deserves its rows.
bool sameIteration(const Step& maker, const Step& user) {
    return std::ranges::mismatch(maker.iterations, user.iterations).in1 == maker.iterations.end();
}

} // namespace

void chooseParkedSteps(Draft& draft) {
    const Table<StepIndex, StepUses> uses = usesOfSteps(draft.flow);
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
