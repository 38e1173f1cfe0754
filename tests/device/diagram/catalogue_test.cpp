#include "core/analysis/inquiry/account.h"
#include "tests/device/diagram/figures.h"
#include "ui/figure/display/painting.h"
#include "ui/figure/flow/value_text.h"
#include "ui/figure/page.h"

#include <QImage>
#include <QPainter>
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
    const Trace& trace = *recording.passes[figure.flow.pass].trace;
    for (RowIndex row; row < figure.rows.endKey(); ++row) {
        for (const Edge& edge : figure.rows[row].edges) {
            const Cell& source = figure.cells[edge.from.cell];
            if (source.parked) {
                continue;
            }
            EXPECT_LT(edge.from.row, row);
            EXPECT_EQ(figure.cellAt(edge.from.row, source.column, afterAllSteps), edge.from.cell);
            const std::optional<EventIndex> fetch = figure.flow.dependencies[edge.dependency].load;
            if (!fetch) {
                continue;
            }
            const Event& load = trace.events[*fetch];
            const std::span<const std::byte> read = trace.valueOf(load, recording.program->sites[load.site]);
            const bool isLoad = recording.program->sites[load.site].kind == SiteKind::Load;
            const std::span<const std::byte> shown = figure.flow.bytesOf(figure.valueOf(edge.from.cell));
            if (isLoad && read.size() == shown.size()) {
                EXPECT_TRUE(std::ranges::equal(read, shown)) << "row " << row.value;
            }
        }
    }
}

void expectLastRowsMatchTheDevice(const Recording& recording, const Figure& figure) {
    for (const Band& band : figure.bands) {
        if (band.rows.empty()) {
            continue;
        }
        const Storage& memory = figure.memoryOf(band.rows.back());
        for (int column = 0; column < figure.columns && memory.buffer && !band.isByItem(); ++column) {
            const std::optional<CellIndex> index = figure.cellAt(band.rows.back(), column, afterAllSteps);
            if (!index || figure.valueOf(*index).content != Value::Content::Known) {
                continue;
            }
            const Value& value = figure.valueOf(*index);
            const std::span<const std::byte> after =
                recording.passes[figure.flow.pass].after[*memory.buffer].values.bytes();
            EXPECT_TRUE(std::ranges::equal(figure.flow.bytesOf(value),
                                           after.subspan(value.index * memory.element.bytes, memory.element.bytes)))
                << memory.name << "[" << value.index << "]";
        }
    }
}

/// Before the first step, buffers show only what they held before the pass.
void expectNoValueBeforeItsTime(const Recording& recording, const Figure& figure) {
    for (RowIndex row; row < figure.rows.endKey() && !figure.actions.empty(); ++row) {
        const Storage& memory = figure.memoryOf(row);
        for (int column = 0; column < figure.columns && memory.buffer && figure.isReached(row, StepIndex()); ++column) {
            const std::optional<CellIndex> index = figure.cellAt(row, column, StepIndex());
            if (!index || figure.valueOf(*index).content != Value::Content::Known) {
                continue;
            }
            const Value& value = figure.valueOf(*index);
            const auto before = recording.passes[figure.flow.pass].before[*memory.buffer].values.bytes();
            EXPECT_TRUE(std::ranges::equal(figure.flow.bytesOf(value),
                                           before.subspan(value.index * memory.element.bytes, memory.element.bytes)))
                << memory.name << "[" << value.index << "]";
        }
    }
}

/// Leaves out the heading, which changes in any case.
QImage pictureAt(const Scene& scene, const Moment& moment) {
    QImage image(900, 450, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    const Page page(image.size(), 1);
    const RowsLayout layout(scene, moment, page.picture);
    paint(painter, page.draw({}, &layout), Theme::light());
    return image.copy(page.picture.toRect());
}

// Groups mostly run in order, so one that watches the next finds the value from before the pass.
TEST(Catalogue, AValueFoundBeforeALateWriteKeepsItsOwnRow) {
    const auto recording =
        runKernel("watch", lineOf(8, 1), {bufferOf("flags", Numbers(8, -1)), unsetBuffer("seen", 8)});
    const Scene scene(recording);
    expectEdgesCarryWhatWasRead(*recording, scene.figure(PassIndex()));
}

// Each group looks at both its neighbours, so in any serial order some find a value that a later step writes.
TEST(Catalogue, AValueFromAGroupThatRanAheadShowsOnceItIsReceived) {
    const auto recording =
        runKernel("neighbours", lineOf(8, 1), {bufferOf("flags", Numbers(8, -1)), unsetBuffer("seen", 8)});
    const Figure figure = buildFigure(*recording, PassIndex());
    expectNoValueBeforeItsTime(*recording, figure);
    for (ValueIndex index; index < figure.flow.values.endKey(); ++index) {
        const Value& value = figure.flow.values[index];
        if (figure.flow.memories[value.memory].name != "flags" || value.origin == Value::Origin::Older) {
            continue;
        }
        const Inquiry inquiry(recording, subjectOf(*recording, figure.flow, index));
        EXPECT_EQ(accountOf(inquiry).title,
                  "flags[" + std::to_string(value.index) + "] = " + std::to_string(value.index + 10));
        EXPECT_EQ(accountOf(inquiry).behind, "No input value feeds it.");
    }
}

TEST(Catalogue, AReadIsStaleExactlyIfItMissedTheValueThatItsRowShows) {
    const auto recording = runKernel(
        "unfenced", lineOf(4, 4), {bufferOf("in", {7001, 7002, 7003, 7004}), unsetBuffer("out", 4), LocalArgument{16}});
    const Figure figure = buildFigure(*recording, PassIndex());
    ASSERT_EQ(figure.rows.back().edges.size(), 4U);
    for (const Edge& edge : figure.rows.back().edges) {
        const Value& target = figure.valueOf(edge.to);
        EXPECT_EQ(edge.stale, shortText(figure.flow, target) != std::to_string(7001 + (target.index + 1) % 4));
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
            const QImage picture = pictureAt(scene, {stop});
            EXPECT_NE(std::exchange(previous, picture), picture) << scene.narration(stop).caption;
        }
    }
}

} // namespace
} // namespace lanescope::diagram
