#include "core/analysis/inquiry/inquiry.h"
#include "tests/device/diagram/figures.h"
#include "ui/figure/display/fonts.h"
#include "ui/figure/display/painting.h"
#include "ui/figure/flow/value_text.h"
#include "ui/figure/grid/draw/routes.h"
#include "ui/figure/grid/grid_layout.h"
#include "ui/figure/grid/spelling.h"
#include "ui/figure/navigator.h"
#include "ui/figure/page.h"
#include "ui/model/cursor.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QRegularExpression>
#include <QTest>
#include <gtest/gtest.h>

#include <numeric>

namespace lanescope::diagram {
namespace {

const Page slide({1088, 612}, 1);

const Scene& sceneOfLesson(const std::string& id) {
    static std::map<std::string, Scene> scenes;
    const auto found = scenes.find(id);
    return found != scenes.end() ? found->second : scenes.try_emplace(id, runTarget(id)).first->second;
}

/// The steps that move data, of the statements that contain some text.
std::vector<Position> stepsOf(const Scene& scene, std::string_view text) {
    const Recording& recording = scene.recording();
    const auto& steps = recording.passes.front().trace->steps;
    std::vector<Position> found;
    for (StepIndex step; step < steps.endKey(); ++step) {
        if (steps[step].kind == Step::Kind::Data &&
            recording.program->statements[steps[step].statement].text.find(text) != std::string::npos) {
            found.push_back({PassIndex(), step});
        }
    }
    return found;
}

const grid::View& viewNamed(const GridLayout& layout, std::string_view name, bool hasCells = true) {
    const grid::Tableau& tableau = layout.tableau();
    const auto found = std::ranges::find_if(tableau.views, [&](const grid::View& view) {
        return tableau.flow.memories[view.sheet->memory].name == name && view.hasCells() == hasCells;
    });
    return tableau.views.at(found - tableau.views.begin());
}

double numberIn(const GridLayout& layout, std::string_view name, int row, int column) {
    const Hit hit = layout.hitAt(viewNamed(layout, name).cellAt({column, row, 0}).center()).value();
    return magnitudeOf(*hit.flow, hit.value());
}

struct ShownText {
    QString words;
    QRectF rect;
    bool moves = false;
};

std::vector<ShownText> textsAt(const DisplayList& list, double phase) {
    Fonts fonts;
    std::vector<ShownText> texts;
    for (const Layer& layer : list.layers) {
        for (const Item& item : layer.items) {
            const Pose pose = poseAt(list.motions[item.motion], phase);
            if (const auto* text = std::get_if<Text>(&item.shape); text != nullptr && pose.opacity > 0) {
                const QFontMetricsF& metrics = fonts[text->font].metrics;
                const QRectF rect(text->origin, QSizeF(metrics.horizontalAdvance(text->words), -metrics.capHeight()));
                texts.push_back({text->words, rect.normalized().translated(pose.offset),
                                 !list.motions[item.motion].route.isEmpty()});
            }
        }
    }
    return texts;
}

QString workingOf(const GridLayout& layout) {
    const grid::Spelling spelt = grid::spell(layout.tableau()).value();
    QString text;
    for (const grid::Piece& piece : spelt.working) {
        text += piece.words;
    }
    return text + spelt.relation + spelt.result;
}

TEST(Grid, IsChosenForMatricesAndOneKeySwitches) {
    Cursor cursor;
    DiagramView view(&cursor);
    const auto shown = [&] { return view.navigator()->values().kind(); };
    cursor.setRecording(runTarget("matrix/tiled"));
    EXPECT_EQ(shown(), Picture::Grid);
    view.switchPicture();
    EXPECT_EQ(shown(), Picture::Rows);
    cursor.setRecording(sumOfSixteen());
    EXPECT_EQ(shown(), Picture::Rows);
    view.switchPicture();
    EXPECT_EQ(shown(), Picture::Grid);
}

TEST(Grid, IsChosenWhereIndicesLeadThroughManyBuffers) {
    EXPECT_EQ(sceneOfLesson("sparse/spmv").pictureOf({}), Picture::Grid);
    EXPECT_EQ(sceneOfLesson("compact/three-pass").pictureOf({.position = {PassIndex(2)}}), Picture::Rows);
}

TEST(Grid, SwitchingKeepsTheGroupInSight) {
    Cursor cursor;
    DiagramView view(&cursor);
    view.resize(600, 420);
    view.show();
    cursor.setRecording(runTarget("image/blur"));
    const GroupIndex group(20);
    view.pickGroup(PassIndex(), group);
    view.switchPicture();
    const ValueLayout& rows = view.navigator()->values();
    EXPECT_LE(rows.groupAt(rows.plot().topLeft()).value().second, group);
    EXPECT_GE(rows.groupAt(rows.plot().topRight()).value().second, group);
    view.switchPicture();
    EXPECT_EQ(view.scene()->focusOf(view.moment()).group, group);
}

TEST(Grid, OperandsLineUpWithTheResult) {
    const GridLayout layout(sceneOfLesson("matrix/tiled"), {}, slide.picture);
    for (const auto& [left, above, result] : {std::tuple("A", "B", "C"), std::tuple("As", "Bs", "acc")}) {
        const QRectF made = viewNamed(layout, result).panel->rect;
        EXPECT_LT(viewNamed(layout, left).panel->rect.right(), made.left());
        EXPECT_EQ(viewNamed(layout, left).panel->rect.top(), made.top());
        EXPECT_LT(viewNamed(layout, above).panel->rect.bottom(), made.top());
        EXPECT_EQ(viewNamed(layout, above).panel->rect.left(), made.left());
    }
}

TEST(Grid, SpellsOutWhatEachWorkItemAddsAndEndsWithTheDevicesResult) {
    const Scene& scene = sceneOfLesson("matrix/tiled");
    const std::vector<Position> steps = stepsOf(scene, "acc +=");
    ASSERT_EQ(steps.size(), 8U);
    for (int item = 0; item < 16; ++item) {
        const Focus focus{GroupIndex(1), ItemIndex(item)};
        const int row = item / 4;
        const int column = 4 + item % 4;
        GridLayout layout(scene, {.focus = focus}, slide.picture);
        double sum = 0;
        for (int inner = 0; inner < 8; ++inner) {
            layout.setMoment({.position = steps[inner], .focus = focus});
            const double left = numberIn(layout, "A", row, inner);
            const double right = numberIn(layout, "B", inner, column);
            EXPECT_EQ(workingOf(layout),
                      QString("%1 + %2 × %3 = %4").arg(sum).arg(left).arg(right).arg(sum + left * right));
            EXPECT_EQ(grid::spell(layout.tableau()).value().origins,
                      QString("from A[%1][%2] and B[%2][%3]").arg(row).arg(inner).arg(column));
            sum += left * right;
            EXPECT_EQ(numberIn(layout, "acc", row, item % 4), sum);
        }
        EXPECT_FALSE(layout.hitAt(viewNamed(layout, "C").cellAt({column, row, 0}).center()));
        layout.setMoment({.position = stepsOf(scene, "= acc").back(), .focus = focus});
        EXPECT_EQ(numberIn(layout, "C", row, column), scene.recording().result[row * 8 + column].toDouble());
    }
}

TEST(Grid, CountsHowOftenALoadedValueIsUsed) {
    const grid::Counts counts = sceneOfLesson("matrix/tiled").board({}).counts.back();
    EXPECT_EQ(counts.globalReads, 64U);
    EXPECT_EQ(counts.localReads, 256U);
    EXPECT_EQ(counts.uses, 256U);
}

TEST(Grid, TheHeadingTellsOfTheGroupInFocus) {
    const Scene scene(runTarget("matrix/tiled", {{{"columns", "6"}}, GeneratedInput{.size = 36}}));
    const Timeline timeline(scene.recording(), false);
    const auto detailOf = [&](std::size_t group) {
        return headingOf(scene, timeline, {.position = timeline.stops().back(), .focus = Focus{GroupIndex(group)}})
            .detail;
    };
    EXPECT_TRUE(detailOf(0).contains(" 16 of 16 work-items"));
    EXPECT_TRUE(detailOf(3).contains(" 4 of 16 work-items"));
}

TEST(Grid, TheRowsTellOfTheGroupThatTheGridHad) {
    const Scene scene(runTarget("matrix/tiled", {{{"columns", "6"}}, GeneratedInput{.size = 36}}));
    const Timeline timeline(scene.recording(), false);
    const Moment moment{.position = timeline.stops().back(), .picture = Picture::Rows, .focus = Focus{GroupIndex(3)}};
    EXPECT_TRUE(headingOf(scene, timeline, moment).detail.contains(" 4 of 16 work-items"));
}

TEST(Grid, AnArgumentIsNotSpeltAsTheValueOfItsCall) {
    const Scene& scene = sceneOfLesson("reduce/softmax");
    const auto workingAt = [&](Position position) {
        const Moment moment{.position = position, .focus = Focus{GroupIndex(1), ItemIndex(2)}};
        return workingOf(GridLayout(scene, moment, slide.picture));
    };
    const std::vector<Position> steps = stepsOf(scene, "top = over_group");
    EXPECT_EQ(workingAt(steps.front()), "own = 100");
    EXPECT_TRUE(workingAt(steps.back()).endsWith(" = 103"));
}

TEST(Grid, ALoopTakenWholeIsOneSum) {
    const Scene& scene = sceneOfLesson("image/blur");
    const std::vector<Position> steps = stepsOf(scene, "sum +=");
    const GridLayout layout(
        scene,
        {.position = steps.back(), .focus = Focus{GroupIndex(20), ItemIndex(6)}, .firstStep = steps.front().step},
        slide.picture);
    QString expected = "0";
    double sum = 0;
    for (int cell = 0; cell < 9; ++cell) {
        const double term = numberIn(layout, "tile", 1 + cell / 3, 2 + cell % 3);
        expected += QString(" + %1").arg(term);
        sum += term;
    }
    EXPECT_EQ(workingOf(layout), expected + QString(" = %1").arg(sum));
}

TEST(Grid, ASumThatIsTooLongLosesWholeTerms) {
    const Scene scene(
        runPlan(kernelPlan(R"(
        kernel void k(global int* in, global int* out) {
            int sum = 0;
            for (int j = 0; j < 4; j++)
                sum += in[j] * in[j] * in[j] * in[j] * in[j] * in[j];
            out[get_global_id(0)] = sum;
        })",
                           "k", lineOf(4, 4), {bufferOf("in", {11, 12, 13, 14}), unsetBuffer("out", 4)})));
    const std::vector<Position> steps = stepsOf(scene, "sum +=");
    const QRegularExpression whole(R"(^0(\+(…|\d\d(×\d\d){5}))+=\d+$)");
    std::set<qsizetype> termCounts;
    for (int width = 400; width <= 1100; width += 50) {
        const Page page(QSizeF(width, 420), 1);
        const GridLayout layout(scene, {.position = steps.back(), .firstStep = steps.front().step}, page.picture);
        const std::vector<ShownText> texts = textsAt(page.draw({}, &layout), 1);
        const auto equals = std::ranges::find(texts, "=", [](const ShownText& text) { return text.words.trimmed(); });
        ASSERT_NE(equals, texts.end());
        QString line;
        for (const ShownText& text : texts) {
            if (text.rect.top() == equals->rect.top() && layout.tableau().arrangement.card.intersects(text.rect)) {
                line += QString(text.words).remove(u' ');
            }
        }
        EXPECT_TRUE(whole.match(line).hasMatch()) << line.toStdString();
        termCounts.insert(line.count(u'×') / 5);
    }
    EXPECT_LT(*termCounts.begin(), 2);
}

TEST(Grid, WhatIsToBeGuessedIsNowhereInThePicture) {
    const Scene& scene = sceneOfLesson("matrix/tiled");
    Moment moment{stepsOf(scene, "acc +=").back()};
    const auto countOfResults = [&](double phase) {
        const GridLayout layout(scene, moment, slide.picture);
        const QString result = grid::spell(layout.tableau()).value().result;
        const QRectF cell =
            viewNamed(layout, "acc").cellAt(layout.tableau().board.items.placeOf(layout.tableau().item));
        return std::ranges::count_if(textsAt(slide.draw({}, &layout), phase), [&](const ShownText& text) {
            return text.words == result &&
                   (cell.intersects(text.rect) || layout.tableau().arrangement.card.intersects(text.rect));
        });
    };
    EXPECT_EQ(countOfResults(1), 2);
    moment.withheld = true;
    EXPECT_EQ(countOfResults(0), 0);
}

TEST(Grid, ATransposedTileSlidesAndThenTurnsOver) {
    const Scene& scene = sceneOfLesson("transpose/tiled");
    const GridLayout layout(scene, {.position = stepsOf(scene, "= tile").back(), .focus = Focus{}}, slide.picture);
    const DisplayList list = slide.draw({}, &layout);
    const QString value = QString::number(numberIn(layout, "tile", 1, 3));
    const auto isOver = [&](double phase, const QRectF& cell) {
        return std::ranges::any_of(textsAt(list, phase), [&](const ShownText& text) {
            return text.moves && text.words == value && cell.contains(text.rect.center());
        });
    };
    EXPECT_TRUE(isOver(0, viewNamed(layout, "tile").cellAt({3, 1, 0})));
    EXPECT_TRUE(isOver(0.45, viewNamed(layout, "output").cellAt({3, 1, 0})));
    EXPECT_TRUE(isOver(arrivalPhase, viewNamed(layout, "output").cellAt({1, 3, 0})));
}

TEST(Grid, AClickInAnImageTracesTheGroupThatWritesThere) {
    const RunRequest request = requestFor("transpose/tiled", {{}, GeneratedInput{.size = 1 << 15}});
    Cursor cursor;
    DiagramView view(&cursor);
    view.resize(1000, 520);
    view.show();
    cursor.setRecording(sharedEngine().run(request));
    QObject::connect(&view, &DiagramView::groupRequested, [&](PassIndex pass, GroupIndex group) {
        cursor.setRecording(sharedEngine().traceGroups(request, *cursor.recording(), pass, group), cursor.position());
    });
    const auto imageOf = [&](const char* name) -> const grid::View& {
        return viewNamed(dynamic_cast<const GridLayout&>(view.navigator()->values()), name, false);
    };
    for (const auto& [name, place] :
         {std::pair("output", grid::Place{104, 24, 0}), {"input", {24, 104, 0}}, {"output", {8, 120, 0}}}) {
        QTest::mouseClick(&view, Qt::LeftButton, {}, (imageOf(name).cellAt(place).center() * view.scale()).toPoint());
        EXPECT_TRUE(imageOf(name).sheet->footprint.contains(place)) << name;
    }
}

TEST(Grid, AFindingTakesTheFocusAndRingsItsCell) {
    const Scene& scene = sceneOfLesson("pitfall/missing-halo");
    const Finding& finding = scene.recording().findings.at(0);
    const GridLayout layout(scene, {positionOf(scene.recording(), finding).value(), 0}, slide.picture);
    EXPECT_EQ(layout.tableau().board.group, finding.witnesses.front().group);
    EXPECT_EQ(layout.tableau().item, finding.witnesses.front().item);
    const grid::View& tile = viewNamed(layout, "tile");
    const QRectF cell =
        tile.cellAt(tile.window.at(static_cast<int>(finding.witnesses.front().offset / tile.sheet->type.bytes)));
    EXPECT_TRUE(std::ranges::any_of(slide.draw({}, &layout).layers.back().items, [&](const Item& item) {
        const auto* box = std::get_if<Box>(&item.shape);
        return box != nullptr && box->outline.colour == Role::Problem && box->rect.center() == cell.center();
    }));
}

TEST(Grid, LineageLightsARowAndAColumn) {
    const auto recording = runTarget("matrix/tiled");
    const Scene scene(recording);
    Moment moment{stepsOf(scene, "= acc").back()};
    GridLayout layout(scene, moment, slide.picture);
    const Hit hit = layout.hitAt(viewNamed(layout, "C").cellAt({2, 5, 0}).center()).value();
    moment.inquiry = std::make_shared<const Inquiry>(recording, subjectOf(*recording, *hit.flow, hit.index));
    layout.setMoment(moment);
    std::map<std::string, std::set<grid::Place>> lit;
    const DisplayList list = slide.draw({}, &layout);
    for (const Item& item : list.layers.back().items) {
        const auto* box = std::get_if<Box>(&item.shape);
        for (const char* name : {"A", "B"}) {
            if (const auto place = box != nullptr && box->outline.colour == Role::Read
                                       ? viewNamed(layout, name).placeAt(box->rect.center())
                                       : std::nullopt) {
                lit[name].insert(*place);
            }
        }
    }
    std::map<std::string, std::set<grid::Place>> expected;
    for (int inner = 0; inner < 8; ++inner) {
        expected["A"].insert({inner, 5, 0});
        expected["B"].insert({2, inner, 0});
    }
    EXPECT_EQ(lit, expected);
}

/// In groups that are too large for all their numbers. The input counts up.
const Scene& sceneOfLargeStencil() {
    static const Scene scene = [] {
        Numbers ramp(std::size_t{96} * 96);
        std::iota(ramp.begin(), ramp.end(), 0);
        return Scene(runPlan(kernelPlan(R"(
        kernel void k(global int* in, global int* out) {
            int at = (get_global_id(1) + 1) * 96 + get_global_id(0) + 1;
            int sum = in[at - 97] + in[at - 96] + in[at - 95] + in[at - 1] + in[at] + in[at + 1] + in[at + 95]
                    + in[at + 96] + in[at + 97];
            out[at] = sum / 9;
        })",
                                        "k", {2, {32, 32, 1}, {32, 32, 1}},
                                        {bufferOf("in", ramp), unsetBuffer("out", ramp.size())})));
    }();
    return scene;
}

