#pragma once

#include "ui/pages/lecture/lectern.h"

class QBoxLayout;
class QMenu;
class QWidget;

namespace lanescope {

class LectureEditor;
class TeachingCommands;

/// Opening, building and giving a lecture: its menu, and the bar that stands over the cards while one is open.
class LectureCommands : public QObject {
public:
    LectureCommands(QWidget* window, QMenu* menu, Session* session, TeachingCommands* teaching);

    [[nodiscard]] QWidget* bar() const { return m_bar; }

private:
    QWidget* makeBar();
    void open(const std::string& target);
    void give();
    void addView();
    void edit();
    void close();
    /// Asks for a file of the user's own, saves the lecture there, and goes on with that one.
    void saveAs(Lecture lecture, std::size_t current, const std::function<void()>& then);

    QWidget* m_window;
    Session* m_session;
    TeachingCommands* m_teaching;
    Lectern* m_lectern;
    QWidget* m_bar;
    LectureEditor* m_editor = nullptr;
};

} // namespace lanescope
