#include "core/experiment/authoring.h"
#include "tests/device/capture/capturing.h"

namespace lanescope {
namespace {

using testing::HasSubstr;

class CapturedReads : public Capture {
protected:
    /// Gives what `capture` says.
    std::string captureReplays(const Words& arguments, const Words& options = {"--no-replay"}) {
        remove_all(path() / "out");
        const ProcessRun captured = run(capturing(host("replays", arguments), options));
        EXPECT_EQ(captured.status, 0) << captured.err;
        return captured.err;
    }

    static std::string remarksOf(const std::optional<Verdict>& verdict) {
        return verdict && !verdict->verified ? testing::PrintToString(verdict->remarks) : "";
    }

    std::optional<Verdict> verdictElsewhere() {
        RunRequest elsewhere = request();
        elsewhere.device = secondDevice();
        return sharedEngine().run(elsewhere)->verdict;
    }
};

TEST_F(CapturedReads, ShowADifferenceHoweverTheyAreMade) {
    for (const auto& [way, cell] : {std::pair("map", "data[0]"), {"rectangle", "data[5]"}, {"polling", "data[0]"}}) {
        captureReplays({"twice", "late", way});
        EXPECT_THAT(remarksOf(replay()->verdict), HasSubstr(cell)) << way;
    }
}

TEST_F(CapturedReads, AreHeldAgainstEveryRunUntilItIsChanged) {
    const std::string difference = "read back 5 from data[0], where the replay has 10";
    EXPECT_THAT(captureReplays({"halve", "late", "read"}, {}), HasSubstr(difference));
    const auto verdict = replay()->verdict;
    EXPECT_THAT(remarksOf(verdict), HasSubstr(difference));
    EXPECT_TRUE(verdict && verdict->isWrong());
    EXPECT_THAT(remarksOf(sharedEngine().measure(request()).verdict), HasSubstr(difference));

    RunRequest changed = request();
    create_directory(path() / "copy");
    changed.experiment = saveExperiment(changed.experiment, path() / "copy/saved.toml");
    EXPECT_THAT(remarksOf(sharedEngine().run(changed)->verdict), HasSubstr(difference));
    std::string& text = changed.experiment.sources.front().text;
    text.replace(text.find("/= 2"), 4, "/= 4");
    EXPECT_FALSE(sharedEngine().run(changed)->verdict);
    EXPECT_FALSE(verdictElsewhere()) << "another device may round otherwise";
}

TEST_F(CapturedReads, AreNotHeldAgainstTheOrderOfAtomics) {
    captureReplays({"take", "late", "read"});
    EXPECT_EQ(findingsOf(*replay()), "");
    EXPECT_FALSE(replay()->verdict);
    captureReplays({"tally", "late", "read"});
    EXPECT_THAT(remarksOf(replay()->verdict), HasSubstr("2 values")) << "a count is the same in any order";
    const auto elsewhere = verdictElsewhere();
    EXPECT_THAT(remarksOf(elsewhere), HasSubstr("another device"));
    EXPECT_TRUE(elsewhere && elsewhere->undecided);
}

TEST_F(CapturedReads, AgreeForUnitsThatAreLinked) {
    captureReplays({"linked", "plainly", "read"});
    const auto recording = replay();
    EXPECT_EQ(numbersOf(recording->result), (Numbers{103, 203, 303, 403, 503, 603, 703, 803}));
    EXPECT_EQ(sharedEngine().runUnmodified(*recording).back().front(), recording->result);
    EXPECT_FALSE(recording->verdict);
}

TEST_F(CapturedReads, AgreeOnEveryByteOfAStruct) {
    captureReplays({"dump", "plainly", "read"});
    EXPECT_EQ(numbersOf(replay()->result.slice(0, 8)), (Numbers{1, 2, 3, 4, 251, 255, 255, 255}));
}

TEST_F(CapturedReads, GiveWayToFindingsSuchAsABreachOfABuffersFlags) {
    EXPECT_THAT(captureReplays({"twice", "write_only", "read"}, {}), HasSubstr("The replay has 1 finding"));
    EXPECT_THAT(findingsOf(*replay()), HasSubstr("write-only"));
    captureReplays({"twice", "read_only", "read"});
    EXPECT_THAT(findingsOf(*replay()), HasSubstr("read-only"));
}

} // namespace
} // namespace lanescope
