#include "core/recording/access.h"
#include "core/recording/binding.h"
#include "tests/device/engine/outcomes.h"

#include <fmt/format.h>

#include <random>
#include <set>

// A recording tells the truth about what the device did.

namespace lanescope {
namespace {

Settings settingsFor(std::size_t size, std::size_t groupSize, std::uint64_t seed = 1) {
    return {{{"group_size", std::to_string(groupSize)}}, GeneratedInput{.size = size, .seed = seed}};
}

using Bytes = std::vector<std::byte>;

/// The buffers before a pass, with every traced store to them applied in step order.
Table<BufferIndex, Bytes> replayed(const Recording& recording, PassIndex pass) {
    Table<BufferIndex, Bytes> buffers;
    for (const BufferState& state : recording.passes[pass].before) {
        buffers.add({state.values.bytes().begin(), state.values.bytes().end()});
    }
    const Bindings bindings = bindObjects(*recording.program, recording.plan.passes[pass], recording.plan.buffers);
    const Trace& trace = *recording.passes[pass].trace;
    for (const Event& event : trace.events) {
        const Site& site = recording.program->sites[event.site];
        if (const auto buffer = writesMemory(site) ? bindings[event.object].buffer : std::nullopt) {
            std::ranges::copy(trace.writtenBy(event, site), buffers[*buffer].begin() + event.offset);
        }
    }
    return buffers;
}

void expectFaithful(const Recording& recording) {
    ASSERT_TRUE(recording.verdict);
    EXPECT_TRUE(recording.verdict->verified) << recording.verdict->headline;
    EXPECT_EQ(findingsOf(recording) + notesOf(recording), "");
    const auto unmodified = sharedEngine().runUnmodified(recording);
    for (PassIndex pass; pass < recording.plan.passes.endKey(); ++pass) {
        ASSERT_EQ(recording.passes[pass].trace->groups.size(), recording.plan.passes[pass].range.groupCount());
        const auto replay = replayed(recording, pass);
        for (BufferIndex buffer; buffer < replay.endKey(); ++buffer) {
            SCOPED_TRACE(fmt::format("{} after pass {}", recording.plan.buffers[buffer].name, pass.value));
            const Array& readBack = recording.passes[pass].after[buffer].values;
            EXPECT_TRUE(std::ranges::equal(replay[buffer], readBack.bytes()));
            EXPECT_TRUE(unmodified[pass][buffer] == readBack);
        }
    }
}

class Fidelity : public testing::TestWithParam<const char*> {};

TEST_P(Fidelity, StoresReplayToTheBuffersAndUnmodifiedKernelsAgree) {
    std::mt19937 random(7);
    const auto groupSizes = isThorough() ? std::vector<std::size_t>{2, 4, 8, 32, 256} : std::vector<std::size_t>{2, 32};
    for (const std::size_t group : groupSizes) {
        std::set<std::size_t> sizes{
            0, 1, 2, group - 1, group, group + 1, std::min<std::size_t>(group * group, 1024) + 1};
        for (int extra = isThorough() ? 20 : 2; extra > 0; --extra) {
            sizes.insert(random() % 500);
        }
        for (const std::size_t size : sizes) {
            SCOPED_TRACE(fmt::format("{} values in groups of {}", size, group));
            expectFaithful(*runTarget(GetParam(), settingsFor(size, group, random())));
        }
    }
}

TEST_P(Fidelity, TwoDevicesAgreeAfterEveryPass) {
    RunRequest request = requestFor(GetParam(), settingsFor(21, 4));
    const auto first = sharedEngine().run(request);
    request.device = secondDevice();
    const auto second = sharedEngine().run(request);
    ASSERT_EQ(first->passes.size(), second->passes.size());
    for (PassIndex pass; pass < first->passes.endKey(); ++pass) {
        EXPECT_EQ(replayed(*first, pass), replayed(*second, pass));
        EXPECT_EQ(first->passes[pass].trace->events.size(), second->passes[pass].trace->events.size());
    }
}

INSTANTIATE_TEST_SUITE_P(Lessons, Fidelity,
                         testing::Values("reduce/sequential", "scan/blelloch", "compact/three-pass"));

/// What the traced groups stored in buffers is what the buffers hold.
void expectTraceFitsBuffers(const Recording& recording, PassIndex pass) {
    const auto replay = replayed(recording, pass);
    std::size_t changedBytes = 0;
    for (BufferIndex buffer; buffer < replay.endKey(); ++buffer) {
        const auto before = recording.passes[pass].before[buffer].values.bytes();
        const auto after = recording.passes[pass].after[buffer].values.bytes();
        for (std::size_t byte = 0; byte < before.size(); ++byte) {
            if (replay[buffer][byte] != before[byte]) {
                ++changedBytes;
                ASSERT_EQ(replay[buffer][byte], after[byte]);
            }
        }
    }
    EXPECT_GT(changedBytes, 0U);
}

TEST(TraceGroups, IndependentGroupsAreRunAloneAndKeepTheBuffers) {
    const RunRequest request = requestFor("reduce/sequential", settingsFor(100003, 64));
    const auto whole = sharedEngine().run(request);
    EXPECT_TRUE(whole->verdict.value().verified);
    expectTraceFitsBuffers(*whole, PassIndex(0));
    for (const GroupIndex first : {GroupIndex(700), GroupIndex(100003 / 64)}) {
        const auto moved = sharedEngine().traceGroups(request, *whole, PassIndex(0), first);
        EXPECT_EQ(moved->passes.front().trace->groups.at(0), first);
        EXPECT_EQ(moved->passes.back().trace, whole->passes.back().trace);
        expectTraceFitsBuffers(*moved, PassIndex(0));
    }
}

TEST(TraceGroups, GroupsThatCommunicateAreAllRunAgain) {
    const RunRequest request = requestFor("compact/atomic", settingsFor(10000, 64));
    const auto whole = sharedEngine().run(request);
    ASSERT_TRUE(whole->passes.front().groupsCommunicate);
    const auto moved = sharedEngine().traceGroups(request, *whole, PassIndex(0), GroupIndex(150));
    EXPECT_EQ(moved->passes.front().trace->groups.at(0), GroupIndex(150));
    EXPECT_TRUE(moved->verdict.value().verified);
    // Run alone, the group would have been handed the first places in the output.
    const BufferIndex output = moved->plan.result.value().buffer;
    const Bytes replay = replayed(*moved, PassIndex(0))[output];
    EXPECT_EQ(Bytes(replay.begin(), replay.begin() + 1000), Bytes(1000));
}

TEST(Timing, CoversEveryPass) {
    const auto recording = runTarget("reduce/sequential", settingsFor(100003, 64));
    const Timings timings = sharedEngine().time(*recording).value();
    ASSERT_EQ(timings.passes.size(), recording->passes.size());
    EXPECT_GE(timings.runs, 3U);
    EXPECT_FALSE(timings.emulated);
    for (const Duration& duration : {timings.upload, timings.passes.front(), timings.wall}) {
        EXPECT_GT(duration.low, 0);
        EXPECT_LE(duration.low, duration.median);
        EXPECT_LE(duration.median, duration.high);
    }
    EXPECT_GE(timings.wall.median, timings.passes.front().median);
}

} // namespace
} // namespace lanescope
