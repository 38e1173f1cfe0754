#include "core/exercise/claims.h"
#include "core/experiment/definition.h"
#include "tests/support/running.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace lanescope {
namespace {

std::vector<std::string> claimingLessons() {
    std::vector<std::string> ids;
    for (const Experiment& lesson : catalogue()) {
        // Their point is the picture that they make, which is too large to trace whole.
        if (!lesson.id.starts_with("image/")) {
            ids.push_back(lesson.id);
        }
    }
    return ids;
}

class LessonsPoint : public testing::TestWithParam<std::string> {};

// The second device builds soonest. What depends on the order of work-items is held to the first as well.
TEST_P(LessonsPoint, IsClaimedAndHoldsAtItsDefaults) {
    const Experiment lesson = openExperiment(GetParam());
    std::vector<DeviceInfo> devices{secondDevice()};
    if (isThorough() || !lesson.definition->schedule.empty()) {
        devices.push_back(testDevice());
    }
    for (const DeviceInfo& device : devices) {
        const std::vector<ClaimOutcome> outcomes = testClaims(sharedEngine(), lesson, device);
        EXPECT_FALSE(outcomes.empty());
        for (const ClaimOutcome& outcome : outcomes) {
            EXPECT_TRUE(outcome.holds) << device.name << ": " << outcome.text << ": " << outcome.evidence;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Lessons, LessonsPoint, testing::ValuesIn(claimingLessons()), [](const auto& each) {
    std::string name = each.param;
    std::ranges::replace_if(
        name, [](char letter) { return letter == '/' || letter == '-'; }, '_');
    return name;
});

Experiment amended(const std::string& id, const std::function<void(spec::Definition&)>& change) {
    Experiment lesson = openExperiment(id);
    spec::Definition definition = *lesson.definition;
    change(definition);
    lesson.definition = std::make_shared<const spec::Definition>(std::move(definition));
    return lesson;
}

TEST(Claims, OneFailsWithItsFiguresWhenTheViewHidesThePoint) {
    const Experiment lesson = amended("reduce/strided", [](spec::Definition& definition) { definition.view = {}; });
    const ClaimOutcome outcome = testClaims(sharedEngine(), lesson, secondDevice()).back();
    EXPECT_FALSE(outcome.holds);
    EXPECT_EQ(outcome.evidence, "conflict_ways >= 2, with conflict_ways = 1");
}

TEST(Claims, OneThatMeansNothingIsRefused) {
    for (const spec::Claim& claim : {spec::Claim{"a", "conflicts > 0"}, spec::Claim{"a", "steps == 0", "no such words"},
                                     spec::Claim{"a", "other.work > 0"}, spec::Claim{"a", "1", {}, "reduce/absent"}}) {
        const Experiment lesson =
            amended("reduce/strided", [&](spec::Definition& definition) { definition.claims = {claim}; });
        EXPECT_THROW(testClaims(sharedEngine(), lesson, secondDevice()), InputError) << claim.require.text;
    }
}

} // namespace
} // namespace lanescope
