#include "tests/bench/window/timed_window.h"
#include "tests/support/scratch_folder.h"
#include "ui/kit/controls/controls.h"
#include "ui/pages/compare/compare_page.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/panels/inquiry/inquirer.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QTest>
#include <QThreadPool>
#include <fmt/format.h>

namespace lanescope {
namespace {

class ActionBench : TimedWindow {
public:
    using TimedWindow::TimedWindow;

    void run(std::size_t size) {
        const std::string lesson = session().choices.experiment().value().id;
        const Settings settings{.input = GeneratedInput{.size = size}};
        fmt::print("\n{:<46}{:>9}{:>9}\n", fmt::format("{} of {}, milliseconds", lesson, size), "answer", "stall");
        time("New input", [&] { session().choices.open(lesson, settings); });
        timeStepping();
        timePanels();
        timeInquiries();
        timeTeaching();
        timeKey("Editor", Qt::Key_E, Qt::ControlModifier);
        timeKey("Run again", Qt::Key_R, Qt::ControlModifier);
        timeKey("Close the editor", Qt::Key_E, Qt::ControlModifier);
        time("Another type", [&] { session().choices.setParameter("type", "float"); });
        time("Another group size", [&] { session().choices.setParameter("group_size", "128"); });
        time("A pitfall", [&] { session().choices.open("pitfall/missing-barrier", settings); });
        time("Go to its finding", [&] { session().runs.goToFinding(0); });
        time("Back to the lesson", [&] { session().choices.open(lesson, settings); });
        timeFiles();
    }

private:
    void timeStepping() {
        timeKey("Step", Qt::Key_Right);
        timeKey("Next pass", Qt::Key_Right, Qt::ControlModifier);
        timeKey("To the end", Qt::Key_End);
        time("Every statement", [&] { cursor().setEveryStatement(true); });
        cursor().setEveryStatement(false);
        timeKey("To the start", Qt::Key_Home);
        timeKey("Next barrier", Qt::Key_Right, Qt::ShiftModifier);
        auto* diagram = window().findChild<DiagramView*>();
        time("Show all work-groups", [&] { diagram->showAllGroups(); });
        time("Fit the picture", [&] { diagram->resetZoom(); });
    }

    void timePanels() {
        timeKey("Variables", Qt::Key_2, Qt::AltModifier);
        timeKey("Findings", Qt::Key_3, Qt::AltModifier);
        timeKey("Cost", Qt::Key_4, Qt::AltModifier);
        timeKey("Buffers", Qt::Key_1, Qt::AltModifier);
        timeKey("Dark theme", Qt::Key_T, Qt::ControlModifier);
        timeKey("Light theme", Qt::Key_T, Qt::ControlModifier);
        timeKey("Smaller text", Qt::Key_Minus, Qt::ControlModifier);
        timeKey("Normal text", Qt::Key_0, Qt::ControlModifier);
        time("Resize", [&] { window().setFixedSize(1280, 720); });
        time("Resize back", [&] { window().setFixedSize(benchWindowSize); });
        for (const auto& [name, key] : {std::pair{"Kernel picker", Qt::Key_K}, std::pair{"Input picker", Qt::Key_I},
                                        std::pair{"Device picker", Qt::Key_D}, std::pair{"Launch form", Qt::Key_L}}) {
            timeKey(name, key, Qt::ControlModifier);
            press(Qt::Key_Escape);
            settle();
        }
    }

    void timeInquiries() {
        auto* inquirer = window().findChild<Inquirer*>();
        const Recording& recording = *cursor().recording();
        const BufferCell result{recording.plan.result.value().buffer, 0, PassIndex(recording.passes.size())};
        time("Where a result came from", [&] { inquirer->ask(result); });
        timeKey("Follow a work-item", Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        timeKey("Look for a NaN", Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        inquirer->dismiss();
    }

    void timeTeaching() {
        timeKey("Present", Qt::Key_F5);
        timeKey("Step while presenting", Qt::Key_Right);
        timeKey("Stop presenting", Qt::Key_Escape);
        timeKey("Compare two lessons", Qt::Key_F6);
        timeKey("Step both", Qt::Key_Right);
        timeKey("Stop comparing", Qt::Key_Escape);
    }

    void timeFiles() {
        timeSaving("This &figure", "figure.png");
        timeSaving("A &slide", "slides.pdf");
        timeSaving("An &animation", "animation.gif");
        timeSaving("Save the re&cording", "run.lanescope");
        time("Open the recording", [&] { session().choices.open(m_folder.path() / "run.lanescope"); });
    }

    void timeSaving(const QString& command, const std::string& file) {
        for (QAction* action : window().findChildren<QAction*>()) {
            if (action->text().startsWith(command)) {
                action->trigger();
            }
        }
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        time("Save " + file, [&] {
            emit dialog->fileSelected(pathText(m_folder.path() / file));
            dialog->close();
        });
    }

    void press(int key, Qt::KeyboardModifiers modifiers = {}) {
        QWidget* target = QApplication::activePopupWidget();
        target = target != nullptr ? target : QApplication::activeModalWidget();
        QTest::keyClick((target != nullptr ? target : &window())->windowHandle(), static_cast<Qt::Key>(key), modifiers);
    }

    void timeKey(const std::string& what, int key, Qt::KeyboardModifiers modifiers = {}) {
        time(what, [&] { press(key, modifiers); });
    }

    bool isWorking() {
        auto* page = dynamic_cast<ComparePage*>(window().findChild<QWidget*>("comparison"));
        return !session().runs.isIdle() || QThreadPool::globalInstance()->activeThreadCount() > 0 ||
               window().findChild<QWidget*>("exportProgress") != nullptr ||
               (page != nullptr && page->isVisible() && !page->comparison().isComplete());
    }

    /// Until nothing works in the background, and what it made is painted.
    void awaitAnswer() {
        int quietTicks = 0;
        repeatWhile(1, [&] {
            quietTicks = isWorking() ? 0 : quietTicks + 1;
            return quietTicks < 3;
        });
    }

    /// Also lets animations end.
    void settle() {
        awaitAnswer();
        awaitIdle();
        std::size_t frames = 0;
        repeatWhile(80,
                    [&] { return std::exchange(frames, application().frameCount()) != application().frameCount(); });
        window().activateWindow();
    }

    void time(const std::string& what, const std::function<void()>& action) {
        application().takeLongestStall();
        const Elapsed start = Elapsed::now();
        action();
        awaitAnswer();
        const Elapsed answer = Elapsed::now() - start;
        settle();
        fmt::print("{:<46}{:>9.0f}{:>9.0f}\n", what, answer.wall, application().takeLongestStall().wall);
        std::fflush(stdout);
    }

    ScratchFolder m_folder;
};

} // namespace

void benchActions(TimedApplication& application, const std::string& target, std::size_t size) {
    ActionBench(application, target).run(size);
}

} // namespace lanescope
