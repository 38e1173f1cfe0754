#include "tests/window/window_test.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QSet>
#include <QTabBar>

namespace lanescope {
namespace {

std::string pathOfWidget(const QWidget* widget) {
    std::string path;
    for (; widget != nullptr; widget = widget->parentWidget()) {
        path.insert(0, std::string("/") + widget->metaObject()->className() + ':' + widget->objectName().toStdString());
    }
    return path;
}

class Access : public WindowTest {
protected:
    /// What a user can work in a window or popup.
    static QList<QWidget*> controlsIn(QWidget* top) {
        QList<QWidget*> controls = top->findChildren<QWidget*>();
        controls.removeIf([top](const QWidget* widget) {
            const bool isControl = widget->inherits("QAbstractButton") || widget->inherits("QLineEdit") ||
                                   widget->inherits("QComboBox") || (widget->focusPolicy() & Qt::TabFocus) != 0;
            return !isControl || widget->window() != top || !widget->isVisible() || !widget->isEnabled() ||
                   widget->focusProxy() != nullptr;
        });
        return controls;
    }

    static void expectNames(QWidget* top) {
        const QList<QWidget*> controls = controlsIn(top);
        EXPECT_FALSE(controls.isEmpty());
        for (QWidget* control : controls) {
            // On X11 a combo box gives its value for its name, and a reader takes the name from the widget.
            const QString name = control->inherits("QComboBox")
                                     ? control->accessibleName()
                                     : QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name);
            EXPECT_TRUE(std::ranges::any_of(name, [](QChar letter) { return letter.isLetter(); }))
                << "No name: " << pathOfWidget(control);
        }
    }

    void expectNamedAndReached(QWidget* top) {
        QCoreApplication::processEvents();
        expectNames(top);
        const QList<QWidget*> controls = controlsIn(top);
        QSet<QWidget*> reached;
        for (qsizetype presses = 0; presses < 2 * controls.size(); ++presses) {
            press(Qt::Key_Tab);
            reached << top->focusWidget();
        }
        for (QWidget* control : controls) {
            EXPECT_TRUE(reached.contains(control)) << "Tab does not reach " << pathOfWidget(control);
        }
    }
};

TEST_F(Access, EveryControlHasANameAndTabReachesIt) {
    start({.target = "pitfall/missing-barrier"});
    for (QWidget* widget : all("tabs")) {
        auto* tabs = qobject_cast<QTabBar*>(widget);
        for (int tab = 0; tab < tabs->count(); ++tab) {
            click(tabs, tabs->tabRect(tab).center());
            expectNamedAndReached(&window());
        }
    }
    for (const int key : {Qt::Key_K, Qt::Key_I, Qt::Key_D}) {
        press(key, Qt::ControlModifier);
        ASSERT_NE(QApplication::activePopupWidget(), nullptr);
        expectNamedAndReached(QApplication::activePopupWidget());
        press(Qt::Key_Escape);
    }
    press(Qt::Key_L, Qt::ControlModifier);
    expectNamedAndReached(QApplication::activeModalWidget());
    press(Qt::Key_Escape);
    press(Qt::Key_F6);
    expectNamedAndReached(&window());
    press(Qt::Key_Escape);
    press(Qt::Key_F5);
    expectNamedAndReached(&window());
    press(Qt::Key_Escape);
    // The editor takes Tab as text.
    press(Qt::Key_E, Qt::ControlModifier);
    expectNames(&window());
}

TEST_F(Access, TheShortcutSheetListsTheMenusKeys) {
    startRecorded();
    press(Qt::Key_F1);
    expectNamedAndReached(find("shortcutSheet"));
    QStringList keys;
    for (const QWidget* label : all("key")) {
        keys << label->property("text").toString();
    }
    for (const char* key : {"F5", "F6", "Ctrl+O", "Ctrl+T", "Space"}) {
        EXPECT_TRUE(keys.contains(key)) << key;
    }
    press(Qt::Key_Escape);
    EXPECT_TRUE(all("shortcutSheet").isEmpty());
}

TEST_F(Access, TheDarkThemeLeavesNoLightPatchAndTextGrowsWhilePresenting) {
    startRecorded();
    waitUntil([this] { return session().timing.timings().has_value(); });
    press(Qt::Key_T, Qt::ControlModifier);
    const auto expectDark = [](QWidget* widget) {
        const QImage patches = widget->grab().toImage().scaled(16, 9, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        for (int patch = 0; patch < 16 * 9; ++patch) {
            EXPECT_LT(qGray(patches.pixel(patch % 16, patch / 16)), 150) << "patch " << patch;
        }
    };
    expectDark(&window());
    press(Qt::Key_F5);
    expectDark(&window());
    const auto* picture = qobject_cast<DiagramView*>(find("presentedDiagram"));
    const double before = picture->scale();
    press(Qt::Key_Plus, Qt::ControlModifier);
    EXPECT_GT(picture->scale(), before);
}

} // namespace
} // namespace lanescope
