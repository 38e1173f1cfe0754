#include "core/recording/access.h"
#include "core/recording/memory.h"
#include "tests/support/running.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace lanescope {
namespace {

using testing::ElementsAre;

/// The cells whose loads supplied a value, through any operations and variables.
void addLoadedCells(const ProgramMap& program, const Trace& trace, const Event& event,
                    std::vector<std::int64_t>& cells) {
    for (const EventIndex index : trace.valueSourcesOf(event)) {
        const Event& source = trace.events[index];
        if (program.sites[source.site].kind == SiteKind::Load) {
            cells.push_back(source.offset / 4);
        } else {
            addLoadedCells(program, trace, source, cells);
        }
    }
}

/// For each step in a loop that combines values, "0<0+4 1<1+5": the cells written, and those they were made from.
std::vector<std::string> edgesInLoops(const Recording& recording) {
    const ProgramMap& program = *recording.program;
    const Trace& trace = *recording.passes.at(0).trace;
    std::vector<std::string> steps;
    for (const Step& step : trace.steps) {
        std::vector<std::string> edges;
        for (const Event& event : trace.eventsOf(step)) {
            std::vector<std::int64_t> cells;
            if (program.sites[event.site].kind == SiteKind::Store && !step.iterations.empty()) {
                addLoadedCells(program, trace, event, cells);
            }
            std::sort(cells.begin(), cells.end());
            if (cells.size() > 1) {
                edges.push_back(fmt::format("{}<{}", event.offset / 4, fmt::join(cells, "+")));
            }
        }
        if (!edges.empty()) {
            steps.push_back(fmt::to_string(fmt::join(edges, " ")));
        }
    }
    return steps;
}

TEST(Trace, OfAReductionIsTheTextbookTree) {
    EXPECT_THAT(edgesInLoops(*runTarget("reduce/sequential", {{{"group_size", "16"}}})),
                ElementsAre("0<0+8 1<1+9 2<2+10 3<3+11 4<4+12 5<5+13 6<6+14 7<7+15", "0<0+4 1<1+5 2<2+6 3<3+7",
                            "0<0+2 1<1+3", "0<0+1"));
}

TEST(Trace, OfABlellochScanIsTheTextbookPairOfSweeps) {
    EXPECT_THAT(edgesInLoops(*runTarget("scan/blelloch", {{{"group_size", "4"}}, TypedInput{"3 1 7 0 4 1 6 3"}})),
                ElementsAre("1<0+1 3<2+3 5<4+5 7<6+7", "3<1+3 7<5+7", "7<3+7", "7<3+7", "3<1+3 7<5+7",
                            "1<0+1 3<2+3 5<4+5 7<6+7"));
}

void expectReplayGivesTheBuffers(const Recording& recording) {
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        const PassRecord& record = recording.passes[pass];
        ASSERT_EQ(record.trace->groups.size(), recording.plan.passes[pass].range.groupCount());
        const Memory memory(recording, pass);
        const StepIndex last(record.trace->steps.size() - 1);
        for (BufferIndex buffer; buffer < record.after.endKey(); ++buffer) {
            const auto valueIn = [&](const BufferStates& states, std::size_t index) {
                return states[buffer].isWritten(index) ? std::optional(states[buffer].values[index]) : std::nullopt;
            };
            for (std::size_t index = 0; index < record.after[buffer].values.size(); ++index) {
                ASSERT_EQ(memory.at(buffer, index, std::nullopt).value, valueIn(record.before, index));
                ASSERT_EQ(memory.at(buffer, index, last).value, valueIn(record.after, index))
                    << recording.plan.title << ": " << recording.plan.buffers[buffer].name << '[' << index << ']';
            }
        }
    }
}

void expectLoadsSawTheirWriters(const Recording& recording) {
    for (const PassRecord& pass : recording.passes) {
        for (const Event& event : pass.trace->events) {
            const Site& site = recording.program->sites[event.site];
            if (site.kind != SiteKind::Load || recording.program->objects[event.object].space != Space::Local) {
                continue;
            }
            ASSERT_EQ(event.valueLinks, 1U);
            const Event& write = pass.trace->events[pass.trace->valueSourcesOf(event).front()];
            ASSERT_EQ(std::pair(write.group, write.offset), std::pair(event.group, event.offset));
            ASSERT_TRUE(std::ranges::equal(pass.trace->valueOf(event, site),
                                           pass.trace->writtenBy(write, recording.program->sites[write.site])));
        }
    }
}

