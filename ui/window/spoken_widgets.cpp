#include "ui/window/spoken_widgets.h"

#include "core/program/words.h"
#include "ui/kit/controls/controls.h"

#include <QApplication>
#include <QMenu>
#include <QSpinBox>

namespace lanescope {

SpokenWidgets::SpokenWidgets(QWidget* window, const Cursor* cursor) : QObject(window), m_window(window) {
    connect(cursor, &Cursor::recordingChanged, this, [this, cursor] {
        if (const auto& recording = cursor->recording()) {
            follow(recording->program->language);
        }
    });
}

void SpokenWidgets::follow(Language language) {
    if (std::exchange(m_language, language) == language) {
        return;
    }
    if (language == Language::OpenClC) {
        qApp->removeEventFilter(this);
    } else {
        qApp->installEventFilter(this);
    }
    for (QObject* child : m_window->findChildren<QObject*>()) {
        reword(child);
    }
}

bool SpokenWidgets::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Paint || event->type() == QEvent::Show) {
        reword(watched);
    }
    return false;
}

void SpokenWidgets::reword(QObject* object) const {
    if (const auto* menu = qobject_cast<QMenu*>(object)) {
        for (QAction* action : menu->actions()) {
            reword(action, "text");
        }
    } else if (qobject_cast<QLabel*>(object) != nullptr || qobject_cast<QAbstractButton*>(object) != nullptr) {
        reword(object, "text");
    } else if (qobject_cast<QSpinBox*>(object) != nullptr) {
        reword(object, "prefix");
    }
}

/// The object remembers what it was given and what it was made to say, so that it can go back.
void SpokenWidgets::reword(QObject* object, const char* property) const {
    constexpr const char* memory = "spokenWords";
    const QString shown = object->property(property).toString();
    const QStringList before = object->property(memory).toStringList();
    const QString given = !before.isEmpty() && before.last() == shown ? before.first() : shown;
    if (const QString said = toQt(inWordsOf(m_language, given.toStdString())); said != shown) {
        object->setProperty(memory, QStringList{given, said});
        object->setProperty(property, said);
    }
}

} // namespace lanescope
