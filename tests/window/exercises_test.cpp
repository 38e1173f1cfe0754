#include "tests/window/window_test.h"
#include "ui/panels/editor/code_editor.h"

#include <QListWidget>
#include <gmock/gmock.h>

namespace lanescope {
namespace {

using testing::HasSubstr;

class Exercises : public WindowTest {
protected:
    /// Types over the starter's last statement.
    void answer(const QString& statement) {
        press(Qt::Key_End, Qt::ControlModifier);
        press(Qt::Key_Up);
        press(Qt::Key_Up);
        press(Qt::Key_End, Qt::ShiftModifier);
        type(statement);
    }

    std::string check() {
        press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        waitUntil([this] { return textOf("checkAnswer") == "Check"; });
        settle();
        return textOf("checkResult").toStdString();
    }

    [[nodiscard]] std::string typed() const { return find("editor")->findChild<CodeEditor*>()->bytes(); }

    std::string catalogueEntry(const QString& search) {
        press(Qt::Key_K, Qt::ControlModifier);
        fill("lessonSearch", search);
        const QString entry = static_cast<QListWidget*>(find("lessons"))->currentItem()->text();
        press(Qt::Key_Escape);
        return entry.trimmed().toStdString();
    }
};

TEST_F(Exercises, AFailureOpensItsSmallestCaseAndAPassIsRemembered) {
    start();
    EXPECT_TRUE(all("exercise").isEmpty());
    EXPECT_EQ(catalogueEntry("guarded map"), "1. A guarded map");
    chooseLesson("guarded map");
    EXPECT_TRUE(textOf("task").contains("Write the square"));

    answer("output[i] = input[i] * input[i];");
    EXPECT_THAT(check(), HasSubstr("5 random values, seed 1"));
    EXPECT_EQ(result().size(), 5U);
    waitUntil([this] { return cursor().finding().has_value(); });
    EXPECT_EQ(recording().findings.at(cursor().finding().value()).kind, FindingKind::OutOfBounds);
    EXPECT_THAT(catalogueEntry("guarded map"), HasSubstr("tried"));

    answer("if (i < n) output[i] = input[i] * input[i];");
    EXPECT_THAT(check(), HasSubstr("Passed 10 cases"));
    click("nextExercise");
    settle();
    EXPECT_EQ(session().choices.experiment().value().id, "exercise/grid-stride");
    EXPECT_TRUE(session().choices.settings() == Settings());
    EXPECT_TRUE(all("checkResult").isEmpty());

    quit();
    start({.target = "exercise/guarded-map"});
    EXPECT_THAT(typed(), HasSubstr("if (i < n) output"));
    EXPECT_TRUE(recording().verdict.value().verified) << "the diagram shows the student's work, not the starter";
    EXPECT_THAT(catalogueEntry("guarded map"), HasSubstr("solved"));

    chooseLesson("reduce/sequential");
    EXPECT_TRUE(all("exercise").isEmpty());
    EXPECT_TRUE(all("editor").isEmpty());
}

TEST_F(Exercises, HintAndSolutionLeaveTheWorkAloneAndItCanBeHandedIn) {
    start({.target = "exercise/rotate"});
    answer("mine");
    EXPECT_THAT(check(), HasSubstr("does not compile"));
    EXPECT_TRUE(all("hint").isEmpty());
    click("showHint");
    EXPECT_TRUE(textOf("hint").contains("All must read"));
    click("showSolution");
    EXPECT_THAT(static_cast<CodeEditor*>(find("solutionCode"))->bytes(), HasSubstr("barrier("));
    click("closeSolution");

    click("save");
    chooseFile(folder().path() / "ada.cl");
    waitUntil([this] { return exists(folder().path() / "ada.cl"); });
    EXPECT_EQ(readFile(folder().path() / "ada.cl", 1 << 20), typed());
    EXPECT_THAT(typed(), HasSubstr("mine"));
}

TEST_F(Exercises, AnAnswerThatDoesNotCompileIsReopenedAtEachStart) {
    start({.target = "exercise/rotate"});
    answer("mine");
    for (int restart = 0; restart < 2; ++restart) {
        quit();
        start();
        ASSERT_EQ(session().choices.experiment().value().id, "exercise/rotate");
        EXPECT_EQ(session().runs.failure().value().cause, RunFailure::Cause::BadSource);
        EXPECT_THAT(typed(), HasSubstr("mine"));
    }
}

TEST_F(Exercises, NewLinesAreIndentedAsTheStarterIs) {
    start({.target = "exercise/tree-sum"});
    find("editor")->findChild<CodeEditor*>()->goToLine(9);
    press(Qt::Key_End);
    const QString wanted = "\n  for (;;) {"
                           "\n    if (a) b();"
                           "\n    if (c)"
                           "\n      d();"
                           "\n    else"
                           "\n    {"
                           "\n      e(); // {"
                           "\n    }"
                           "\n  }"
                           "\n  f();";
    for (const QString& line : wanted.split('\n', Qt::SkipEmptyParts)) {
        press(Qt::Key_Return);
        type(line.trimmed());
    }
    EXPECT_THAT(typed(), HasSubstr("scratch[0]." + wanted.toStdString() + "\n\n  if (lid == 0)"));
}

TEST_F(Exercises, ABudgetOpensTheStepThatCostsMost) {
    start({.target = "exercise/bank-conflicts"});
    EXPECT_THAT(check(), HasSubstr("no bank conflicts"));
    EXPECT_EQ(session().choices.inputValues().value().size(), 64U);
    waitUntil([this] { return cursor().step() != nullptr; });
    EXPECT_THAT(recording().program->statements[cursor().step()->statement].text, HasSubstr("scratch[i] +="));
}

} // namespace
} // namespace lanescope
