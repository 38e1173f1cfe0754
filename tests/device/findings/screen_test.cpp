// The screen may suspect too much, but must never pass a launch in which the log shows a finding.

#include "tests/support/repeated.h"
#include "tests/support/running.h"
#include "tests/support/screening.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

namespace lanescope {
namespace {

/// One kernel serves all launches: each work-item does what its part of the script says.
constexpr const char* player = R"(
kernel void play(global const int4* script, global const int* flags, global int* set, global int* unset) {
    local int shared[4];
    int own[2];
    if (flags[0]) {
        shared[get_local_id(0)] = own[0] = own[1] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    int sum = 0;
    MORE
    for (int round = 0; round < 3; ++round) {
        for (int turn = 0; turn < 2; ++turn) {
            const int4 order = script[(get_global_id(0) * 3 + round) * 2 + turn];
            const int cell = order.y, value = order.z;
            global int* buffer = order.w ? set : unset;
            switch (order.x) {
            case 1: sum += shared[cell]; break;
            case 2: shared[cell] = value; break;
            case 3: atomic_add(shared + cell, value); break;
            case 4: sum += buffer[cell]; break;
            case 5: buffer[cell] = value; break;
            case 6: atomic_add(buffer + cell, value); break;
            case 7: set[cell] = value; break;
            case 8: sum += own[cell % 2]; break;
            case 9: own[cell % 2] = value; break;
            case 10: ((global short*)unset)[cell] = value; break;
            case 11: vstore2((int2)value, 0, set + cell); break;
            case 12: return;
            }
        }
        if (flags[1 + round] == 1)
            barrier(CLK_LOCAL_MEM_FENCE);
        if (flags[1 + round] == 2)
            barrier(CLK_GLOBAL_MEM_FENCE);
    }
})";

constexpr std::size_t groupSize = 4;
constexpr std::size_t groups = 3;
constexpr std::size_t turnsPerItem = 6;
enum Order : std::uint8_t { ReadLocal = 1, StoreLocal, AddLocal, ReadGlobal, StoreGlobal, AddGlobal, Orders = 12 };

/// A few orders of a few kinds on a few cells, so that many scripts are right and most of the others only just wrong.
Numbers randomScript(std::mt19937& random) {
    const std::size_t turns = groups * groupSize * turnsPerItem;
    const std::array kinds{1 + random() % Orders, 1 + random() % AddGlobal, 1 + random() % AddGlobal};
    const std::size_t usedKinds = 1 + random() % kinds.size();
    const std::size_t usedTurns = random() % 2 == 0 ? turns : groupSize * turnsPerItem;
    const std::size_t firstTurn = usedTurns == turns ? 0 : random() % groups * usedTurns;
    const std::size_t buffer = random() % 2;
    Numbers script(4 * turns);
    for (std::size_t orders = 2 + random() % 5; orders > 0; --orders) {
        const std::size_t cell = random() % 64 == 0 ? 4 : random() % 2;
        const std::array<std::size_t, 4> order{kinds.at(random() % usedKinds), cell, random() % 4 / 3, buffer};
        std::ranges::copy(order, &script[4 * (firstTurn + random() % usedTurns)]);
    }
    return script;
}

/// The screen of a program with many accesses is built in another way.
Plan planOf(const Numbers& script, const Numbers& flags, bool isLong = false) {
    return kernelPlan(
        fmt::format("#define MORE {}\n{}", repeatedText("sum += flags[0];", isLong ? 40 : 0), player), "play",
        lineOf(groups * groupSize, groupSize),
        {bufferOf("script", script), bufferOf("flags", flags), bufferOf("set", Numbers(4)), unsetBuffer("unset", 4)});
}

TEST(Screen, PassesOnlyWhatTheLogDoes) {
    std::mt19937 random(1);
    std::size_t faulty = 0;
    std::size_t passed = 0;
    const std::size_t launches = isThorough() ? 20000 : 600;
    for (std::size_t launch = 0; launch < launches && !HasFailure(); ++launch) {
        const auto roll = [&](std::uint32_t sides) { return static_cast<std::int64_t>(random() % sides); };
        const Numbers flags{roll(4), roll(3), roll(3), roll(3)};
        Plan plan = planOf(randomScript(random), flags, launch >= launches * 3 / 4);
        if (launch % 3 == 0) {
            // The second pass finds some cells set by the first.
            plan.passes.push_back(plan.passes.front());
            plan.passes.back().arguments.front() = plan.buffers.add(bufferOf("later", randomScript(random)));
        }
        SCOPED_TRACE(fmt::format("launch {}", launch));
        const ScreenTrial trial = compareScreenWithLog(plan, launch % 2);
        faulty += trial.hasFindings ? 1 : 0;
        passed += trial.passedScreen ? 1 : 0;
    }
    EXPECT_GT(faulty, launches / 4);
    EXPECT_GT(passed, (launches - faulty) * 3 / 4);
}

TEST(Screen, AValueThatReplacedAnotherHidesNoRace) {
    // The last group stores 1 and then 0, and the first stores 0. Either may run first.
    for (const std::size_t twice : {std::size_t{0}, groups - 1}) {
        Numbers script(4 * groups * groupSize * turnsPerItem);
        const auto store = [&](std::size_t group, std::size_t turn, std::int64_t value) {
            std::ranges::copy(Numbers{StoreGlobal, 0, value, 1},
                              &script[4 * (group * groupSize * turnsPerItem + turn)]);
        };
        store(twice, 0, 1);
        store(twice, 1, 0);
        store(1, 0, 0);
        EXPECT_FALSE(compareScreenWithLog(planOf(script, {1, 0, 0, 0})).passedScreen);
    }
}

} // namespace
} // namespace lanescope
