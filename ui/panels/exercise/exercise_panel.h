#pragma once

#include "core/exercise/judge.h"
#include "ui/kit/controls/card.h"
#include "ui/model/documents.h"
#include "ui/model/session.h"

#include <QPointer>

class QAction;
class QMenu;
class QPushButton;
class QScrollArea;

namespace lanescope {

/// The open exercise's task, hint and solution, and the check of the student's answer. Hidden for other experiments.
class ExercisePanel : public Card {
    Q_OBJECT

public:
    /// Adds its command to `menu`.
    ExercisePanel(Session* session, Documents* documents, QMenu* menu);

signals:
    /// Another exercise was opened, whose answer goes in this file.
    void begun(const QString& fileName);
    /// An experiment that is no exercise took its place.
    void left();

private:
    void makeBody();
    void follow();
    void showTexts();
    void showState();
    void say(const QString& text, const char* role);
    void openSolution();
    void check();
    void stopChecking();
    void noticeEdits();
    void conclude(const Judgement& judgement);
    void goToFailure();
    [[nodiscard]] std::string answer() const;

    Session* m_session;
    Documents* m_documents;
    QAction* m_checkAction;
    QPushButton* m_hintButton;
    QPushButton* m_solutionButton;
    QPushButton* m_checkButton;
    QPushButton* m_nextButton;
    QLabel* m_result;
    QLabel* m_hint;
    QLabel* m_task;
    QScrollArea* m_page = nullptr;
    QPointer<QWidget> m_solutionWindow;

    /// Empty while no exercise is open.
    std::string m_id;
    std::string m_nextId;
    std::string m_checkedAnswer;
    bool m_passed = false;
    /// Its case is being run for the diagram.
    std::optional<Judgement> m_failureToShow;
    Job m_check;
};

} // namespace lanescope
