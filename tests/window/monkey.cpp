// What the monkey does.

#include "tests/window/monkey.h"

#include "core/experiment/exercise.h"
#include "core/recording/file/recording_file.h"
#include "tests/support/devices.h"

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QMenu>
#include <QTest>

#include <csignal>
#include <unistd.h>

namespace lanescope {
namespace {

/// A wait gives up sooner, so only a window that no longer answers takes this long. The alarm ends the program.
constexpr unsigned longestActionSeconds = 180;

constexpr auto ownLecture = R"(format = 1
stop = [{ run = "transpose/tiled", predict = 2 }, { title = "Words" },
        { run = "reduce/sequential", compare = "scan/blelloch" }, { run = "own.cl" }, { run = "own.cl", from = 99 }]
)";

} // namespace

void Monkey::begin(unsigned seed) {
    m_random.seed(seed);
    m_bystanders = childProcesses("");
    start();
    ASSERT_GE(session().devices.scan().devices.size(), hasSecondDevice() ? 2U : 1U);

    m_files = {folder().write("own.cl", "kernel void own(global const int* in, global int* out) {\n"
                                        "    out[get_global_id(0)] = 2 * in[get_global_id(0)];\n"
                                        "}\n"),
               folder().write("numbers.txt", "5 3 8 1 9 2\n"),
               folder().write("table.csv", "a,b\n1,2\n3,4\n"),
               folder().write("own.cu", "__global__ void own(const int* in, int* out) {\n"
                                        "    out[threadIdx.x] = 2 * in[threadIdx.x];\n"
                                        "}\n"),
               folder().write("picture.pgm", "P2 3 2 9\n1 2 3\n4 5 6\n"),
               folder().write("talk.toml", ownLecture),
               folder().write("broken.toml", "passes = ["),
               folder().path() / "saved.lanescope"};
    saveRecording(m_files.back(), {cursor().recording()});
}

void Monkey::act(bool mayClose) {
    static constexpr std::array actions{Action{"pick a lesson", 12, &Monkey::pickLesson},
                                        Action{"pick an input", 10, &Monkey::pickInput},
                                        Action{"pick a device", 6, &Monkey::pickDevice},
                                        Action{"drop a file", 4, &Monkey::dropFile},
                                        Action{"step", 24, &Monkey::step},
                                        Action{"scrub", 10, &Monkey::scrub},
                                        Action{"press a key", 24, &Monkey::pressKey},
                                        Action{"click a button", 20, &Monkey::clickButton},
                                        Action{"click anywhere", 12, &Monkey::clickAnywhere},
                                        Action{"turn a combo box", 10, &Monkey::turnComboBox},
                                        Action{"trigger a command", 10, &Monkey::triggerCommand},
                                        Action{"handle the picture", 16, &Monkey::handlePicture},
                                        Action{"edit", 6, &Monkey::edit},
                                        Action{"resize", 6, &Monkey::resize},
                                        Action{"linger", 10, &Monkey::linger},
                                        Action{"leave teaching", 4, &Monkey::leaveTeaching},
                                        Action{"kill a worker", 5, &Monkey::killWorker},
                                        Action{"kill an instrumenter", 2, &Monkey::killInstrumenter},
                                        Action{"switch the language", 2, &Monkey::switchLanguage},
                                        Action{"connect or hang up", 2, &Monkey::connectOrHangUp},
                                        Action{"cut the link", 2, &Monkey::cutLink},
                                        Action{"change its mind", 6, &Monkey::changeMind},
                                        Action{"check the picture", 4, &Monkey::checkPicture},
                                        Action{"reopen", 2, &Monkey::reopen}};
    std::vector<Action> urn;
    for (const Action& action : actions) {
        urn.insert(urn.end(), action.perform != &Monkey::reopen || mayClose ? action.weight : 0, action);
    }
    const Action action = anyOf(urn);
    SCOPED_TRACE(action.name);
    ::alarm(longestActionSeconds);
    try {
        (this->*action.perform)();
    } catch (const std::exception& error) {
        ADD_FAILURE() << error.what();
    }
    dismissDialogs();
    ::alarm(0);
}

