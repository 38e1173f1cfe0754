// Layouts and display lists, with no window.
#include "core/base/files.h"
#include "tests/device/diagram/figures.h"
#include "tests/support/scratch_folder.h"
#include "ui/figure/display/painting.h"
#include "ui/figure/export/picture_export.h"
#include "ui/figure/page.h"

#include <QXmlStreamReader>
#include <gmock/gmock.h>

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// The card's size in a window of 1280 by 720.
const Page card({900, 450}, 1);

/// The shapes of a kind that show at a phase, each with how far it has moved.
template <class Kind>
std::vector<std::pair<Kind, QPointF>> shapesAt(const DisplayList& list, double phase) {
    std::vector<std::pair<Kind, QPointF>> shapes;
    for (const Layer& layer : list.layers) {
        for (const Item& item : layer.items) {
            const Pose pose = poseAt(list.motions.at(item.motion), phase);
            if (const auto* shape = std::get_if<Kind>(&item.shape); shape && pose.opacity > 0) {
                shapes.emplace_back(*shape, pose.offset);
            }
        }
    }
    return shapes;
}

std::vector<QRectF> boxesAt(const DisplayList& list, double phase, Colour fill, Colour outline) {
    std::vector<QRectF> rects;
    for (const auto& [box, offset] : shapesAt<Box>(list, phase)) {
        if (box.fill == fill && box.outline.colour == outline) {
            rects.push_back(box.rect.translated(offset));
        }
    }
    return rects;
}

TEST(Rows, ASmallPassFitsWholeWithItsColumnsInLine) {
    const Scene scene(sumOfSixteen());
    const RowsLayout layout(scene, {}, card.picture);
    const PassLayout& pass = layout.picture().current;
    EXPECT_TRUE(pass.columns.legible);
    for (RowIndex row; row < pass.figure->rows.endKey(); ++row) {
        EXPECT_TRUE(layout.plot().contains(pass.rectOf(row, 0).united(pass.rectOf(row, 15))));
        EXPECT_EQ(pass.rectOf(row, 9).left(), pass.rectOf(RowIndex(0), 9).left());
    }
    EXPECT_FALSE(pass.frameRect(0).intersects(pass.frameRect(1)));
    EXPECT_TRUE(pass.frameRect(1).contains(pass.rectOf(RowIndex(2), 8)));
    EXPECT_FALSE(pass.frameRect(1).intersects(pass.rectOf(RowIndex(0), 8)));
}

TEST(DisplayList, OneListPlaysAWholeStep) {
    const Scene scene(sumOfSixteen());
    const RowsLayout layout(scene, {Timeline(scene.recording(), false).stops().at(1)}, card.picture);
    const DisplayList list = card.draw({}, &layout);
    const QRectF source = layout.picture().current.rectOf(RowIndex(0), 0);
    const QRectF target = layout.picture().current.rectOf(RowIndex(1), 0);
    const auto tokensAt = [&](double phase) { return boxesAt(list, phase, Role::Read, Role::Card); };

    ASSERT_EQ(tokensAt(0).size(), 16U);
    EXPECT_EQ(tokensAt(0).front().center(), source.center());
    EXPECT_EQ(tokensAt(arrivalPhase / 2).at(0).center(), (source.center() + target.center()) / 2);
    EXPECT_EQ(tokensAt(arrivalPhase).at(0).center(), target.center());
    EXPECT_THAT(tokensAt(1), testing::IsEmpty());
    EXPECT_THAT(boxesAt(list, 0.8, Role::Written, Role::Written), testing::IsEmpty());
    EXPECT_THAT(boxesAt(list, 1, Role::Written, Role::Written), testing::Contains(target));
    for (const Layer& layer : list.layers) {
        EXPECT_TRUE(layer.moves || std::ranges::all_of(layer.items, [](const Item& item) { return item.motion == 0; }));
    }
}

/// A race in `rounds` between a read in the first round's folded loop, and the second round's write.
std::shared_ptr<const Recording> raceAcrossRounds(std::uint32_t reader = 0, std::uint32_t writer = 7) {
    auto recording = std::make_shared<Recording>(
        *runKernel("rounds", lineOf(16, 16), {bufferOf("in", Numbers(32, 1)), unsetBuffer("out", 16)}));
    std::vector<Witness>& witnesses = recording->findings.at(0).witnesses;
    for (Witness& witness : witnesses) {
        const bool reads = recording->program->sites[witness.site].kind == SiteKind::Load;
        witness.item = ItemIndex(reads ? reader : writer);
        witness.occurrence = reads ? writer : 1;
    }
    return recording;
}