TEST(Trace, ReplaysToTheBuffersThatWereReadBack) {
    std::mt19937 random(5);
    for (const char* lesson : {"reduce/sequential", "scan/blelloch", "compact/three-pass", "compact/atomic",
                               "histogram/local", "pitfall/missing-barrier", "pitfall/lost-update"}) {
        for (int round = 0; round < (isThorough() ? 20 : 3); ++round) {
            const Settings settings{{{"group_size", std::to_string(4U << (random() % 3))}},
                                    GeneratedInput{.size = 1 + random() % 60, .seed = random()}};
            const auto recording = runTarget(lesson, settings);
            expectReplayGivesTheBuffers(*recording);
            expectLoadsSawTheirWriters(*recording);
        }
    }
}

TEST(Trace, ReplaysWritesThatRaceOrSplitAnElement) {
    expectReplayGivesTheBuffers(*runPlan(kernelPlan(R"(
        kernel void k(global int* out) {
            if (get_global_id(0) == 5) out[0] = 1;
            if (get_global_id(0) == 0) out[0] = 2;
            ((global char*)out)[5 + get_global_id(0)] = get_global_id(0);
        })",
                                                    "k", lineOf(8, 8), {bufferOf("out", {9, 9, 9, 9})})));
}

TEST(Trace, ChainsAtomicsInTheOrderTheyHappened) {
    const auto recording = runPlan(kernelPlan(R"(
        kernel void k(global int* total) {
            for (int round = 0; round < 3; ++round)
                atomic_add(total, (int)(get_global_id(0) + round) % 3 - 1);
        })",
                                              "k", lineOf(12, 4), {bufferOf("total", {0})}));
    const Trace& trace = *recording->passes.at(0).trace;
    std::size_t chained = 0;
    for (auto link = Memory(*recording, {}).at(BufferIndex(0), 0, StepIndex(trace.steps.size() - 1)).writer;
         link && chained < 100; ++chained) {
        const auto sources = trace.valueSourcesOf(trace.events[*link]);
        const bool continues =
            !sources.empty() && isAccess(recording->program->sites[trace.events[sources.back()].site].kind);
        link = continues ? std::optional(sources.back()) : std::nullopt;
    }
    EXPECT_EQ(chained, 36U);
}

TEST(Trace, AlignsWorkItemsByCallAndIteration) {
    const auto recording = runPlan(kernelPlan(R"(
        void put(global int* out, int count) {
            if (count == 0) return;
            for (int i = 0; i < count; ++i)
                out[get_local_id(0)] = i;
        }
        kernel void k(global int* out) {
            for (int round = 0; round < 2; ++round) {
                if (get_local_id(0) == 1 && round == 0) continue;
                put(out, get_local_id(0));
            }
            out[get_local_id(0)] = 9;
        })",
                                              "k", lineOf(3, 3), {unsetBuffer("out", 3)}));
    const Trace& trace = *recording->passes.at(0).trace;
    std::vector<std::string> steps;
    for (const Step& step : trace.steps) {
        std::string text = fmt::format("{} calls, at", step.calls.size());
        for (const auto& iteration : step.iterations) {
            text += fmt::format(" {}", iteration.second);
        }
        text += ", items";
        for (const Event& event : trace.eventsOf(step)) {
            text += recording->program->sites[event.site].kind == SiteKind::Store ? fmt::format(" {}", event.item.value)
                                                                                  : "";
        }
        if (step.kind == Step::Kind::Data) {
            steps.push_back(text);
        }
    }
    EXPECT_THAT(steps, ElementsAre("1 calls, at 0 0, items 2", "1 calls, at 0 1, items 2", "1 calls, at 1 0, items 1 2",
                                   "1 calls, at 1 1, items 2", "0 calls, at, items 0 1 2"));
}

TEST(Trace, LinksACollectiveToTheLanesItCombines) {
    Plan plan = kernelPlan(R"(
        kernel void k(global int* in, global int* out) {
            int x = in[get_local_id(0)];
            out[get_local_id(0)] = sub_group_scan_exclusive_add(x) + sub_group_broadcast(x, 3);
        })",
                           "k", lineOf(8, 8), {bufferOf("in", Numbers(8)), unsetBuffer("out", 8)});
    plan.source.subGroupWidth = 4;
    const auto recording = runPlan(plan);
    const Trace& trace = *recording->passes.at(0).trace;
    const auto writer = Memory(*recording, {}).at(BufferIndex(1), 6, StepIndex(trace.steps.size() - 1)).writer;
    std::vector<std::int64_t> cells;
    addLoadedCells(*recording->program, trace, trace.events[writer.value()], cells);
    EXPECT_THAT(cells, testing::UnorderedElementsAre(4, 5, 7));
}

} // namespace
} // namespace lanescope
