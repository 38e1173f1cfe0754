#pragma once

#include "ui/model/session.h"

class QAction;
class QMainWindow;
class QMenu;
class QShortcut;

namespace lanescope {

class BlankScreen;
class ComparePage;
class Presentation;

/// Swaps the window's cards for a presentation or a comparison, and back. It must go before the session does.
class TeachingCommands : public QObject {
public:
    /// `cards` is what a comparison takes the place of, in the layout of the window's central widget.
    TeachingCommands(QMainWindow* window, QWidget* cards, QMenu* menu, Session* session);
    ~TeachingCommands() override;

    [[nodiscard]] QAction* presentAction() const { return m_present; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void present();
    void stopPresenting();
    void compare(bool devices);
    void stopComparing();
    /// Brings the keys and the focus in line with what is on show.
    void settle();

    QMainWindow* m_window;
    QWidget* m_cards;
    Session* m_session;
    QAction* m_present;
    QAction* m_predict;
    QShortcut* m_leaveKey;
    QShortcut* m_blankKeys;
    QShortcut* m_predictKey;
    BlankScreen* m_blank;
    Presentation* m_presentation = nullptr;
    ComparePage* m_comparison = nullptr;
    /// The window's state before it took the whole screen.
    std::optional<Qt::WindowStates> m_stateBefore;
};

} // namespace lanescope
