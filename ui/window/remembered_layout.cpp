#include "ui/window/remembered_layout.h"

#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace lanescope {
namespace {

constexpr const char* geometryKey = "layout/geometry";
constexpr const char* splittersKey = "layout/splitters";
/// A generous guess, since the window manager tells the frame's size only once the window is shown.
constexpr QMargins windowFrame(8, 48, 8, 8);

} // namespace

void saveLayout(const QWidget* window) {
    QVariantList states;
    for (const QSplitter* splitter : window->findChildren<QSplitter*>()) {
        states << splitter->saveState();
    }
    QSettings settings;
    settings.setValue(splittersKey, states);
    // A window that closes in mid-presentation keeps the size it had before.
    if (!window->isFullScreen()) {
        settings.setValue(geometryKey, window->saveGeometry());
    }
}

void restoreLayout(QWidget* window) {
    const QSettings settings;
    window->restoreGeometry(settings.value(geometryKey).toByteArray());
    const QVariantList states = settings.value(splittersKey).toList();
    const QList<QSplitter*> splitters = window->findChildren<QSplitter*>();
    // Another version of the window may have had other cards.
    if (states.size() != splitters.size()) {
        return;
    }
    for (qsizetype index = 0; index < states.size(); ++index) {
        splitters[index]->restoreState(states[index].toByteArray());
    }
}

void showWithinScreen(QWidget* window) {
    const QSize framed = window->size().grownBy(windowFrame);
    if (QSettings().contains(geometryKey) || framed.boundedTo(window->screen()->availableSize()) == framed) {
        window->show();
    } else {
        window->showMaximized();
    }
}

} // namespace lanescope
