#pragma once

#include "ui/kit/controls/picker.h"
#include "ui/model/choices.h"

#include <future>

class QLineEdit;
class QListWidget;
class QLabel;

namespace lanescope {

/// The user's own files, the lectures and the catalogue in teaching order, narrowed by the words typed above them.
class LessonPicker : public Picker {
public:
    enum class Lectures : std::uint8_t { Listed, LeftOut };

    /// `openFile` is offered under the lessons.
    LessonPicker(Choices* choices, QAction* openFile, Lectures lectures = Lectures::Listed);

protected:
    void preparePopup() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showExperiment();
    void findOthers();
    void chooseOwnFolder();
    void listMatches(const QString& wanted = {});
    void addHeading(const std::string& family);
    void openCurrent();

    Choices* m_choices;
    Lectures m_lectures;
    std::vector<Experiment> m_lessons;
    /// The files and the lectures, which have only an id, a title and a family.
    std::vector<Experiment> m_others;
    std::future<std::vector<Experiment>> m_readAhead;
    QLineEdit* m_search;
    QListWidget* m_list;
    QLabel* m_nothing;
};

} // namespace lanescope
