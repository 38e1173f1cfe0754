#include "tests/support/devices.h"
#include "tests/window/window_test.h"

#include <QApplication>
#include <QTest>

#include <csignal>
#include <random>

namespace lanescope {
namespace {

using Monkey = WindowTest;

TEST_F(Monkey, ChoicesMadeInMidRunEndInThePictureOfTheLastOnes) {
    std::mt19937 random(7);
    const auto below = [&random](std::size_t end) { return random() % end; };
    const auto below32 = [&below](int end) { return static_cast<int>(below(end)); };
    const auto anyOf = [&below](const auto& choices) { return choices[below(choices.size())]; };
    const auto pressAnyOf = [&](const std::vector<int>& keys, const std::vector<Qt::KeyboardModifier>& modifiers) {
        find("tabs")->setFocus();
        press(anyOf(keys), anyOf(modifiers));
    };
    const auto clickWithin = [&](const char* name) {
        for (QWidget* widget : all(name))
            click(widget, QPoint(below32(widget->width()), below32(widget->height())));
    };
    const std::vector<std::function<void()>> actions{
        [&] {
            pressAnyOf({Qt::Key_Right, Qt::Key_Right, Qt::Key_Left},
                       {Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier});
        },
        [&] {
            pressAnyOf({Qt::Key_Space, Qt::Key_End, Qt::Key_Escape}, {Qt::NoModifier});
        },
        [&] {
            pressAnyOf({Qt::Key_1, Qt::Key_2, Qt::Key_3}, {Qt::AltModifier});
        },
        [&] {
            pressAnyOf({Qt::Key_E, Qt::Key_R}, {Qt::ControlModifier});
        },
        [&] {
            clickWithin(anyOf(std::array{"scrubber", "everyStatement", "timingPlot", "reference", "nextDifference"}));
        },
        [&] {
            session().open(anyOf(std::array{"reduce/sequential", "scan/blelloch", "pitfall/missing-barrier", "none"}));
        },
        [&] {
            session().setInput(GeneratedInput{anyOf(patterns), anyOf(std::array<std::size_t, 5>{0, 1, 16, 100, 3000})});
        },
        [&] {
            session().setInput(TypedInput{anyOf(std::array{"1 2 3", "one"})});
        },
        [&] { session().selectDevice(anyOf(session().scan().devices)); },
        [&] {
            if (cursor().recording() && !recording().findings.empty())
                session().goToFinding(below(recording().findings.size()));
        },
        [&] { window().resize(900 + below32(380), 560 + below32(160)); },
        [&] {
            if (const std::vector<int> helpers = childProcesses("lanescope-"); !helpers.empty() && below(3) == 0)
                ::kill(anyOf(helpers), SIGKILL);
        },
        [&] { QTest::qWait(below32(100)); },
        [&] { settle(); },
    };

    start();
    for (int count = 0; count < (isThorough() ? 3000 : 120); ++count) {
        anyOf(actions)();
        QApplication::processEvents();
    }
    session().open("reduce/sequential");
    session().setInput(GeneratedInput{Pattern::Ones, 77});
    settle();
    EXPECT_EQ(result(), std::vector{77.0});
    EXPECT_EQ(recording().device, session().device());
}

} // namespace
} // namespace lanescope
