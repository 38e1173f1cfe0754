// Whether a mutant is really wrong, by a judgement in which none of Lanescope's checks has a part.

#include "tests/device/lessons/oracle.h"
#include "tests/device/mutation/probes.h"
#include "tests/device/mutation/samples.h"
#include "tests/device/mutation/simulator.h"

#include <gmock/gmock.h>

namespace lanescope::mutation {
namespace {

using testing::HasSubstr;

/// The lessons have room for the sub-groups of `width` lanes, and Oclgrind's have one.
void makeRoomForSubGroupsOfOne(Plan& plan, std::size_t width) {
    for (Pass& pass : plan.passes) {
        for (PassArgument& argument : pass.arguments) {
            if (auto* local = std::get_if<LocalArgument>(&argument)) {
                local->bytes *= width;
            }
        }
    }
}

std::string objectionOfOclgrind(const Probe& probe) {
    Plan plan = oracle::planOf(probe.request);
    oracle::Trial trial = probe.trial;
    if (trial.parameters.contains("width")) {
        makeRoomForSubGroupsOfOne(plan, std::stoul(std::exchange(trial.parameters["width"], "1")));
    }
    const Simulated simulated = simulate(plan);
    return simulated.complaints.empty()
               ? oracle::mistakeIn(oracle::resultIn(simulated.buffers, plan), trial, probe.input)
               : simulated.complaints;
}

std::string secondOpinionOn(const Mutant& mutant) {
    return firstObjection(mutant, objectionOfOclgrind).value_or("");
}

class EachSurvivor : public testing::TestWithParam<Mutant> {};

TEST_P(EachSurvivor, IsRightForOclgrindAndTheStandardLibrary) {
    if (GetParam().entry.find("get_sub_group_local_id() «!=» 0") != std::string::npos) {
        GTEST_SKIP() << "It leaves the store to the other lanes, and here a sub-group has none.";
    }
    EXPECT_EQ(secondOpinionOn(GetParam()), "");
}

INSTANTIATE_TEST_SUITE_P(Explained, EachSurvivor, testing::ValuesIn(sampleOf(mutantsThat(isExplained), 2)),
                         nameOfMutant);

TEST(SecondOpinion, SeesRacesOverrunsAndWrongResults) {
    const auto opinionOn = [](const std::string& entry) {
        return secondOpinionOn(mutantsThat([&](const Mutant& mutant) { return mutant.entry == entry; }).at(0));
    };
    EXPECT_THAT(opinionOn("reduce/sequential.cl: barrier(CLK_«GLOBAL»_MEM_FENCE);"), HasSubstr("data race"));
    EXPECT_THAT(opinionOn("exercise/solutions/guarded-map.cl: if (i «<=» n)"), HasSubstr("Invalid read"));
    EXPECT_THAT(opinionOn("exercise/solutions/tree-sum.cl: scratch[lid] «-=» scratch[lid + s];"),
                HasSubstr("expected"));
}

} // namespace
} // namespace lanescope::mutation