TEST(Grid, ACloseUpHasTheNumbersOfOneBlockOfWorkItemsInEveryPanel) {
    const Scene& scene = sceneOfLargeStencil();
    for (const int item : {0, 5 * 32 + 17, 1023}) {
        const GridLayout layout(scene, {.position = stepsOf(scene, "out[").back(), .focus = Focus{{}, ItemIndex(item)}},
                                slide.picture);
        const grid::Region crew = layout.tableau().crew;
        const auto [column, row, slice] = crew.first;
        EXPECT_TRUE(layout.tableau().arrangement.isLegible());
        EXPECT_TRUE(crew.contains({item % 32, item / 32, 0}));
        EXPECT_EQ(viewNamed(layout, "sum").window, crew);
        EXPECT_EQ(viewNamed(layout, "out").window, (grid::Region{{column + 1, row + 1, 0}, crew.size}));
        EXPECT_EQ(viewNamed(layout, "in").window, (grid::Region{crew.first, {crew.size[0] + 2, crew.size[1] + 2, 1}}));
        EXPECT_EQ(numberIn(layout, "out", row + 1, column + 1), (row + 1) * 96 + column + 1);
    }
}

TEST(Grid, ZoomingOutShowsTheGroupAndAClickClosesInOnItsCell) {
    const Scene& scene = sceneOfLargeStencil();
    Moment moment{stepsOf(scene, "out[").back()};
    GridLayout layout(scene, moment, slide.picture);
    layout.zoom(0.8, {});
    EXPECT_EQ(layout.tableau().crew.size, (grid::Place{32, 32, 1}));
    EXPECT_FALSE(layout.canZoom(0.8));
    const grid::Place place{20, 27, 0};
    moment.focus =
        Focus{{}, layout.closeInOn(layout.hitAt(viewNamed(layout, "in").cellAt(place).center()).value().place)};
    layout.setMoment(moment);
    EXPECT_EQ(numberIn(layout, "in", 27, 20), 27 * 96 + 20);
    EXPECT_TRUE(layout.tableau().arrangement.isLegible());
    EXPECT_TRUE(slide.picture.contains(layout.tableau().arrangement.counts.center()));
}

