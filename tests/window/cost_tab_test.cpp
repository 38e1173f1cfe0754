#include "tests/window/window_test.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QTableView>

namespace lanescope {
namespace {

class CostTab : public WindowTest {
protected:
    [[nodiscard]] QTableView& table() const { return *qobject_cast<QTableView*>(find("costs")); }
    [[nodiscard]] DiagramView& diagram() const { return *window().findChild<DiagramView*>(); }

    [[nodiscard]] QString column(const QString& title) const {
        const QAbstractItemModel& model = *table().model();
        waitUntil([&model] { return model.rowCount() > 0; });
        QStringList entries;
        for (int place = 0; place < model.columnCount(); ++place) {
            for (int row = 0; model.headerData(place, Qt::Horizontal) == title && row < model.rowCount(); ++row) {
                entries << model.index(row, place).data().toString();
            }
        }
        return entries.join(", ");
    }

    void clickRow(int row) {
        const QModelIndex index = table().model()->index(row, 1);
        table().scrollTo(index);
        click(table().viewport(), table().visualRect(index).center());
    }

    /// The diagram writes its heading when it is painted.
    [[nodiscard]] QString heading() const {
        std::ignore = diagram().grab();
        return diagram().accessibleDescription();
    }
};

TEST_F(CostTab, FollowsTheBanksThatTheUserSetsAndLeadsToAStep) {
    start({.target = "reduce/strided"});
    press(Qt::Key_4, Qt::AltModifier);
    EXPECT_EQ(textOf("costCoverage"), "A model of a GPU, not a measurement. It covers all 2 work-groups of pass 1.");
    EXPECT_EQ(column("Work"), "14, ·, 8, 4, 2, ·");
    EXPECT_EQ(column("Conflict"), "2-way, none, 2-way, 2-way, none, none");
    clickRow(2);
    EXPECT_TRUE(
        heading().endsWith("step 2 of 5 · 4 of 8 work-items active · 2-way bank conflict · warps of 4, 4 banks"))
        << heading().toStdString();

    choose("bankCount", "32 banks");
    EXPECT_EQ(column("Conflict"), "none, none, none, none, none, none");
    EXPECT_TRUE(heading().endsWith("no bank conflicts · warps of 4, 32 banks"));
    choose("bankCount", "4 banks");
    choose("warpWidth", "Warps of 2");
    EXPECT_EQ(column("Conflict"), "2-way, none, none, 2-way, none, none");

    choose("costRows", "By line");
    EXPECT_EQ(column("Span"), "3, ·, ·, 3, ·, ·");
    EXPECT_EQ(column("Barriers"), "4, ·, 1, ·, 3, ·");
}

TEST_F(CostTab, ALessonsWarpsAndOverlayLastAsLongAsTheLesson) {
    start({.target = "reduce/strided"});
    EXPECT_EQ(cursor().costView(), (CostView{{4, 4}, CostOverlay::Banks}));
    chooseLesson("add on load");
    EXPECT_EQ(cursor().costView(), CostView());
}

TEST_F(CostTab, TheScheduleIsChosenUnderTheDevicesAndNamedOnThePicture) {
    start({.target = "pitfall/lost-update"});
    EXPECT_TRUE(heading().endsWith("run in lockstep")) << heading().toStdString();
    EXPECT_TRUE(recording().verdict.value().isWrong());
    click("devicePicker");
    choose("schedule", "item by item, from the first");
    settle();
    EXPECT_TRUE(heading().endsWith("run item by item, from the first")) << heading().toStdString();
    EXPECT_TRUE(recording().verdict.value().verified);
}

TEST_F(CostTab, EachOverlayChangesThePictureAndSaysWhatItShows) {
    startRecorded("histogram/global");
    press(Qt::Key_4, Qt::AltModifier);
    EXPECT_TRUE(column("Contention").startsWith("6-way"));
    press(Qt::Key_End);
    waitUntil([this] { return cursor().phase() == 1; });
    const QRect belowHeading = diagram().rect().adjusted(0, 80, 0, 0);
    const QImage plain = diagram().grab(belowHeading).toImage();
    const std::map<QString, QString> remarks{{"Show atomics", "up to 6 atomics on one cell"},
                                             {"Show sectors", "4 sectors, ideally 4 · warps of 32"},
                                             {"Show warps", "no divergent warps · warps of 32"}};
    for (const auto& [overlay, remark] : remarks) {
        choose("costOverlay", overlay);
        EXPECT_TRUE(heading().endsWith(remark)) << heading().toStdString();
        EXPECT_NE(diagram().grab(belowHeading).toImage(), plain) << overlay.toStdString();
    }
}

TEST_F(CostTab, SaysWhenTheTotalsHoldMoreThanTheRows) {
    startRecorded();
    press(Qt::Key_4, Qt::AltModifier);
    EXPECT_TRUE(column("").startsWith("Whole pass, with 19 unlisted steps, 1 ")) << column("").toStdString();
}

TEST_F(CostTab, SaysWhenItCoversOnlySomeGroups) {
    start({.settings = {.input = GeneratedInput{.size = 1 << 14}}});
    press(Qt::Key_4, Qt::AltModifier);
    EXPECT_TRUE(textOf("costCoverage").endsWith("only 4 of the 64 work-groups of pass 1, from work-group 0 on."));
    EXPECT_TRUE(column("Work").startsWith("1,020,"));
}

} // namespace
} // namespace lanescope
