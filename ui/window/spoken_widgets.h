#pragma once

#include "ui/model/cursor.h"

class QWidget;

namespace lanescope {

/// Has the labels, buttons, menus and tool tips of a window use the words of the language on show, whenever they are
/// given their text.
class SpokenWidgets : public QObject {
public:
    SpokenWidgets(QWidget* window, const Cursor* cursor);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow(Language language);
    void reword(QObject* object) const;
    void reword(QObject* object, const char* property) const;

    QWidget* m_window;
    Language m_language = Language::OpenClC;
};

} // namespace lanescope