void expectRingsWithNoBarrierBetween(std::uint32_t reader, std::uint32_t writer) {
    const Scene scene(raceAcrossRounds(reader, writer));
    const Moment moment{positionOf(scene.recording(), scene.recording().findings.at(0)).value(), 0};
    const Page page({900, 1200}, 1);
    const RowsLayout layout(scene, moment, page.picture);
    const PassLayout& pass = layout.picture().current;
    std::vector<QRectF> rings = boxesAt(page.draw({}, &layout), 1, {}, Role::Problem);
    ASSERT_EQ(rings.size(), 2U);
    std::ranges::sort(rings, {}, &QRectF::top);

    const RowIndex written = pass.figure->actions[moment.position.step.value()].row;
    EXPECT_EQ(rings[1].center(), pass.rectOf(written, static_cast<int>(writer)).center());
    for (const Barrier& barrier : pass.figure->barriers) {
        const double y = pass.top + pass.rows.heightOf(*pass.figure, barrier).value();
        EXPECT_TRUE(y < rings[0].top() || y > rings[1].bottom());
    }
    // The read stands on its way into the sum that it makes, though its iteration would be folded away.
    const std::optional<Hit> sum = layout.hitAt(rings[0].center() + QPointF(0, 30));
    ASSERT_TRUE(sum);
    EXPECT_EQ(sum->memory().name, "sum");
    EXPECT_EQ(Scalar::fromBytes(ScalarType::Int, sum->flow->bytesOf(sum->value()).data()).toInteger(), writer + 1);
}

TEST(Race, NoBarrierLiesBetweenItsRings) {
    expectRingsWithNoBarrierBetween(0, 7);
}

// A CPU runs the writer first, so the read finds the value of the second round.
TEST(Race, AReadThatFoundTheLaterWriteIsRingedWhereItHappens) {
    expectRingsWithNoBarrierBetween(9, 7);
}

TEST(Race, AnAccessOutOfSightKeepsItsTag) {
    const Scene scene(raceAcrossRounds());
    const Page page({900, 260}, 1);
    const RowsLayout layout(scene, {positionOf(scene.recording(), scene.recording().findings.at(0)).value(), 0},
                            page.picture);
    Texts words;
    for (const auto& shown : shapesAt<Text>(page.draw({}, &layout), 1)) {
        words.push_back(shown.first.words.toStdString());
    }
    EXPECT_THAT(words, testing::IsSupersetOf({"work-item 0 reads tile[7] ↑", "work-item 7 writes tile[7]"}));
}

TEST(Export, UsersTextStaysTextInAnSvg) {
    auto recording = std::make_shared<Recording>(*sumOfSixteen());
    recording->plan.title = "<b>A & B</b> ]]> \x07\xEF\xBF\xBF";
    recording->plan.passes.back().label = "</text> &amp; %1 \x07\x1B";
    const ScratchFolder folder;
    exportPicture(folder.path() / "figure.svg", {recording, Timeline(*recording, false)}, {});

    QXmlStreamReader svg(QByteArray::fromStdString(readFile(folder.path() / "figure.svg", 1 << 24)));
    std::string text;
    while (!svg.atEnd()) {
        if (svg.readNext() == QXmlStreamReader::StartElement && (svg.name() == u"title" || svg.name() == u"text")) {
            text += svg.readElementText().toStdString();
        }
    }
    EXPECT_FALSE(svg.hasError()) << svg.errorString().toStdString();
    EXPECT_THAT(text, testing::StartsWith("<b>A & B</b> ]]> ��"));
    EXPECT_THAT(text, testing::HasSubstr("Pass 2 · </text> &amp; %1 ��"));
}

TEST(GroupGrid, GivesEachGroupOneTile) {
    for (const NdRange& range : {lineOf(37, 1), NdRange{2, {12, 6, 1}, {4, 2, 1}}, NdRange{3, {4, 6, 6}, {2, 2, 2}}}) {
        const GroupGrid grid(range);
        std::size_t tiles = 0;
        for (std::size_t tile = 0; tile < grid.columns * grid.rows; ++tile) {
            if (const auto group = grid.groupAt(tile % grid.columns, tile / grid.columns)) {
                EXPECT_EQ(grid.placeOf(*group), std::pair(tile % grid.columns, tile / grid.columns));
                ++tiles;
            }
        }
        EXPECT_EQ(tiles, range.groupCount());
    }
}

} // namespace
} // namespace lanescope::diagram