TEST(Grid, ALabelNamesTheBufferThatAPassHasSwappedIn) {
    const Scene& scene = sceneOfLesson("stencil/jacobi");
    const auto buffersNamedIn = [&](std::uint32_t pass) {
        const GridLayout layout(scene, {.position = {PassIndex(pass)}}, slide.picture);
        QStringList named;
        for (const ShownText& text : textsAt(slide.draw({}, &layout), 1)) {
            if (text.words.startsWith("in ")) {
                named << text.words;
            }
        }
        return named;
    };
    const QStringList first = buffersNamedIn(0);
    ASSERT_EQ(first.size(), 2);
    EXPECT_NE(first[0], first[1]);
    EXPECT_EQ(buffersNamedIn(1), (QStringList{first[1], first[0]}));
}

TEST(Grid, AStencilHasAHaloAndAProductHasNone) {
    const GridLayout blur(sceneOfLesson("image/blur"), {}, slide.picture);
    EXPECT_EQ(viewNamed(blur, "tile").sheet->core, (grid::Region{{1, 1, 0}, {4, 4, 1}}));
    const GridLayout product(sceneOfLesson("matrix/tiled"), {}, slide.picture);
    EXPECT_TRUE(std::ranges::none_of(product.tableau().views, &grid::View::showsHalo));
}