QWidget* Monkey::anyWidget(const char* className) {
    QList<QWidget*> widgets = window().findChildren<QWidget*>();
    widgets.removeIf([&](const QWidget* widget) {
        return !widget->inherits(className) || !widget->isEnabled() || widget->visibleRegion().isEmpty();
    });
    return widgets.isEmpty() ? nullptr : anyOf(widgets);
}

bool Monkey::openPicker(const QString& name) {
    if (!all(name).isEmpty()) {
        click(name);
    }
    return QApplication::activePopupWidget() != nullptr;
}

/// No dialog is ever accepted, so the monkey writes only to its own files.
void Monkey::dismissDialogs() {
    QCoreApplication::processEvents();
    while (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
    }
    for (QDialog* dialog : window().findChildren<QDialog*>()) {
        if (dialog->isVisible()) {
            dialog->reject();
        }
    }
    // Outside an event loop, nothing else would.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Monkey::leaveTeaching() {
    waitUntil([this] {
        const bool hasLeft = !window().isFullScreen() && comparePage() == nullptr;
        if (!hasLeft) {
            press(Qt::Key_Escape);
        }
        return hasLeft;
    });
}

void Monkey::pickLesson() {
    static const std::vector<Experiment> lessons = lessonsAndExercises();
    // Each kernel has to be compiled once, which a short run has no time for.
    const std::array few{"reduce/sequential", "scan/blelloch", "pitfall/missing-barrier", "histogram/local",
                         "transpose/tiled"};
    const std::string id = isThorough() ? anyOf(lessons).id : anyOf(few);
    if (openPicker(below(3) == 0 && comparePage() != nullptr ? "comparedWith" : "lessonPicker") &&
        !all("lessonSearch").isEmpty()) {
        type(QString::fromStdString(id));
        press(Qt::Key_Return);
    }
}

void Monkey::pickInput() {
    if (!openPicker("inputPicker")) {
        return;
    }
    if (below(3) == 0) {
        type(anyOf(std::array{"1 2 3", "7 7 1 0 4 2 9 9 5", "0.5 2", "one"}));
    } else {
        fill("size", QString::number(anyOf(std::array{0, 1, 7, 16, 16, 100, 1000, 5000})));
    }
    press(Qt::Key_Return);
}

void Monkey::pickDevice() {
    if (openPicker("devicePicker")) {
        click(anyOf(all("device") + all("rescan")));
    }
}

void Monkey::pickAnything() {
    (this->*anyOf(std::array{&Monkey::pickLesson, &Monkey::pickInput, &Monkey::pickDevice}))();
}

/// Checked at once, since any later run would cover up a choice that was lost.
void Monkey::changeMind() {
    pickAnything();
    dismissDialogs();
    linger();
    pickAnything();
    dismissDialogs();
    checkPicture();
}

void Monkey::dropFile() {
    letFall(anyOf(m_files));
}

void Monkey::step() {
    press(anyOf(std::array{Qt::Key_Right, Qt::Key_Right, Qt::Key_PageDown, Qt::Key_Left, Qt::Key_End}),
          anyOf(std::array{Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier}));
}

void Monkey::scrub() {
    for (QWidget* scrubber : all("scrubber")) {
        const auto anyPlace = [&] { return scrubber->mapTo(&window(), anyPointOf(scrubber)); };
        QTest::mousePress(window().windowHandle(), Qt::LeftButton, {}, anyPlace());
        QTest::mouseMove(window().windowHandle(), anyPlace());
        QTest::mouseRelease(window().windowHandle(), Qt::LeftButton, {}, anyPlace());
    }
}

void Monkey::pressKey() {
    const QKeyCombination key = QKeySequence(anyOf(
        std::array{"Space", "Esc",   "Esc",      "Return", "Return", "Tab",    "Up",       "Down",   "Home",  "+",
                   "-",     "0",     "B",        "P",      "F5",     "F6",     "Shift+F6", "Alt+1",  "Alt+2", "Alt+3",
                   "Alt+4", "Alt+8", "Alt+9",    "Ctrl+E", "Ctrl+R", "Ctrl+T", "Ctrl+0",   "Ctrl+P", "I",     "O",
                   "U",     "F8",    "Shift+F8", "F9",     "Alt+5",  "G",      "PgUp"}))[0];
    press(key.key(), key.keyboardModifiers());
}

void Monkey::clickButton() {
    if (QWidget* button = anyWidget("QAbstractButton")) {
        click(button);
    }
}

