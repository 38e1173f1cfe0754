#include "core/analysis/inquiry/account.h"
#include "tests/device/diagram/figures.h"
#include "ui/figure/flow/cell_text.h"
#include "ui/figure/layout/lighting.h"
#include "ui/figure/page.h"

#include <QImage>
#include <gtest/gtest.h>

namespace lanescope::diagram {
namespace {

Texts lessonIds() {
    if (!isThorough()) {
        return {"reduce/dot",      "scan/look-back", "compact/three-pass",
                "histogram/local", "basics/gather",  "subgroup/scan"};
    }
    Texts ids;
    for (const Experiment& lesson : catalogue()) {
        ids.push_back(lesson.id);
    }
    return ids;
}

void expectEdgesCarryWhatWasRead(const Recording& recording, const Figure& figure) {
    const Trace& trace = *recording.passes[figure.pass].trace;
    for (RowIndex row; row < figure.rows.endKey(); ++row) {
        for (const Edge& edge : figure.rows[row].edges) {
            const Cell& source = figure.cells[edge.from.cell];
            if (source.parked) {
                continue;
            }
            EXPECT_LT(edge.from.row, row);
            EXPECT_EQ(figure.cellAt(edge.from.row, source.column, afterAllSteps), edge.from.cell);
            if (!edge.load) {
                continue;
            }
            const Event& load = trace.events[*edge.load];
            const std::span<const std::byte> read = trace.valueOf(load, recording.program->sites[load.site]);
            const bool isLoad = recording.program->sites[load.site].kind == SiteKind::Load;
            if (isLoad && read.size() == figure.valueOf(source).size()) {
                EXPECT_TRUE(std::ranges::equal(read, figure.valueOf(source))) << "row " << row.value;
            }
        }
    }
}

void expectLastRowsMatchTheDevice(const Recording& recording, const Figure& figure) {
    for (const Storage& memory : figure.memories) {
        for (int column = 0; column < figure.columns && memory.buffer && memory.layout != Storage::Layout::ByItem;
             ++column) {
            const std::optional<CellIndex> index = figure.cellAt(memory.rows.back(), column, afterAllSteps);
            if (!index || figure.cells[*index].content != Cell::Content::Value) {
                continue;
            }
            const Cell& cell = figure.cells[*index];
            const std::span<const std::byte> after = recording.passes[figure.pass].after[*memory.buffer].values.bytes();
            EXPECT_TRUE(std::ranges::equal(figure.valueOf(cell),
                                           after.subspan(cell.index * memory.element.bytes, memory.element.bytes)))
                << memory.name << "[" << cell.index << "]";
        }
    }
}

/// Before the first step, buffers show only what they held before the pass.
void expectNoValueBeforeItsTime(const Recording& recording, const Figure& figure) {
    for (RowIndex row; row < figure.rows.endKey() && !figure.actions.empty(); ++row) {
        const Storage& memory = figure.memoryOf(row);
        for (int column = 0; column < figure.columns && memory.buffer && figure.isReached(row, StepIndex()); ++column) {
            const std::optional<CellIndex> index = figure.cellAt(row, column, StepIndex());
            if (!index || figure.cells[*index].content != Cell::Content::Value) {
                continue;
            }
            const Cell& cell = figure.cells[*index];
            const auto before = recording.passes[figure.pass].before[*memory.buffer].values.bytes();
            EXPECT_TRUE(std::ranges::equal(figure.valueOf(cell),
                                           before.subspan(cell.index * memory.element.bytes, memory.element.bytes)))
                << memory.name << "[" << cell.index << "]";
        }
    }
}

/// Leaves out the heading, which changes in any case.
QImage pictureAt(const Scene& scene, const Timeline& timeline, const Moment& moment) {
    QImage image(900, 450, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    const Page page(image.size(), 1);
    paintPage(painter, page, Theme::light(), scene, timeline, moment);
    return image.copy(page.picture.toRect());
}

// Groups mostly run in order, so one that watches the next finds the value from before the pass.
TEST(Catalogue, AValueFoundBeforeALateWriteKeepsItsOwnRow) {
    const auto recording =
        runPlan(kernelPlan(R"(
        kernel void k(global int* flags, global int* seen) {
            const uint group = get_group_id(0);
            atomic_xchg(flags + group, 5);
            seen[group] = atomic_add(flags + (group + 1) % 8, 0);
        })",
                           "k", lineOf(8, 1), {bufferOf("flags", Numbers(8, -1)), unsetBuffer("seen", 8)}));
    const Scene scene(recording);
    expectEdgesCarryWhatWasRead(*recording, scene.figure(PassIndex()));
}

// Each group looks at both its neighbours, so in any serial order some find a value that a later step writes.
TEST(Catalogue, AValueFromAGroupThatRanAheadShowsOnceItIsReceived) {
    const auto recording =
        runPlan(kernelPlan(R"(
        kernel void k(global int* flags, global int* seen) {
            const uint group = get_group_id(0);
            seen[group] = atomic_add(flags + (group + 7) % 8, 0) + atomic_add(flags + (group + 1) % 8, 0);
            atomic_xchg(flags + group, group + 10);
        })",
                           "k", lineOf(8, 1), {bufferOf("flags", Numbers(8, -1)), unsetBuffer("seen", 8)}));
    const Figure figure = buildFigure(*recording, PassIndex());
    expectNoValueBeforeItsTime(*recording, figure);
    for (CellIndex index; index < figure.cells.endKey(); ++index) {
        const Cell& cell = figure.cells[index];
        if (figure.memories[cell.memory].name != "flags" || !(cell.written || figure.rows[cell.row].received)) {
            continue;
        }
        const Inquiry inquiry(recording, subjectOf(*recording, figure, index));
        EXPECT_EQ(accountOf(inquiry).title,
                  "flags[" + std::to_string(cell.index) + "] = " + std::to_string(cell.index + 10));
        EXPECT_EQ(accountOf(inquiry).behind, "No input value feeds it.");
    }
}

TEST(Catalogue, AReadIsStaleExactlyIfItMissedTheValueThatItsRowShows) {
    const auto recording = runPlan(kernelPlan(
        R"(
        kernel void k(global const int* in, global int* out, local int* tile) {
            const uint i = get_local_id(0);
            tile[i] = in[i];
            out[i] = tile[(i + 1) % 4];
        })",
        "k", lineOf(4, 4), {bufferOf("in", {7001, 7002, 7003, 7004}), unsetBuffer("out", 4), LocalArgument{16}}));
    const Figure figure = buildFigure(*recording, PassIndex());
    ASSERT_EQ(figure.rows.back().edges.size(), 4U);
    for (const Edge& edge : figure.rows.back().edges) {
        const Cell& target = figure.cells[edge.to];
        EXPECT_EQ(edge.stale, cellText(figure, target) != std::to_string(7001 + (target.index + 1) % 4));
    }
}

TEST(Catalogue, FiguresAgreeWithTheDeviceAndEveryStepShows) {
    for (const std::string& id : lessonIds()) {
        SCOPED_TRACE(id);
        const auto recording = runTarget(id);
        const Scene scene(recording);
        for (PassIndex pass; pass < recording->passes.endKey(); ++pass) {
            const Figure& figure = scene.figure(pass);
            EXPECT_TRUE(std::ranges::all_of(
                figure.cells, [&](const Cell& cell) { return cell.column >= 0 && cell.column < figure.columns; }));
            expectNoValueBeforeItsTime(*recording, figure);
            if (recording->findings.empty()) {
                expectEdgesCarryWhatWasRead(*recording, figure);
                expectLastRowsMatchTheDevice(*recording, figure);
            }
        }
        const Timeline timeline(*recording, false);
        QImage previous;
        for (const Position& stop : timeline.stops()) {
            const QImage picture = pictureAt(scene, timeline, {stop});
            EXPECT_NE(std::exchange(previous, picture), picture) << scene.narration(stop).caption;
        }
    }
}

} // namespace
} // namespace lanescope::diagram