TEST(Grid, AnExpressionLosesWholeTermsAndKeepsItsBrackets) {
    const auto abridgements = [](const QString& expression) {
        std::vector<grid::Piece> pieces;
        for (const QString& word : expression.split(u' ')) {
            pieces.push_back({word});
        }
        Texts texts;
        while (grid::abridge(pieces)) {
            texts.emplace_back();
            for (const grid::Piece& piece : pieces) {
                texts.back() += piece.words.toStdString();
            }
        }
        return texts;
    };
    EXPECT_EQ(abridgements("( a * b + c * d - - e + f ) / 9"),
              (Texts{"(a*b+c*d-…+f)/9", "(a*b+…+f)/9", "(a*b+…)/9", "…/9"}));
    EXPECT_EQ(abridgements("x ? max ( a , b , c ) : 0"), (Texts{"x?max(a,…,c):0", "x?max(a,…):0", "x?…:0"}));
}

/// An arriving value lies over the old one of its cell, and nothing else may meet.
void expectTextsApart(const Page& page, const GridLayout& layout) {
    const std::vector<ShownText> texts = textsAt(page.draw({}, &layout), 1);
    for (auto text = texts.begin(); text != texts.end(); ++text) {
        EXPECT_TRUE(page.picture.adjusted(-4, 0, 4, 4).contains(text->rect)) << text->words.toStdString();
        for (auto other = texts.begin(); other != text; ++other) {
            const QRectF shared = text->rect & other->rect;
            EXPECT_TRUE(shared.width() < 1 || layout.hitAt(shared.center()))
                << text->words.toStdString() << " over " << other->words.toStdString();
        }
    }
}

