#pragma once

#include "tests/support/scratch_folder.h"
#include "ui/window/main_window.h"

#include <gtest/gtest.h>

#include <source_location>

/// For GoogleTest's messages.
void PrintTo(const QString& text, std::ostream* out); // NOLINT(readability-identifier-naming)

namespace lanescope {

/// A real window of 1280 by 720, driven as a user would: keys go to whatever has the focus, and clicks to
/// whatever is on top at their place. A helper that cannot do its job throws, which fails the test.
class WindowTest : public testing::Test {
protected:
    void TearDown() override;

    void openWindow(const WindowOptions& options);
    /// Opens the window and waits for its first run to end, well or badly.
    void start(const WindowOptions& options = {});
    /// Opens the window on a recording of the target's default run, which is made once for all tests. There is no
    /// device, so nothing else can run.
    void startRecorded(const std::string& target = "reduce/sequential");
    /// Takes another window to drive, or none, and gives the one driven so far.
    std::unique_ptr<MainWindow> exchangeWindow(std::unique_ptr<MainWindow> other) {
        return std::exchange(m_window, std::move(other));
    }
    /// Closes it without saving anything.
    void quit() { m_window.reset(); }
    void settle();
    /// Until they are restored or the test ends.
    void hideDrivers() const;
    void restoreDrivers() const;
    static void waitUntil(const std::function<bool()>& condition,
                          std::source_location place = std::source_location::current());

    /// The visible widgets with an object name.
    [[nodiscard]] QList<QWidget*> all(const QString& name) const;
    /// Waits for the widget to be shown.
    [[nodiscard]] QWidget* find(const QString& name) const;
    [[nodiscard]] QString textOf(const QString& name) const;

    void press(int key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& text);
    void click(const QString& name);
    static void click(QWidget* widget, std::optional<QPoint> place = {});
    /// Clicks a text field and types over what it holds.
    void fill(const QString& name, const QString& text);
    /// Drops a combo box down and clicks an entry.
    void choose(const QString& name, const QString& entry);
    void chooseFromMenu(const QString& entry);
    void chooseFile(const std::filesystem::path& path);
    void chooseLesson(const QString& search);
    void chooseDevice(const QString& namePart);
    void letFall(const std::filesystem::path& file);
    /// Lets a file fall on the window, and waits for what that runs.
    void drop(const std::filesystem::path& file);

    [[nodiscard]] MainWindow& window() const { return *m_window; }
    [[nodiscard]] Cursor& cursor() const { return session().cursor; }
    [[nodiscard]] Session& session() const { return m_window->session(); }
    [[nodiscard]] const Recording& recording() const;
    [[nodiscard]] std::vector<double> result() const;
    [[nodiscard]] const ScratchFolder& folder() const { return m_folder; }

private:
    [[nodiscard]] QWindow* keyboardWindow() const;

    ScratchFolder m_folder;
    QByteArray m_vendors = qgetenv("OCL_ICD_VENDORS");
    std::unique_ptr<MainWindow> m_window;
};

} // namespace lanescope