void Monkey::clickAnywhere() {
    click(&window(), anyPointOf(&window()));
}

void Monkey::turnComboBox() {
    if (QWidget* box = anyWidget("QComboBox")) {
        QTest::keyClick(box, anyOf(std::array{Qt::Key_Up, Qt::Key_Down}));
    }
}

void Monkey::triggerCommand() {
    QList<QAction*> commands;
    for (QAction* entry : window().actions()) {
        commands += entry->menu() != nullptr ? entry->menu()->actions() : QList{entry};
    }
    commands.removeIf([](const QAction* command) { return !command->isEnabled() || command->text() == "&Quit"; });
    anyOf(commands)->trigger();
}

void Monkey::handlePicture() {
    QWidget* diagram = anyWidget("lanescope::DiagramView");
    if (diagram == nullptr) {
        return;
    }
    if (below(4) == 0) {
        const QPointF place = anyPointOf(diagram);
        QWheelEvent wheel(place, diagram->mapToGlobal(place), {}, {0, 120 * (below(13) - 6)}, {}, {}, Qt::NoScrollPhase,
                          false);
        QCoreApplication::sendEvent(diagram, &wheel);
        return;
    }
    // Most of a picture lies between its cells.
    for (int tries = 0; tries < 6 && !diagram->findChild<QWidget*>("cellEditor")->isVisible(); ++tries) {
        click(diagram, anyPointOf(diagram));
        if (!all("inquiry").isEmpty()) {
            break;
        }
    }
    if (!all("cellEditor").isEmpty()) {
        type(QString::number(below(50)));
        press(Qt::Key_Return);
    }
}

void Monkey::edit() {
    if (all("editor").isEmpty()) {
        press(Qt::Key_E, Qt::ControlModifier);
    }
    if (all("code").isEmpty()) {
        return;
    }
    click("code");
    press(Qt::Key_End, Qt::ControlModifier);
    type(anyOf(std::array{" ", "/**/", "// more", "typo"}));
    press(anyOf(std::array{Qt::Key_R, Qt::Key_R, Qt::Key_S, Qt::Key_Z}), Qt::ControlModifier);
}

void Monkey::resize() {
    if (!window().isFullScreen()) {
        window().resize(640 + below(640), 400 + below(320));
    }
}

void Monkey::linger() {
    QTest::qWait(below(150));
}

void Monkey::killWorker() {
    if (const std::vector<int> workers = childProcesses("lanescope-worker"); !workers.empty()) {
        m_tally.workersKilled += ::kill(anyOf(workers), SIGKILL) == 0 ? 1 : 0;
    }
}

/// One lives only while a program is new to the engine.
void Monkey::killInstrumenter() {
    pickLesson();
    waitUntil([this] {
        const std::vector<int> helpers = childProcesses("lanescope-instrument");
        for (const int helper : helpers) {
            m_tally.instrumentersKilled += ::kill(helper, SIGKILL) == 0 ? 1 : 0;
        }
        return !helpers.empty() || session().runs.isIdle();
    });
}

void Monkey::switchLanguage() {
    press(Qt::Key_U, Qt::ControlModifier);
}

void Monkey::connectOrHangUp() {
    if (!openPicker("devicePicker")) {
        return;
    }
    if (find("hostName")->isEnabled()) {
        fill("hostName", anyOf(std::array{"lab", "lab", "lab", "locked"}));
    }
    click("hostButton");
}

void Monkey::cutLink() {
    m_server.relay().cut();
}

void Monkey::goFurther() {
    leaveTeaching();
    switch (m_placesVisited++ % 4) {
    case 0:
        session().choices.open("transpose/tiled", Settings());
        cursor().setPicture(Picture::Grid);
        break;
    case 1:
        session().choices.setLessonsInCuda(true);
        session().choices.open("reduce/sequential", Settings());
        break;
    case 2:
        session().choices.open("scan/blelloch", Settings());
        session().devices.lookOn({"lab"});
        break;
    default:
        letFall(folder().path() / "talk.toml");
        std::ignore = find("presentation");
    }
    checkPicture();
}

void Monkey::reopen() {
    pickAnything();
    linger();
    closeWindow();
    openWindow({});
}

} // namespace lanescope
