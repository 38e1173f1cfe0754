#pragma once

#include "ui/pages/lecture/lectern.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace lanescope {

class ElidedLabel;

/// The stops of the user's own lecture, beside the window. Every change is saved at once.
class LectureEditor : public QDialog {
public:
    struct Commands {
        std::function<void()> addView;
        /// From the current stop.
        std::function<void()> give;
    };

    LectureEditor(Lectern* lectern, Session* session, Commands commands, QWidget* parent);
    ~LectureEditor() override;

    /// Saves what is being typed.
    void commit();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* makeList();
    QLayout* makeForm();
    QLayout* makeStepRow(ElidedLabel* label, StepName Stop::*end, const QString& whole);
    void changeStop(const std::function<void(Stop&)>& edit);
    void nameCurrentStep(StepName Stop::*end);
    void addWords();
    void moveStop(int distance);
    void removeStop();
    void refresh();

    Lectern* m_lectern;
    Session* m_session;
    Commands m_commands;
    QLineEdit* m_lectureTitle;
    QListWidget* m_list;
    QLineEdit* m_title;
    QPlainTextEdit* m_note;
    QWidget* m_runFields;
    QComboBox* m_shows;
    QWidget* m_stepFields;
    ElidedLabel* m_from;
    ElidedLabel* m_to;
    QCheckBox* m_predict;
    QCheckBox* m_listing;
    QLabel* m_problem;
    QTimer m_typing;
    /// The stop that the fields are of.
    std::size_t m_edited = 0;
    bool m_hasTyping = false;
};

} // namespace lanescope
