#include "tests/window/window_test.h"
#include "ui/figure/navigator.h"
#include "ui/figure/rows/rows_layout.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

namespace lanescope {
namespace {

class Choosing : public WindowTest {
protected:
    void typeInput(const QString& numbers) {
        click("inputPicker");
        type(numbers);
        press(Qt::Key_Return);
        settle();
    }
};

TEST_F(Choosing, TypedPastedAndGeneratedInputRerun) {
    start();
    typeInput("10 20 30");
    EXPECT_EQ(result(), std::vector{60.0});
    EXPECT_EQ(textOf("inputPicker"), "3 typed values");

    QGuiApplication::clipboard()->setText("[1, 2, 3, 4]");
    press(Qt::Key_V, Qt::ControlModifier);
    settle();
    EXPECT_EQ(result(), std::vector{10.0});

    click("inputPicker");
    choose("pattern", "ones");
    fill("size", "1,000");
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(result(), std::vector{1000.0});
    EXPECT_EQ(textOf("inputPicker"), "1,000 ones");
}

TEST_F(Choosing, BadInputIsExplainedInPlaceKeptForCorrectionAndTheStepSurvives) {
    start();
    press(Qt::Key_Right);
    const Position position = cursor().position();
    typeInput("1 2 <b>x</b>");
    EXPECT_TRUE(textOf("failure").contains("<b>x</b>")) << textOf("failure").toStdString();
    EXPECT_EQ(cursor().recording(), nullptr);
    EXPECT_TRUE(all("verdict").isEmpty());

    click("inputPicker");
    EXPECT_EQ(find("numbers")->property("plainText").toString(), "1 2 <b>x</b>");
    type("1 2 4");
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(result(), std::vector{7.0});
    EXPECT_TRUE(all("failure").isEmpty());
    EXPECT_EQ(cursor().position(), position);
}

TEST_F(Choosing, ParametersRerunAndGiveTheKeysBack) {
    start({.settings = {.input = TypedInput{"3 9 4 1 5"}}});
    choose("parameter:op", "max");
    fill("parameter:group_size", "4");
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(result(), std::vector{9.0});
    EXPECT_EQ(recording().plan.passes.front().range.groupSize(), 4);
    press(Qt::Key_Right);
    EXPECT_NE(cursor().step(), nullptr);
}

TEST_F(Choosing, ParametersThatDoNotFitAreUnderMore) {
    start({.target = "reduce/asum"});
    EXPECT_EQ(window().width(), 1280);
    click("moreParameters");
    for (const Parameter& parameter : session().choices.parameters()) {
        EXPECT_EQ(all("parameter:" + QString::fromStdString(parameter.name)).size(), 1) << parameter.name;
    }
}

TEST_F(Choosing, TheArrowsStepAgainAfterACellIsEdited) {
    start();
    auto* view = window().findChild<DiagramView*>();
    click(view, (dynamic_cast<const diagram::RowsLayout&>(view->navigator()->values())
                     .picture()
                     .current.rectOf(diagram::RowIndex(0), 2)
                     .center() *
                 view->scale())
                    .toPoint());
    type("9");
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(recording().result[0].toInteger(), 85);
    const Position before = cursor().position();
    press(Qt::Key_Right);
    EXPECT_NE(cursor().position(), before);
}

TEST_F(Choosing, EnterClosesMore) {
    start({.target = "reduce/asum"});
    click("moreParameters");
    const Parameter last = session().choices.parameters().back();
    const QString field = "parameter:" + QString::fromStdString(last.name);
    ASSERT_EQ(find(field)->window(), QApplication::activePopupWidget());
    fill(field, QString::fromStdString(session().choices.valueOf(last)));
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(QApplication::activePopupWidget(), nullptr);
}

TEST_F(Choosing, ADroppedTableAsksForItsColumn) {
    start();
    drop(folder().write("marks.csv", "age,mark\r\n20,1\r\n30,2\r\n40,4\r\n"));
    choose("failureColumn", "mark");
    settle();
    EXPECT_EQ(result(), std::vector{7.0});
    click("inputPicker");
    choose("column", "age");
    settle();
    EXPECT_EQ(result(), std::vector{90.0});
}

TEST_F(Choosing, FractionsOfferATypeThatHoldsThem) {
    start();
    drop(folder().write("prices.csv", "price\n1.5\n2.25\n"));
    click("roomierType");
    settle();
    EXPECT_EQ(result(), std::vector{3.75});
}

TEST_F(Choosing, AnImageGetsABinForEachGreyLevel) {
    start({.target = "histogram/global"});
    drop(folder().write("grey.pgm", "P2 3 1 255 200 255 200\n"));
    ASSERT_EQ(result().size(), 256U);
    EXPECT_EQ(result()[200], 2);
}

TEST_F(Choosing, AnInputCellIsEditedInThePicture) {
    start({.settings = {.input = TypedInput{"1 1 1 1 1 1 1 1"}}});
    auto* diagram = window().findChild<DiagramView*>();
    const auto* field = diagram->findChild<QLineEdit*>();
    for (int y = 60; y < diagram->height() && !field->isVisible(); y += 12) {
        for (int x = diagram->width() / 2; x < diagram->width() / 2 + 40 && !field->isVisible(); x += 20) {
            click(diagram, QPoint(x, y));
        }
    }
    type("93");
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(result(), std::vector{100.0});
}

TEST_F(Choosing, ThePictureAsksForOtherGroupsAndTheStepStays) {
    start({.settings = {.input = GeneratedInput{Pattern::Ones, 100'000}}});
    press(Qt::Key_Right);
    const Position position = cursor().position();
    const GroupIndex lastTraced = recording().passes.front().trace->groups.back();
    for (QAbstractButton* button : window().findChild<DiagramView*>()->findChildren<QAbstractButton*>()) {
        if (button->accessibleName() == "Later groups") {
            click(button);
        }
    }
    settle();
    EXPECT_GT(recording().passes.front().trace->groups.back(), lastTraced);
    EXPECT_EQ(cursor().position(), position);
}

TEST_F(Choosing, AOneGroupLessonPointsToTheLessonWithoutItsLimit) {
    start({.settings = {.input = GeneratedInput{Pattern::Ones, 20'000}}});
    chooseLesson("reduce/one-group");
    click("otherLesson");
    settle();
    EXPECT_NE(session().choices.experiment()->id, "reduce/one-group");
    EXPECT_EQ(result(), std::vector{20'000.0});
}

TEST_F(Choosing, TheCatalogueIsSearchedByAnyWordsInAnyCase) {
    start();
    chooseLesson("no such words");
    EXPECT_EQ(session().choices.experiment()->id, "reduce/sequential");
    press(Qt::Key_Escape);
    chooseLesson("BLELLOCH scan");
    EXPECT_EQ(session().choices.experiment()->id, "scan/blelloch");
    EXPECT_TRUE(recording().verdict->verified);
}

TEST_F(Choosing, TheThemeAndTextSizeAreRemembered) {
    startRecorded();
    press(Qt::Key_T, Qt::ControlModifier);
    press(Qt::Key_Equal, Qt::ControlModifier);
    quit();
    start();
    EXPECT_TRUE(themeOf(find("listing")).isDark);
    EXPECT_EQ(themeOf(find("listing")).textScale, 1.1);
}

} // namespace
} // namespace lanescope
