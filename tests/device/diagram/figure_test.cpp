#include "tests/device/diagram/figures.h"

#include "ui/figure/flow/value_text.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace lanescope::diagram {
namespace {

Figure figureOf(const std::string& kernel, const NdRange& range, const std::vector<TestArgument>& arguments) {
    return buildFigure(*runKernel(kernel, range, arguments), PassIndex(0));
}

TEST(Figure, AReductionOfSixteenHasTheTextbooksEdges) {
    const auto recording = runLesson("reduce/sequential", TypedInput{"3 1 4 1 5 9 2 6 5 3 5 8 9 7 9 3"}, 16);
    const Figure figure = buildFigure(*recording, PassIndex(0));
    ASSERT_EQ(figure.rows.size(), 7U);
    for (std::int64_t row = 2, stride = 8; stride > 0; ++row, stride /= 2) {
        Links expected;
        for (std::int64_t item = 0; item < stride; ++item) {
            expected.insert({{item, item}, {item + stride, item}});
        }
        EXPECT_EQ(linksInto(figure, row), expected) << "stride " << stride;
    }
    EXPECT_EQ(rowText(figure, 2), "8 4 9 9 14 16 11 9 5 3 5 8 9 7 9 3");
    EXPECT_EQ(rowText(figure, 6), "80");
}

TEST(Figure, ABlellochScanOfEightHasTheTextbooksEdges) {
    const Figure figure = buildFigure(*runLesson("scan/blelloch", TypedInput{"3 1 7 0 4 1 6 3"}, 4), PassIndex(0));
    std::vector<Links> levels;
    for (RowIndex row; row < figure.rows.endKey(); ++row) {
        if (figure.memoryOf(row).space == Space::Local) {
            levels.push_back(linksInto(figure, row.value));
        }
    }
    const std::vector<Links> expected{
        {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}, {6, 6}, {7, 7}},
        {{0, 1}, {1, 1}, {2, 3}, {3, 3}, {4, 5}, {5, 5}, {6, 7}, {7, 7}},
        {{1, 3}, {3, 3}, {5, 7}, {7, 7}},
        {{3, 7}, {7, 7}},
        {},
        {{7, 3}, {3, 7}, {7, 7}},
        {{3, 1}, {1, 3}, {3, 3}, {7, 5}, {5, 7}, {7, 7}},
        {{1, 0}, {0, 1}, {1, 1}, {3, 2}, {2, 3}, {3, 3}, {5, 4}, {4, 5}, {5, 5}, {7, 6}, {6, 7}, {7, 7}}};
    EXPECT_EQ(levels, expected);
    EXPECT_EQ(rowText(figure, figure.rows.size() - 1), "0 3 4 11 11 15 16 22");
}

TEST(Figure, EachArmOfAChoiceHasItsOwnOperator) {
    const auto recording =
        runPlan(kernelPlan(R"(
        kernel void k(global int* in, global int* out) {
            int i = get_global_id(0), own = in[i];
            out[i] = i == 0 ? min(in[0], in[1]) : i == 1 ? max(own, in[0]) : i == 2 ? own : own - in[0];
        })",
                           "k", lineOf(4, 4), {bufferOf("in", {5, 2, 7, 9}), unsetBuffer("out", 4)}));
    const DataFlow flow = buildFlow(*recording, PassIndex());
    Texts symbols(4);
    for (const Access& write : flow.actions.back().writes) {
        const Value& value = flow.values[write.value];
        symbols.at(value.index) =
            value.operation ? symbolOf(recording->plan, recording->program->sites[*value.operation]) : "";
    }
    EXPECT_EQ(symbols, (Texts{"min", "max", "", "−"}));
}

TEST(Figure, ASwapIsOneRowOfCrossingEdges) {
    const Figure figure =
        figureOf("swap", lineOf(2, 2), {bufferOf("in", {1, 2, 3, 4}), unsetBuffer("out", 4), LocalArgument{16}});
    ASSERT_EQ(rowNames(figure), (Texts{"in", "s", "s", "out"}));
    EXPECT_EQ(linksInto(figure, 2), (Links{{0, 1}, {1, 0}, {2, 3}, {3, 2}}));
    EXPECT_EQ(rowText(figure, 3), "2 1 4 3");
    EXPECT_EQ(figure.firstFramedRow, RowIndex(1));
    EXPECT_EQ(figure.endFramedRow, RowIndex(3));
}