void expectLinesOffLabels(const Page& page, const GridLayout& layout) {
    const DisplayList list = page.draw({}, &layout);
    std::vector<QPolygonF> ways;
    for (const Layer& layer : list.layers) {
        for (const Item& item : layer.items) {
            if (const auto* path = std::get_if<Path>(&item.shape)) {
                ways.push_back(path->points);
            } else if (const auto* line = std::get_if<Line>(&item.shape)) {
                ways.push_back(QPolygonF({line->from, line->to}));
            }
        }
    }
    for (const ShownText& text : textsAt(list, 1)) {
        const auto labels = [&](const grid::Panel& panel) {
            return QRectF(panel.rect.topLeft(), QSizeF(panel.labelWidth, -grid::labelHeight))
                .normalized()
                .contains(text.rect);
        };
        const std::array label{grid::Obstacle{text.rect}};
        for (const QPolygonF& way :
             std::ranges::any_of(layout.tableau().arrangement.panels, labels) ? ways : std::vector<QPolygonF>()) {
            EXPECT_EQ(grid::lengthOver(way, label), 0) << text.words.toStdString();
        }
    }
}

/// What joins a buffer to its part in the frame is thinner than any arrow.
std::vector<QPolygonF> threadsIn(const DisplayList& list) {
    std::vector<QPolygonF> threads;
    for (const Layer& layer : list.layers) {
        for (const Item& item : layer.items) {
            if (const auto* path = std::get_if<Path>(&item.shape); path != nullptr && path->stroke.width == 1.2) {
                threads.push_back(path->points);
            }
        }
    }
    return threads;
}

