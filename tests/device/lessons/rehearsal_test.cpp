// Passes that run while the plan is made: `setup` and `read`.

#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

using testing::HasSubstr;

constexpr std::string_view halvingKernels = R"(
kernel void scale(global const int* input, global int* data, int shift) {
    data[get_global_id(0) + shift] = 8 * input[get_global_id(0)];
}
kernel void halve(global int* data, global int* changed, int shift) {
    int i = get_global_id(0);
    if (data[i + shift] % 2 == 0 || shift) { data[i] /= 2; atomic_inc(changed); }
}
)";

constexpr std::string_view setupPass = R"(
[[pass]]
setup = true
kernel = "scale"
args.shift = "setup_shift"
)";

constexpr std::string_view halvingPass = R"(
[[pass]]
kernel = "halve"
buffers.changed = { size = 1, fill = 0 }
read.changes = "changed"
until = "changes == 0"
)";

std::shared_ptr<const Recording> runHalving(std::string_view first, std::string_view second, Settings settings = {}) {
    const ScratchFolder folder;
    std::ignore = folder.write("halve.cl", halvingKernels);
    const std::string head = R"(format = 1
        source = "halve.cl"
        input = [3, 10]
        parameters = { group_size = 1, shift = 0, setup_shift = 0 }
        buffers.data = { size = "n", fill = 1 }
        result = "data")";
    const auto path = folder.write("halve.toml", head + std::string(first) + std::string(second));
    return sharedEngine().run({openExperiment(path), std::move(settings), secondDevice()});
}

TEST(Rehearsal, SetupIsNoPassAndAReadEndsTheRepeats) {
    const auto recording = runHalving(setupPass, halvingPass);
    EXPECT_EQ(findingsOf(*recording) + notesOf(*recording), "");
    EXPECT_EQ(numbersOf(recording->plan.buffers[BufferIndex{1}].initial.value()), (Numbers{24, 80}));
    EXPECT_EQ(numbersOf(recording->result), (Numbers{3, 5}));
    EXPECT_EQ(recording->passes.size(), 5U);
}

TEST(Rehearsal, APassThatOverrunsIsTheLastAndHasItsFinding) {
    const auto recording = runHalving(setupPass, halvingPass, {{{"shift", "1"}}});
    EXPECT_EQ(recording->passes.size(), 1U);
    EXPECT_THAT(findingsOf(*recording), HasSubstr("data[2]"));
}

TEST(Rehearsal, ASetupThatIsFaultyOrLateIsRefused) {
    const auto refusal = [](const char* words) { return testing::ThrowsMessage<InputError>(HasSubstr(words)); };
    EXPECT_THAT([] { runHalving(setupPass, halvingPass, {{{"setup_shift", "1"}}}); }, refusal("data[2]"));
    EXPECT_THAT([] { runHalving(halvingPass, setupPass); }, refusal("must come before"));
}

} // namespace
} // namespace lanescope