TEST(Figure, AValueThatWaitsAcrossABarrierTakesNoRow) {
    const Figure figure = figureOf("wait", lineOf(4, 4), {bufferOf("data", {1, 2, 3, 4})});
    ASSERT_EQ(rowNames(figure), (Texts{"data", "data", "data"}));
    EXPECT_EQ(rowText(figure, 1), "1 3 5 7");
    EXPECT_EQ(linksInto(figure, 2), (Links{{0, 0}, {1, 1}, {0, 2}, {2, 2}, {1, 3}, {3, 3}}));
    ASSERT_EQ(figure.barriers.size(), 4U);
    EXPECT_TRUE(figure.barriers[0].late);
    EXPECT_FALSE(figure.barriers[1].late);
}

TEST(Figure, AtomicsFromAllGroupsMeetInOneCell) {
    const Figure figure =
        figureOf("count", lineOf(8, 4), {bufferOf("in", {2, 0, 2, 2, 0, 2, 1, 2}), bufferOf("bins", {0, 0, 0})});
    ASSERT_EQ(rowNames(figure), (Texts{"in", "bins"}));
    EXPECT_EQ(rowText(figure, 1), "2 1 5");
    Links chosen;
    for (const Edge& edge : figure.rows.back().edges) {
        EXPECT_TRUE(edge.address);
        chosen.emplace(figure.valueOf(edge.from.cell).index, figure.valueOf(edge.to).index);
    }
    EXPECT_EQ(chosen, (Links{{0, 2}, {1, 0}, {2, 2}, {3, 2}, {4, 0}, {5, 2}, {6, 1}, {7, 2}}));
}

TEST(Figure, EachTicketCarriesWhatItsAtomicReturned) {
    const auto recording = runLesson("compact/atomic", TypedInput{"1 99 2 3"}, 4);
    const Figure figure = buildFigure(*recording, PassIndex(0));
    const Trace& trace = *recording->passes.front().trace;
    std::multiset<std::string> tickets;
    for (const Edge& edge : figure.rows.at(2).edges) {
        const std::optional<EventIndex> load = figure.flow.dependencies[edge.dependency].load;
        ASSERT_TRUE(load);
        const Event& atomic = trace.events[*load];
        const Site& site = recording->program->sites[atomic.site];
        tickets.insert(shortText(site.type, trace.valueOf(atomic, site)));
    }
    EXPECT_EQ(tickets, (std::multiset<std::string>{"0", "1", "2"}));
    EXPECT_EQ(rowText(figure, 1), "3");
}

TEST(Figure, ALongStridedLoopStaysAsWideAsItsWorkItems) {
    Numbers numbers(400);
    std::iota(numbers.begin(), numbers.end(), 0);
    const Figure figure =
        figureOf("stride", lineOf(4, 2), {bufferOf("in", numbers), unsetBuffer("out", 4), valueOf(400)});
    EXPECT_EQ(figure.columns, 4);
    EXPECT_EQ(rowText(figure, 2), "4 5 6 7");
    EXPECT_EQ(rowText(figure, 3), "4 6 8 10");
    ASSERT_EQ(figure.longLoops.size(), 1U);
    EXPECT_EQ(figure.longLoops.front().starts.size(), 101U);
}

TEST(Figure, AnAccessOutOfBoundsGetsACellBeyondTheEnd) {
    const Figure figure = figureOf("overrun", lineOf(4, 4), {bufferOf("in", {1, 2, 3, 4}), unsetBuffer("out", 4)});
    EXPECT_EQ(rowText(figure, 0).substr(0, 9), "1 2 3 4 !");
    EXPECT_LE(figure.columns, 6);
}

TEST(Figure, AWriteOutOfBoundsGetsACellBeyondTheEnd) {
    const Figure figure = figureOf("spill", lineOf(4, 4), {bufferOf("in", {1, 2, 3, 4}), LocalArgument{16}});
    EXPECT_EQ(rowText(figure, 1), "? ? 1 2 ! !");
}

TEST(Figure, AnAccessBeforeTheStartGetsACellThere) {
    const Figure figure = figureOf("underrun", lineOf(4, 4), {bufferOf("in", {1, 2, 3, 4}), unsetBuffer("out", 4)});
    EXPECT_EQ(rowText(figure, 0), "! 1 2 3 4");
}

