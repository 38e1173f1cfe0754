#include "core/experiment/definition.h"
#include "core/recording/narration.h"
#include "tests/support/running.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace lanescope {
namespace {

using testing::HasSubstr;
using testing::Not;

struct Pitfall {
    std::string name;
    /// Empty if only the result is wrong.
    std::string kind;
    std::string words;

    friend std::ostream& operator<<(std::ostream& stream, const Pitfall& pitfall) { return stream << pitfall.name; }
};

const std::vector<Pitfall> pitfalls{
    {"missing-barrier", "race", "between one round of line 13 and the next"},
    {"wrong-fence", "race", "the barrier on line 9 does not fence global memory"},
    {"barrier-across-groups", "race", "the barrier on line 9 does not span work-groups"},
    {"divergent-barrier", "barrier-divergence", "work-items 0–3 of work-group 0 reach the barrier on line 14"},
    {"lockstep", "race", "relies on work-items running in lockstep"},
    {"in-place-scan", "race", "Read into a private variable"},
    {"unguarded-tail", "out-of-bounds", "reads input[13] on line 8, but input has 13 elements"},
    {"odd-size", "dropped-input", "Inputs 2, 5, 8 and 11 of input never reach the result, which is 26 instead of 52"},
    {"lost-update", "race", "without an atomic"},
    {"unset-local", "uninitialized-read", "applies atomic_inc to tally[3] on line 11"},
    {"wrong-identity", "", ""},
    {"tile-reuse", "race", "at the end of the loop on line 10"},
    {"partial-tile", "out-of-bounds", "Outside, load 0"},
    {"missing-halo", "uninitialized-read", "reads tile[0][0] on line 16"},
    {"in-place-stencil", "race", "a second buffer"},
};

void expectCaptionsFilledIn(const Recording& recording) {
    const Timeline timeline(recording, false);
    for (const Position position : timeline.stops()) {
        const Narration narration = narrate(recording, position);
        EXPECT_THAT(narration.caption + narration.row, Not(HasSubstr("{")));
    }
}

class PitfallLesson : public testing::TestWithParam<Pitfall> {};

TEST_P(PitfallLesson, ShowsItsOneFault) {
    const auto recording = runTarget("pitfall/" + GetParam().name);
    expectCaptionsFilledIn(*recording);
    if (GetParam().kind.empty()) {
        EXPECT_EQ(findingsOf(*recording), "");
        EXPECT_TRUE(recording->verdict && !recording->verdict->verified);
        return;
    }
    ASSERT_EQ(recording->findings.size(), 1U) << findingsOf(*recording) << notesOf(*recording);
    const Finding& finding = recording->findings.front();
    EXPECT_EQ(nameOf(finding.kind), GetParam().kind);
    EXPECT_THAT(finding.message + finding.remedy, HasSubstr(GetParam().words));
    EXPECT_TRUE(positionOf(*recording, finding));
}

TEST_P(PitfallLesson, HasATwinThatIsRightOnTheSameInput) {
    const Experiment pitfall = openExperiment("pitfall/" + GetParam().name);
    const Experiment twin = openExperiment(pitfall.twin);
    EXPECT_TRUE(pitfall.isPitfall && !twin.isPitfall);
    EXPECT_EQ(twin.twin, pitfall.id);
    EXPECT_TRUE(twin.defaultInput == pitfall.defaultInput);
    EXPECT_NE(twin.explanation, "");

    const auto recording = runTarget(twin.id);
    EXPECT_EQ(findingsOf(*recording), "");
    EXPECT_EQ(twin.definition->schedule, pitfall.definition->schedule);
    EXPECT_EQ(recording->notes.size(), twin.definition->schedule.empty() ? 0U : 1U) << notesOf(*recording);
    EXPECT_TRUE(recording->verdict && recording->verdict->verified);
    expectCaptionsFilledIn(*recording);
}

INSTANTIATE_TEST_SUITE_P(Pitfalls, PitfallLesson, testing::ValuesIn(pitfalls), [](const auto& tested) {
    std::string name = tested.param.name;
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
});

TEST(Pitfalls, APartialTileSpoilsTheProduct) {
    EXPECT_FALSE(runTarget("pitfall/partial-tile")->verdict.value().verified);
}

TEST(Pitfalls, AreAllInTheCatalogue) {
    const std::vector<Experiment> lessons = catalogue();
    EXPECT_EQ(std::count_if(lessons.begin(), lessons.end(), [](const Experiment& lesson) { return lesson.isPitfall; }),
              std::ssize(pitfalls));
}

} // namespace
} // namespace lanescope
