#include "core/experiment/definition.h"
#include "tests/device/capture/capturing.h"

#include <csignal>

namespace lanescope {
namespace {

using testing::HasSubstr;

class CaptureOfScenario : public Capture, public testing::WithParamInterface<const char*> {};

TEST_P(CaptureOfScenario, ReplaysToWhatTheHostReadBack) {
    create_directory(path() / "headers");
    writeFile(path() / "headers/step.h", "#pragma once\n#ifdef LARGE\n#define STEP 7\n#else\n#define STEP 2\n#endif\n");
    const auto recording = expectFaithful(host("plain", {GetParam()}));
    EXPECT_EQ(findingsOf(*recording), "");
    EXPECT_EQ(notesOf(*recording), "");
    EXPECT_FALSE(recording->verdict);
    EXPECT_THAT(m_said, testing::Not(testing::ContainsRegex("changed after|last read|replay")));
    const auto unmodified = sharedEngine().runUnmodified(*recording);
    for (BufferIndex buffer; buffer < recording->plan.buffers.endKey(); ++buffer) {
        EXPECT_EQ(unmodified.back()[buffer], recording->passes.back().after[buffer].values);
    }
}

INSTANTIATE_TEST_SUITE_P(PlainC, CaptureOfScenario,
                         testing::Values("transfers", "sub_buffers", "host_pointers", "driver_choice", "programs",
                                         "threads", "gated", "rectangles"),
                         [](const auto& scenario) { return scenario.param; });

TEST_F(Capture, NamesLateChangesThatItCannotFollow) {
    create_directory(path() / "headers");
    writeFile(path() / "headers/step.h", "#define STEP 1\n");
    EXPECT_THAT(run(capturing(host("plain", {"late_changes"}))).err,
                testing::AllOf(HasSubstr("step.h changed after"), HasSubstr("last read saw a change"),
                               HasSubstr("read back 0 from data[0], where the replay has 20")));
}

TEST_F(Capture, GivesAProgramThatWantsAGpuAnotherDevice) {
    for (const std::string scenario : {"gpu_device", "gpu_context", "gpu_among_all"}) {
        EXPECT_EQ(run(host("plain", {scenario})).status, 99);
        remove_all(path() / "out");
        const ProcessRun captured = run(capturing(host("plain", {scenario})));
        EXPECT_EQ(captured.status, 0) << captured.err;
        EXPECT_THAT(captured.err, HasSubstr("There is no GPU here, so the program was given"));
        EXPECT_EQ(captured.err.find("run again") != std::string::npos, scenario == "gpu_among_all");
        expectBuffersAsPrinted(*replay(), captured.out);
    }
}

TEST_F(Capture, GivesTheProgramTheDriversThatOnlyKhronosLoaderWouldFind) {
    m_environment["OCL_ICD_VENDORS"] = path();
    m_environment["OCL_ICD_FILENAMES"] = sharedEngine().findDevice("pocl").driver;
    EXPECT_THAT(run(capturing(host("plain", {"gated"}))).err, HasSubstr("Captured 1 of 1"));
}

TEST_F(Capture, ReplaysClhpp) {
    EXPECT_EQ(expectFaithful(host("wrapped"))->plan.buffers.front().type, ScalarType::Float);
}

TEST_F(Capture, ReplaysBoostComputeDespiteItsCache) {
    expectFaithful(host("compute"));
    EXPECT_TRUE(exists(path() / ".boost_compute"));
    EXPECT_THAT(m_said, testing::Not(HasSubstr("not captured")));
}

TEST_F(Capture, ReplaysPyOpenClDespiteItsCache) {
    expectFaithful({LANESCOPE_PYTHON, LANESCOPE_PYTHON_HOST});
    EXPECT_THAT(m_said, testing::Not(HasSubstr("not captured")));
}

TEST_F(Capture, ReplaysClblastsAsum) {
    EXPECT_EQ(expectFaithful(host("asum"))->passes.size(), 4);
}

TEST_F(Capture, FindsAPlantedRaceAtItsLine) {
    run(capturing(host("plain", {"race"})));
    const auto recording = replay();
    ASSERT_EQ(recording->findings.size(), 1) << findingsOf(*recording);
    EXPECT_EQ(recording->findings[0].kind, FindingKind::Race);
    EXPECT_EQ(recording->findings[0].locations.at(0).line, 7);
}

TEST_F(Capture, CanBeTimedEditedAndRunElsewhere) {
    const std::string printed = run(capturing(host("plain", {"transfers"}))).out;
    EXPECT_TRUE(sharedEngine().time(*replay()));
    RunRequest changed = request();
    changed.device = secondDevice();
    expectBuffersAsPrinted(*sharedEngine().run(changed), printed);
    std::string& text = changed.experiment.sources.front().text;
    text.replace(text.find("+= amount"), 2, "-=");
    EXPECT_EQ(numbersOf(finalBuffer(*sharedEngine().run(changed), "data")).at(48), 32 - 100);
}

TEST_F(Capture, ADriversGroupSizeGivesWayOnASmallerDevice) {
    run(capturing(host("plain", {"driver_choice"})));
    RunRequest smaller = request();
    smaller.device.maxGroupSize = 256;
    EXPECT_LE(sharedEngine().run(smaller)->plan.passes.front().range.groupSize(), 256);
}

TEST_F(Capture, OnlyALoopThatIgnoresItsGroupsGetsSmallerOnesThanTheDriverChose) {
    const auto recording = expectFaithful(host("plain", {"driver_choice_in_loops"}));
    // It is the largest divisor of 6000 up to 256.
    EXPECT_EQ(recording->plan.passes.front().range.groupSize(), 250);
    EXPECT_GT(recording->plan.passes.back().range.groupSize(), 256);
    EXPECT_THAT(m_said, HasSubstr("`ignoring`. The kernel does not depend on it"));
    EXPECT_THAT(m_said, testing::Not(HasSubstr("`heeding`. The kernel does not depend on it")));
}

TEST_F(Capture, KeepsTheLaunchThatCrashed) {
    const ProcessRun captured = run(capturing(host("plain", {"wild"})));
    EXPECT_TRUE(captured.crashed);
    EXPECT_EQ(captured.status, SIGSEGV);
    EXPECT_THAT(findingsOf(*replay()), HasSubstr("out-of-bounds"));
}

TEST_F(Capture, KeepsTheLaunchThatHung) {
    const ProcessRun captured = run(capturing(host("plain", {"spin"})), true);
    EXPECT_THAT(captured.err, HasSubstr("was stopped after launch 2, of `spin`"));
    EXPECT_THAT(findingsOf(*replay()), HasSubstr("runaway-loop"));
}

TEST_F(Capture, ATimeoutEndsEvenAProgramThatIgnoresIt) {
    const ProcessRun captured = run(capturing({"sh", "-c", "trap '' TERM; exec sleep 600"}, {"--timeout", "0.5"}));
    EXPECT_TRUE(captured.crashed);
    EXPECT_THAT(captured.err, HasSubstr("did not use OpenCL"));
}

TEST_F(Capture, KeepsTheExitStatusAndOverwritesNothing) {
    create_directory(path() / "out");
    const auto mine = write("out/add.cl", "mine");
    EXPECT_EQ(run(capturing(host("plain", {"gated", "42"}))).status, 42);
    EXPECT_EQ(readFile(mine, 100), "mine");
    const ProcessRun again = run(capturing(host("plain", {"gated"})));
    EXPECT_EQ(again.status, 2);
    EXPECT_EQ(again.out, "");
    EXPECT_THAT(again.err, HasSubstr("already holds an experiment"));
}

TEST_F(Capture, AFullDiskLeavesNoPartOfTheExperiment) {
    create_directory(path() / "out");
    const auto mine = write("out/sizes.cl", "mine");
    // The program limits Lanescope's files to a size that the source fits in, and not all that follows.
    const ProcessRun captured = run(capturing(
        {"sh", "-c", R"(prlimit --pid $PPID --fsize=4096 && exec "$0" driver_choice)", host("plain").front()}));
    EXPECT_EQ(captured.status, 2);
    EXPECT_THAT(captured.err, HasSubstr("File too large"));
    EXPECT_EQ(namesIn(path() / "out"), Words{"sizes.cl"});
    EXPECT_EQ(readFile(mine, 100), "mine");
}

TEST_F(Capture, AFullOrMissingTemporaryFolderIsNamed) {
    const auto temporary = path() / "temporary";
    m_environment["TMPDIR"] = temporary;
    const auto expectFailure = [&](const Words& command, const std::string& cause, int status = 2) {
        const ProcessRun captured = run(command);
        EXPECT_EQ(captured.status, status);
        EXPECT_THAT(captured.err, HasSubstr(cause));
        EXPECT_EQ(namesIn(path() / "out"), Words());
    };
    expectFailure(capturing({"true"}), "temporary: No such file or directory");

    create_directory(temporary);
    Words atOnce = capturing({"true"});
    atOnce.insert(atOnce.begin(), {"prlimit", "--fsize=2"});
    // So low a limit stops even the search for a device.
    expectFailure(atOnce, "File too large", 3);
    expectFailure(
        capturing({"sh", "-c", R"(trap '' XFSZ; exec prlimit --fsize=8000000 "$0" large)", host("plain").front()}),
        "temporary: File too large");
    EXPECT_EQ(namesIn(temporary), Words());
}

TEST_F(Capture, RefusesBadUsage) {
    EXPECT_EQ(run(capturing({"./absent", "--json"})).out, "");
    EXPECT_THAT(run(capturing({"./absent"})).err, HasSubstr("Cannot run ./absent"));
    for (const char* range : {"0", "5-3", "x", "1-2-3"}) {
        EXPECT_THAT(run(capturing({"true"}, {"--launches", range})).err, HasSubstr("not a range")) << range;
    }
}

TEST_F(Capture, StopsAtItsLimitAndSaysSo) {
    const std::string said = run(capturing(host("plain", {"many"}))).err;
    EXPECT_THAT(said, HasSubstr("ends before launch 257"));
    EXPECT_THAT(said, HasSubstr("256 of 301"));
}

TEST_F(Capture, ChoosesByKernelName) {
    EXPECT_EQ(expectFaithful(host("plain", {"many"}), {"--kernel", "sum"})->passes.size(), 1);
}

TEST_F(Capture, ChoosesByLaunchRange) {
    EXPECT_EQ(expectFaithful(host("plain", {"many"}), {"--launches", "299-"})->passes.size(), 3);
}

TEST_F(Capture, FollowsImagesAndSamplers) {
    const auto recording = expectFaithful(host("images"));
    EXPECT_THAT(m_said, testing::Not(HasSubstr("not captured")));
    EXPECT_EQ(findingsOf(*recording), "");
    EXPECT_TRUE(request().experiment.definition->readBack);
    EXPECT_FALSE(recording->verdict) << "the replay differs from what the program read";
    const auto& arguments = recording->plan.passes.front().arguments;
    EXPECT_EQ(std::get<ImageArgument>(arguments[0]).format.toString(), "BGRA UNORM_INT8");
    EXPECT_TRUE(std::get<SamplerArgument>(arguments[2]).linear);
    // A copy of a whole image follows an edit of the kernel that wrote it.
    EXPECT_TRUE(recording->plan.passes[PassIndex(1)].transfers.at(0).source);
}

TEST_F(Capture, NamesWhatItCannotCaptureAndKeepsItsEffect) {
    expectFaithful(host("plain", {"image"}));
    EXPECT_THAT(m_said, HasSubstr("`paint` is not captured: it takes an image3d_t"));
}

} // namespace
} // namespace lanescope
