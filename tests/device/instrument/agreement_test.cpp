#include "core/base/files.h"
#include "core/base/paths.h"
#include "tests/device/instrument/kernel_generator.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/screening.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace lanescope {
namespace {

Numbers probeInput() {
    std::mt19937 random(1);
    Numbers input(32);
    std::ranges::generate(input, [&] { return random() % 100; });
    return input;
}

Plan probePlan(const std::string& text, const std::string& kernel) {
    return kernelPlan(text, kernel, lineOf(32, 8), {bufferOf("in", probeInput()), bufferOf("out", Numbers(512))});
}

/// The same launch in the optimised build that `check` uses.
Numbers checkedOutput(const std::string& text) {
    const ScratchFolder folder;
    std::ignore = folder.write("probe.cl", text);
    const std::string launch =
        fmt::format("probe.cl probe 32 1 1 8 1 1\n<size=128> {}\n<size=2048 fill=0>", fmt::join(probeInput(), " "));
    RunRequest request = requestFor(folder.write("probe.sim", launch));
    request.forPicture = false;
    const auto checked = sharedEngine().run(request);
    EXPECT_EQ(findingsOf(*checked), "");
    EXPECT_EQ(checked->passes.front().checkedGroups, 4U) << notesOf(*checked);
    return numbersOf(finalBuffer(*checked, "out"));
}

/// Runs `probe` traced and checked, and expects what the judge's own compiler makes of it. A file whose `probe` not
/// every device can compile has a plain kernel `expected` to stand in for it.
void expectAgreement(const std::string& text, const DeviceInfo& judge) {
    const auto traced = runPlan(probePlan(text, "probe"));
    ASSERT_EQ(findingsOf(*traced), "");
    ASSERT_EQ(traced->passes.front().trace->groups.size(), 4U) << notesOf(*traced);

    const bool hasStandIn = text.find("kernel void expected") != std::string::npos;
    Plan plain =
        hasStandIn ? probePlan(text.substr(text.find("kernel void expected")), "expected") : probePlan(text, "probe");
    if (judge.platform == "Oclgrind") {
        plain.source.options = {"-cl-opt-disable"};
    }
    const auto original = runPlan(plain, judge);
    const Numbers expected = numbersOf(sharedEngine().runUnmodified(*original).back().back());
    const Numbers actual = numbersOf(finalBuffer(*traced, "out"));
    EXPECT_NE(expected, Numbers(expected.size()));
    for (std::size_t index = 0; index < expected.size(); ++index) {
        ASSERT_EQ(actual[index], expected[index]) << "work-item " << index / 16 << ", output " << index % 16;
    }
    EXPECT_EQ(checkedOutput(text), expected);
}

class Construct : public testing::TestWithParam<std::string> {};

TEST_P(Construct, GivesTheSameResultTraced) {
    expectAgreement(readFile(dataDirectory() / "constructs" / (GetParam() + ".cl"), 1 << 16), testDevice());
}

TEST_P(Construct, GivesTheSameResultScreened) {
    if (isThorough() || GetParam() == "pointers") {
        const std::string text = readFile(dataDirectory() / "constructs" / (GetParam() + ".cl"), 1 << 16);
        EXPECT_FALSE(compareScreenWithLog(probePlan(text, "probe")).hasFindings);
    } else {
        GTEST_SKIP() << "An optimised build takes long.";
    }
}

INSTANTIATE_TEST_SUITE_P(Every, Construct,
                         testing::Values("atomics_and_copies", "barriers", "contraction", "control", "divergent_loop",
                                         "half_functions", "halves", "opencl2", "pointers", "sub_groups", "vectors"),
                         [](const auto& test) { return test.param; });

class RandomKernel : public testing::TestWithParam<std::uint32_t> {};

TEST_P(RandomKernel, GivesTheSameResultTraced) {
    const std::string text = randomKernel(GetParam());
    SCOPED_TRACE(text);
    // PoCL gets some of these wrong as they stand, and so does Oclgrind when it optimises.
    const char* judge = std::getenv("LANESCOPE_JUDGE_DEVICE");
    expectAgreement(text, judge != nullptr ? sharedEngine().findDevice(judge) : secondDevice());
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomKernel, testing::Range(0U, isThorough() ? 300U : 6U));

class ScreenedKernel : public testing::TestWithParam<std::uint32_t> {};

TEST_P(ScreenedKernel, PassesWithTheResultOfItsLog) {
    const std::string text = randomKernel(GetParam());
    // A shadow stands for a whole number, so reading a byte of one is left to the log.
    const bool readsBytes = text.find("(global uchar*)mine") != std::string::npos;
    EXPECT_TRUE(compareScreenWithLog(probePlan(text, "probe")).passedScreen || readsBytes) << text;
}

INSTANTIATE_TEST_SUITE_P(Seeded, ScreenedKernel, testing::Range(0U, isThorough() ? 300U : 1U));

} // namespace
} // namespace lanescope