TEST(Grid, NoThreadCrossesAPanelInANarrowPicture) {
    const Scene& scene = sceneOfLesson("matrix/coarsened");
    std::size_t seen = 0;
    for (int height = 380; height <= 460; height += 20) {
        const Page page(QSizeF(630, height), 1);
        const GridLayout layout(scene, {}, page.picture);
        std::vector<grid::Obstacle> framed;
        for (const grid::Panel& panel : layout.tableau().arrangement.panels) {
            framed.push_back({panel.rect.adjusted(1, 1, -1, -1) & layout.tableau().arrangement.frame});
        }
        for (const QPolygonF& thread : threadsIn(page.draw({}, &layout))) {
            EXPECT_EQ(grid::lengthOver(thread, framed), 0) << height;
            ++seen;
        }
    }
    EXPECT_GT(seen, 0);
}

TEST(Grid, NoWordsOverlapOrLeaveThePicture) {
    Texts ids{"matrix/tiled", "transpose/tiled", "image/blur", "pitfall/missing-halo"};
    for (const Experiment& lesson : isThorough() ? catalogue() : std::vector<Experiment>()) {
        ids.push_back(lesson.id);
    }
    for (const std::string& id : ids) {
        const Scene& scene = sceneOfLesson(id);
        const Timeline timeline(scene.recording(), false);
        for (const QSizeF size : {QSizeF(620, 420), QSizeF(860, 410), QSizeF(1088, 612)}) {
            const Page page(size, 1);
            for (const Position stop : timeline.stops()) {
                SCOPED_TRACE(id + " at " + std::to_string(size.width()));
                if (!scene.flow(stop.pass).groups.empty()) {
                    const GridLayout layout(scene, {stop}, page.picture);
                    expectTextsApart(page, layout);
                    expectLinesOffLabels(page, layout);
                }
            }
        }
    }
}

} // namespace
} // namespace lanescope::diagram
