#include "ui/window/view_commands.h"

#include "ui/kit/theme/widget_theme.h"
#include "ui/model/choices.h"

#include <QMenu>
#include <QScreen>
#include <QSettings>

namespace lanescope {
namespace {

constexpr const char* cudaKey = "view/lessonsInCuda";
constexpr const char* darkKey = "view/dark";
constexpr const char* textPercentKey = "view/textPercent";

int textPercent(const QWidget* window) {
    // Each tenth takes this much of the window's least width, which must stay on the screen.
    constexpr int pixelsPerTenth = 84;
    const int largest = std::clamp(window->screen()->availableSize().width() / pixelsPerTenth * 10, 150, 200);
    return std::clamp(QSettings().value(textPercentKey, 100).toInt(), 80, largest);
}

void applyChosenTheme(QWidget* window) {
    Theme theme = QSettings().value(darkKey).toBool() ? Theme::dark() : Theme::light();
    theme.textScale = textPercent(window) / 100.0;
    setTheme(window, theme);
}

} // namespace

void addViewCommands(QWidget* window, QMenu* menu) {
    const auto choose = [window](const char* key, const QVariant& value) {
        QSettings().setValue(key, value);
        applyChosenTheme(window);
    };
    applyChosenTheme(window);
    QAction* dark = menu->addAction("Dar&k theme", Qt::CTRL | Qt::Key_T, window,
                                    [choose](bool checked) { choose(darkKey, checked); });
    dark->setCheckable(true);
    dark->setChecked(themeOf(window).isDark);
    menu->addAction("L&arger text", window, [choose, window] { choose(textPercentKey, textPercent(window) + 10); })
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu->addAction("S&maller text", Qt::CTRL | Qt::Key_Minus, window,
                    [choose, window] { choose(textPercentKey, textPercent(window) - 10); });
    menu->addAction("&Normal text", Qt::CTRL | Qt::Key_0, window, [choose] { choose(textPercentKey, 100); });
}

void addLanguageSwitch(QMenu* menu, Choices* choices, bool isOn) {
    QAction* action = menu->addAction("Lessons in C&UDA", Qt::CTRL | Qt::Key_U, choices, [choices](bool checked) {
        QSettings().setValue(cudaKey, checked);
        choices->setLessonsInCuda(checked);
    });
    action->setCheckable(true);
    action->setChecked(isOn || QSettings().value(cudaKey).toBool());
    choices->setLessonsInCuda(action->isChecked());
}

} // namespace lanescope
