#pragma once

#include "ui/pages/lecture/lectern.h"
#include "ui/pages/present/walk.h"

class QAction;
class QMainWindow;
class QMenu;
class QShortcut;

namespace lanescope {

class BlankScreen;
class ComparePage;
class LectureTour;
class Presentation;

/// Swaps the window's cards for a presentation or a comparison, and back. It must go before the session does.
class TeachingCommands : public QObject {
public:
    /// `cards` is what a comparison takes the place of, in the layout of the window's central widget.
    TeachingCommands(QMainWindow* window, QWidget* cards, QMenu* menu, Session* session, QAction* openFile);
    ~TeachingCommands() override;

    [[nodiscard]] QAction* presentAction() const { return m_present; }
    [[nodiscard]] Lectern& lectern() { return m_lectern; }
    /// Null unless two runs are being compared.
    [[nodiscard]] Session* secondSession() const;
    /// As stopOfView(), and with a chart that fills the view or the predicting that is on.
    [[nodiscard]] Stop stopOnShow() const;

    /// From the start of its current stop.
    void giveLecture();
    void stopPresenting();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void present();
    /// An open lecture goes on after what is on show, unless it is given an arrival at its current stop.
    void takeScreen(std::optional<Walk::Arrival> arrival);
    void compare(bool devices);
    void stopComparing();
    /// Brings the keys and the focus in line with what is on show.
    void settle();

    QMainWindow* m_window;
    QWidget* m_cards;
    Session* m_session;
    QAction* m_openFile;
    QAction* m_present;
    QAction* m_predict;
    QShortcut* m_leaveKey;
    QShortcut* m_blankKeys;
    BlankScreen* m_blank;
    Lectern m_lectern;
    Presentation* m_presentation = nullptr;
    LectureTour* m_tour = nullptr;
    ComparePage* m_comparison = nullptr;
    /// The session shows the lecture's current stop, where the presentation left it.
    bool m_isAtStop = false;
    /// The window's state before it took the whole screen.
    Qt::WindowStates m_stateBefore;
};

} // namespace lanescope
