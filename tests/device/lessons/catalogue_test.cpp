#include "core/recording/narration.h"
#include "tests/device/lessons/trial_runs.h"
#include "tests/support/running.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace lanescope::oracle {
namespace {

class LessonAsOpened : public testing::TestWithParam<std::string> {};

// On the second device, so that every lesson has run on two runtimes. It takes too long over a picture.
TEST_P(LessonAsOpened, IsVerifiedFitsAPictureAndHasWordsForEveryStore) {
    const bool isLarge = !isThorough() && GetParam().starts_with("image/");
    const auto recording =
        sharedEngine().run({openExperiment(GetParam()), {}, isLarge ? testDevice() : secondDevice()});
    EXPECT_EQ(findingsOf(*recording), "");
    EXPECT_EQ(notesOf(*recording).find("incomplete"), std::string::npos) << notesOf(*recording);
    EXPECT_TRUE(recording->verdict.value_or(Verdict()).verified);
    const auto& buffers = recording->plan.buffers;
    const bool hasGrid = std::ranges::any_of(buffers, [](const Buffer& buffer) { return buffer.shape.isGrid(); });
    for (const auto& buffer : buffers) {
        EXPECT_LE(buffer.length, hasGrid ? 64U * 64U : 32U) << buffer.name;
    }

    const Timeline timeline(*recording, false);
    const auto& program = *recording->program;
    for (const auto& stop : timeline.stops()) {
        const auto narration = narrate(*recording, stop);
        EXPECT_EQ((narration.caption + narration.row).find_first_of("{}|"), std::string::npos) << narration.caption;
        const Fold* fold = timeline.foldAt(stop);
        EXPECT_TRUE(fold == nullptr || fold->rule) << "A lesson says what it folds: " << narration.caption;
        if (!stop.step) {
            continue;
        }
        const auto& trace = *recording->passes[stop.pass].trace;
        const auto& step = trace.steps[*stop.step];
        const auto& text = program.statements[step.statement].text;
        const bool stores = std::ranges::any_of(trace.eventsOf(step), [&](const Event& event) {
            return program.sites[event.site].kind == SiteKind::Store;
        });
        const bool captioned = std::ranges::any_of(recording->plan.captions, [&](const Caption& each) {
            return text.find(each.statement) != std::string::npos;
        });
        EXPECT_TRUE(captioned || !stores) << text;
    }
}

INSTANTIATE_TEST_SUITE_P(Lessons, LessonAsOpened, testing::ValuesIn(correctLessons()),
                         [](const auto& each) { return testName(each.param); });

TEST(Lessons, TheFirstPictureIsTwoGroupsOfEightThatSumTo80) {
    const auto recording = runTarget("reduce/sequential");
    EXPECT_EQ(recording->verdict.value_or(Verdict()).headline, "Sum 80 verified");
    EXPECT_EQ(recording->plan.passes.front().label, "reduce · 16 → 2");
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "partial")), (Numbers{31, 49}));
}

TEST(Lessons, EachGroupOfAGridCountsItsOwnWorkItems) {
    const auto recording = runTarget("basics/ndrange", {.input = GeneratedInput{.size = 14}});
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "owner")), (Numbers{0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2}));
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "visits")), (Numbers{4, 4, 4, 2}));
}

TEST(Lessons, LookBackEndsRightWhenNoGroupEverPublishes) {
    auto request = requestFor("scan/look-back", {.input = GeneratedInput{.size = 37}});
    request.experiment = withNoMessageArriving(request.experiment).value();
    const auto recording = sharedEngine().run(request);
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "prefixes")), Numbers(10, 999));
    EXPECT_TRUE(recording->verdict.value_or(Verdict()).verified);
    EXPECT_EQ(findingsOf(*recording), "");
}

TEST(Lessons, AnEditThatBreaksALessonFailsVerification) {
    auto request = requestFor("reduce/sequential");
    auto& text = request.experiment.sources.front().text;
    text.replace(text.find("s > 0"), 5, "s > 1");
    const auto verdict = sharedEngine().run(request)->verdict.value_or(Verdict{.verified = true});
    EXPECT_FALSE(verdict.verified);
    EXPECT_EQ(verdict.headline, "Sum 14, expected 80");
}

TEST(Lessons, NewSizesNeedNoNewBuild) {
    for (const auto& id : correctLessons()) {
        const auto lesson = openExperiment(id);
        Settings settings{.input = GeneratedInput{.size = 5000}};
        if (std::ranges::count(lesson.parameters, "group_size", &Parameter::name) > 0) {
            settings.parameters["group_size"] = "64";
        }
        EXPECT_EQ(programOf(lesson, settings, testDevice()), programOf(lesson, {}, testDevice())) << id;
    }
}

} // namespace
} // namespace lanescope::oracle
