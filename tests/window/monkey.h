#pragma once

#include "tests/support/ssh_server.h"
#include "tests/window/window_test.h"

#include <random>

namespace lanescope {

class ComparePage;

/// A restless user. The seed fixes its choices, but not how far a run has come when they fall.
class Monkey : public WindowTest {
protected:
    struct Tally {
        std::size_t workersKilled = 0;
        std::size_t instrumentersKilled = 0;
        std::size_t closings = 0;
        std::size_t picturesChecked = 0;
        // Of those pictures.
        std::size_t grids = 0;
        std::size_t inLectures = 0;
        std::size_t inCuda = 0;
        std::size_t fromAfar = 0;
    };

    /// Opens the window, and writes the files that the monkey drops on it.
    void begin(unsigned seed);
    /// One action, chosen at random.
    void act(bool mayClose);
    /// Closes the window in whatever state it is, and expects nothing of it to be left.
    void closeWindow();
    /// Starts a run, closes the window on it, and opens another.
    void reopen();
    /// Waits for all runs to end, and expects what is on show to be what the controls say.
    void checkPicture();
    /// Goes to a grid, to CUDA, to another computer or into a lecture, in turn, since a short run might miss one.
    void goFurther();
    /// Brings the window to the same state each time, for measuring.
    void returnToFirstLesson();

    [[nodiscard]] const Tally& tally() const { return m_tally; }

private:
    struct Action {
        const char* name;
        unsigned weight;
        void (Monkey::*perform)();
    };

    int below(std::size_t end) { return static_cast<int>(m_random() % end); }
    template <class Choices>
    auto anyOf(const Choices& choices) {
        return choices[below(std::size(choices))];
    }
    QPoint anyPointOf(const QWidget* widget) { return {below(widget->width()), below(widget->height())}; }
    /// One that is in sight and enabled, or null.
    QWidget* anyWidget(const char* className);
    /// Gives false while the toolbar is hidden.
    bool openPicker(const QString& name);
    void dismissDialogs();
    void leaveTeaching();
    [[nodiscard]] ComparePage* comparePage() const;

    void pickLesson();
    void pickInput();
    void pickDevice();
    void pickAnything();
    void changeMind();
    void dropFile();
    void step();
    void scrub();
    void pressKey();
    void clickButton();
    void clickAnywhere();
    void turnComboBox();
    void triggerCommand();
    void handlePicture();
    void edit();
    void resize();
    void linger();
    void killWorker();
    void killInstrumenter();
    void switchLanguage();
    void connectOrHangUp();
    void cutLink();

    void settleAll();
    void checkControls();
    void checkDiagrams();
    void countPicture();

    /// Every name leads to it, whatever the monkey types.
    SshServer m_server;
    std::mt19937 m_random;
    std::size_t m_placesVisited = 0;
    std::vector<std::filesystem::path> m_files;
    /// The children that the test program had before the window opened.
    std::vector<int> m_bystanders;
    Tally m_tally;
};

} // namespace lanescope