TEST(Figure, TheHalvesOfADoubleBufferShareColumns) {
    const Figure figure = figureOf("buffers", lineOf(4, 4), {bufferOf("in", {1, 2, 3, 4}), unsetBuffer("out", 4)});
    EXPECT_EQ(figure.columns, 4);
    EXPECT_EQ(rowText(figure, 2), "1 3 5 7");
    EXPECT_EQ(rowText(figure, 3), "1 3 6 10");
}

TEST(Figure, WhatOnlyChoosesAnAddressSuppliesNoValue) {
    const Figure figure =
        figureOf("roles", lineOf(2, 2), {bufferOf("in", {-5, 6}), bufferOf("where", {1, 0}), unsetBuffer("out", 2)});
    ASSERT_EQ(rowNames(figure), (Texts{"in", "where", "out"}));
    EXPECT_EQ(linksInto(figure, 2), (Links{{0, 1}, {1, 0}}));
    for (const Edge& edge : figure.rows.back().edges) {
        if (!figure.cells[edge.from.cell].parked) {
            EXPECT_EQ(edge.address, figure.memoryOf(edge.from.row).name == "where");
        }
    }
}

TEST(Figure, TheLastIterationGetsARowAsTheOthersDo) {
    const Figure figure = figureOf("running", lineOf(1, 1), {bufferOf("in", {1, 2, 3, 4}), unsetBuffer("out", 4)});
    EXPECT_EQ(std::ranges::count(rowNames(figure), "out"), 4);
}

TEST(Figure, AVectorIsOneCellFedByItsLanes) {
    const Figure figure = figureOf("vectors", lineOf(2, 2), {bufferOf("in", {1, 2, 3, 4}), unsetBuffer("out", 4)});
    EXPECT_EQ(rowText(figure, 1), "2\n1 4\n3");
    EXPECT_EQ(linksInto(figure, 1), (Links{{0, 0}, {1, 0}, {2, 1}, {3, 1}}));
}

TEST(DataFlow, NamesWhatGoesIntoWhatByElementAndStep) {
    const DataFlow flow = buildFlow(
        *runKernel("roles", lineOf(2, 2), {bufferOf("in", {-5, 6}), bufferOf("where", {1, 0}), unsetBuffer("out", 2)}),
        PassIndex(0));
    const auto nameOf = [&](ValueIndex index) {
        const Value& value = flow.values[index];
        return flow.memories[value.memory].name + std::to_string(flow.numberOf(value)) + "=" + shortText(flow, value);
    };
    std::set<std::string> supplied;
    for (const Dependency& dependency : flow.dependencies) {
        EXPECT_TRUE(!flow.values[dependency.from].isWritten() ||
                    flow.values[dependency.from].step < flow.values[dependency.to].step);
        if (!dependency.address) {
            supplied.insert(nameOf(dependency.from) + " " + nameOf(dependency.to));
        }
    }
    EXPECT_EQ(supplied, (std::set<std::string>{"in0=-5 x0=-5", "in1=6 x1=6", "where0=1 at0=1", "where1=0 at1=0",
                                               "x0=-5 out1=5", "x1=6 out0=6"}));
}

TEST(DataFlow, AWriteToPartOfAnElementKeepsTheRest) {
    const DataFlow flow =
        buildFlow(*runKernel("halves", lineOf(2, 2), {bufferOf("pairs", Numbers(102, 7))}), PassIndex(0));
    ASSERT_EQ(flow.values.size(), 2U);
    EXPECT_EQ(shortText(flow, flow.values.back()), "7\n9");
}

TEST(CellText, ShortensOnlyFloatsAndLimits) {
    const auto text = [](Scalar number) {
        const auto size = static_cast<std::uint32_t>(sizeOf(number.type));
        return shortText({.scalar = number.type, .bytes = size}, std::as_bytes(std::span(&number.bits, 1)).first(size));
    };
    EXPECT_EQ(text(Scalar::fromDouble(ScalarType::Float, 1.0 / 3)), "0.333");
    EXPECT_EQ(text(Scalar::fromDouble(ScalarType::Float, -0.0)), "-0");
    EXPECT_EQ(text(Scalar::parse(ScalarType::Float, "nan")), "NaN");
    EXPECT_EQ(text(Scalar::highest(ScalarType::Int)), "MAX");
    EXPECT_EQ(text(Scalar::highest(ScalarType::UChar)), "255");
    EXPECT_EQ(text(Scalar::parse(ScalarType::Long, "9007199254740993")), "9007199254740993");
}

} // namespace
} // namespace lanescope::diagram
