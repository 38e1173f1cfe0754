#include "core/recording/access.h"
#include "tests/window/window_test.h"
#include "ui/figure/navigator.h"
#include "ui/figure/rows/rows_layout.h"
#include "ui/pages/present/presentation.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QImage>

namespace lanescope {
namespace {

class Presenting : public WindowTest {
protected:
    [[nodiscard]] const Slide& slide() const { return static_cast<Presentation*>(find("presentation"))->slide(); }
    [[nodiscard]] const SlideSide& side() const { return slide().sides.at(0); }
    [[nodiscard]] bool isAsking() const { return side().caption.words.endsWith('?'); }
    [[nodiscard]] std::size_t stop() const { return cursor().timeline().stopAt(cursor().position()); }
    [[nodiscard]] QImage screen() const { return window().grab().toImage(); }

    /// The screen as it would be had this step and all later ones made other values of as many digits.
    QImage screenWithOtherAnswers() {
        const std::shared_ptr<const Recording> real = cursor().recording();
        const Position position = cursor().position();
        auto other = std::make_shared<Recording>(*real);
        auto trace = std::make_shared<Trace>(*real->passes[position.pass].trace);
        for (const Event& event : trace->events) {
            const Site& site = real->program->sites[event.site];
            const bool makesValue = writesMemory(site) || site.kind == SiteKind::Operation ||
                                    (site.kind == SiteKind::Assign && event.carriesData);
            if (makesValue && event.step >= position.step.value()) {
                trace->valueBytes[trace->writtenBy(event, site).data() - trace->valueBytes.data()] ^= std::byte{1};
            }
        }
        other->passes[position.pass].trace = trace;
        cursor().setRecording(other, position);
        QImage image = screen();
        cursor().setRecording(real, position);
        return image;
    }
};

TEST_F(Presenting, AClickerAloneStartsStepsBlanksAndLeaves) {
    startRecorded();
    press(Qt::Key_F5);
    EXPECT_TRUE(window().isFullScreen());
    EXPECT_TRUE(all("lessonPicker").isEmpty());
    press(Qt::Key_PageDown);
    press(Qt::Key_PageDown);
    EXPECT_TRUE(side().caption.words.startsWith("Stride 4")) << side().caption.words.toStdString();
    EXPECT_EQ(std::ranges::find(side().source, CodeLine::Mark::Current, &CodeLine::mark)->number,
              recording().program->statements[cursor().step()->statement].location.line);
    press(Qt::Key_PageUp);
    EXPECT_EQ(stop(), 1);

    for (const int key : {Qt::Key_Period, Qt::Key_B}) {
        press(key);
        QImage black = screen();
        black.fill(Qt::black);
        EXPECT_EQ(screen(), black);
        press(Qt::Key_PageDown);
        EXPECT_TRUE(all("blank").isEmpty());
        EXPECT_EQ(stop(), 1);
    }

    press(Qt::Key_Escape);
    EXPECT_FALSE(window().isFullScreen());
    press(Qt::Key_PageDown);
    press(Qt::Key_F5, Qt::ShiftModifier);
    EXPECT_EQ(all("presentation").size(), 1);
    EXPECT_EQ(stop(), 2);
    EXPECT_EQ(side().verdict.words, "");
    press(Qt::Key_End);
    EXPECT_TRUE(side().verdict.words.endsWith("verified"));
}

TEST_F(Presenting, BeforeItsFirstStepAKernelIsListedFromItsHead) {
    start();
    chooseLesson("scan/look-back");
    press(Qt::Key_F5);
    EXPECT_EQ(side().source.at(0).number, recording().program->kernels.front().location.line);
}

TEST_F(Presenting, ARaceAppearsOnceBothItsAccessesAreDrawn) {
    startRecorded("pitfall/missing-barrier");
    const Finding& race = recording().findings.at(0);
    const Trace& trace = *recording().passes[race.pass].trace;
    for (const Witness& witness : race.witnesses) {
        EXPECT_LE(trace.events[locate(trace, witness).value()].step, positionOf(recording(), race)->step);
    }
}

TEST_F(Presenting, AtFullHdTheDiagramHasMostOfTheScreenAndLargeValues) {
    startRecorded();
    click("present");
    QWidget* presentation = find("presentation");
    presentation->resize(1920, 1080);
    const auto* view = qobject_cast<DiagramView*>(find("presentedDiagram"));
    EXPECT_GE(view->width() * view->height(), 0.7 * 1920 * 1080);
    const diagram::PassLayout& pass =
        dynamic_cast<const diagram::RowsLayout&>(view->navigator()->values()).picture().current;
    EXPECT_TRUE(pass.columns.legible);
    EXPECT_LE(pass.rows.height, view->navigator()->values().plot().height());
    EXPECT_GE(pass.rows.cellHeight * view->scale(), 48);
}

TEST_F(Presenting, APredictedStepTakesTwoPressesAndNoPixelDependsOnItsAnswer) {
    start();
    click("menu");
    chooseFromMenu("Predict");
    for (const char* lesson : {"reduce/sequential", "scan/blelloch", "histogram/global", "compact/partition"}) {
        SCOPED_TRACE(lesson);
        chooseLesson(lesson);
        press(Qt::Key_F5);
        std::size_t questions = 0;
        while (stop() + 1 < cursor().timeline().stops().size()) {
            press(Qt::Key_PageDown);
            if (!isAsking()) {
                continue;
            }
            ++questions;
            const Position asked = cursor().position();
            const QImage other = screenWithOtherAnswers();
            EXPECT_EQ(screen(), other) << "at stop " << stop();
            press(Qt::Key_PageDown);
            EXPECT_FALSE(isAsking());
            EXPECT_EQ(cursor().position(), asked);
        }
        EXPECT_GT(questions, 0);
        press(Qt::Key_Escape);
    }
}

TEST_F(Presenting, TurningPredictionOffShowsTheAnswer) {
    startRecorded();
    press(Qt::Key_F5);
    press(Qt::Key_PageDown);
    press(Qt::Key_P);
    press(Qt::Key_PageDown);
    ASSERT_TRUE(isAsking());
    press(Qt::Key_P);
    waitUntil([this] { return cursor().phase() == 1; });
    EXPECT_EQ(stop(), 2);
    const QImage other = screenWithOtherAnswers();
    EXPECT_NE(screen(), other);
}

TEST_F(Presenting, AClickerSwitchesPredictionAndLeavingKeepsTheAnswer) {
    startRecorded();
    press(Qt::Key_F5);
    press(Qt::Key_PageDown);
    press(Qt::Key_Period);
    press(Qt::Key_PageUp);
    EXPECT_EQ(side().verdict.words, "Predicting");
    press(Qt::Key_PageDown);
    ASSERT_TRUE(isAsking());
    press(Qt::Key_Escape);
    EXPECT_EQ(stop(), 1);

    press(Qt::Key_F5);
    press(Qt::Key_B);
    press(Qt::Key_PageUp);
    EXPECT_EQ(side().verdict.words, "");
}

TEST_F(Presenting, NoOverlayGivesAPredictedStepAway) {
    startRecorded("histogram/global");
    press(Qt::Key_F5);
    press(Qt::Key_P);
    for (std::size_t presses = 0; presses < cursor().timeline().stops().size() && !isAsking(); ++presses) {
        press(Qt::Key_PageDown);
    }
    ASSERT_TRUE(isAsking());
    const QImage plain = screen();
    cursor().setCostView({.overlay = CostView::Overlay::Atomics});
    EXPECT_EQ(screen(), plain);
}

TEST_F(Presenting, AClickAsksWhereAValueCameFromAndKeysBringOverlaysAndCharts) {
    startRecorded();
    press(Qt::Key_F5);
    press(Qt::Key_End);
    auto* view = qobject_cast<DiagramView*>(find("presentedDiagram"));
    const QRectF sum = view->navigator()->values().hits().back().rect;
    click(view, (sum.center() * view->scale()).toPoint());
    waitUntil([this] { return slide().note.contains("Written by"); });

    const CostOverlay before = cursor().costView().overlay;
    press(Qt::Key_V);
    EXPECT_NE(cursor().costView().overlay, before);
    EXPECT_EQ(side().moment.cost.overlay, cursor().costView().overlay);
    press(Qt::Key_C);
    EXPECT_EQ(all("chart").size(), 1);
    press(Qt::Key_PageDown);
    EXPECT_TRUE(all("chart").isEmpty());
}

TEST_F(Presenting, TheClickerStopsAtAPitfallsFinding) {
    startRecorded("pitfall/missing-barrier");
    press(Qt::Key_F5);
    press(Qt::Key_Home);
    for (std::size_t presses = 0; presses <= cursor().timeline().stops().size() && !cursor().finding(); ++presses) {
        press(Qt::Key_PageDown);
    }
    ASSERT_TRUE(cursor().finding());
    const Position found = cursor().position();
    press(Qt::Key_PageUp);
    EXPECT_FALSE(cursor().finding());
    EXPECT_EQ(cursor().position(), found);
}

} // namespace
} // namespace lanescope
