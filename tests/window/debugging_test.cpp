#include "tests/window/window_test.h"
#include "ui/panels/source/listing.h"

#include <QTest>

namespace lanescope {
namespace {

class Debugging : public WindowTest {
protected:
    [[nodiscard]] Listing& listing() const { return dynamic_cast<Listing&>(*find("listing")); }
    [[nodiscard]] int lineWith(const std::string& words) const {
        for (const Statement& statement : recording().program->statements) {
            if (statement.text.find(words) != std::string::npos) {
                return static_cast<int>(statement.location.line);
            }
        }
        throw std::runtime_error("No statement has " + words);
    }
    void clickNumber(int line, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseClick(listing().viewport(), Qt::LeftButton, modifiers, {12, listing().centreOf(line).y()});
    }
    void awaitStatus(const QString& words) const {
        waitUntil([&] { return textOf("debugStatus").contains(words); });
    }
};

TEST_F(Debugging, AConditionStopsBothWaysAndChoosesItsWorkItem) {
    startRecorded();
    const int line = lineWith("lid + s]");
    clickNumber(line, Qt::ShiftModifier);
    type("s = 2");
    press(Qt::Key_Return);
    EXPECT_TRUE(textOf("conditionFlaw").contains("=="));
    press(Qt::Key_F8);
    awaitStatus("Mend the breakpoint");

    fill("condition", "get_global_id(0) == 9");
    press(Qt::Key_Return);
    press(Qt::Key_F8);
    awaitStatus("holds for work-item 1 of work-group 1.");
    const Position first = cursor().position();
    EXPECT_EQ(listing().current().first, line);
    EXPECT_EQ(textOf("valuesOwner"), "Values of work-item 1 of work-group 1");
    EXPECT_TRUE(listing().notesShownOn(listing().current().last).contains("s = 4"));
    press(Qt::Key_F8);
    waitUntil([&] { return cursor().position() != first; });
    EXPECT_TRUE(listing().notesShownOn(listing().current().last).contains("s = 2"));
    press(Qt::Key_F8);
    awaitStatus("No breakpoint holds after");
    press(Qt::Key_F8, Qt::ShiftModifier);
    waitUntil([&] { return cursor().position() == first; });

    press(Qt::Key_F9);
    EXPECT_TRUE(all("condition").isEmpty());
}

TEST_F(Debugging, ABreakpointFromTheEditorOutlastsTheWindowAndAnEdit) {
    const std::string source = "kernel void k(global int* a) {\n    int b = get_global_id(0);\n    a[b] = b;\n}\n";
    start({.target = folder().write("k.cl", source)});
    press(Qt::Key_E, Qt::ControlModifier);
    press(Qt::Key_Home, Qt::ControlModifier);
    press(Qt::Key_Return);
    for (int line = 2; line < 4; ++line) {
        press(Qt::Key_Down);
    }
    press(Qt::Key_F9, Qt::ShiftModifier);
    type("b == 3");
    press(Qt::Key_Return);
    click("discard");
    quit();

    start({.target = folder().write("k.cl", "// Two more\n// lines.\n" + source)});
    press(Qt::Key_F8);
    awaitStatus("holds for work-item 3");
    EXPECT_EQ(listing().current().first, 5);
}

TEST_F(Debugging, AWatchFollowsTheCursorAndRunsToItsChanges) {
    startRecorded();
    press(Qt::Key_W, Qt::ControlModifier | Qt::ShiftModifier);
    type("s");
    press(Qt::Key_Return);
    EXPECT_EQ(textOf("watchValue"), "s is not in scope");
    for (const char* value : {"4", "4 → 2"}) {
        click("nextChange");
        waitUntil([&] { return textOf("watchValue") == value; });
    }
    press(Qt::Key_Right);
    EXPECT_EQ(textOf("watchValue"), "2");

    fill("watch", "lid");
    press(Qt::Key_Return);
    fill("debugItem", "99");
    press(Qt::Key_Return);
    awaitStatus("run from 0 to 15");
    fill("debugItem", "13");
    press(Qt::Key_Return);
    EXPECT_EQ(textOf("watchValue"), "5");
    click("removeWatch");
    EXPECT_TRUE(all("watchValue").isEmpty());
}

} // namespace
} // namespace lanescope
