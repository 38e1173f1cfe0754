#pragma once

#include "ui/kit/controls/picker.h"
#include "ui/model/choices.h"

#include <future>

class QLineEdit;
class QListWidget;
class QLabel;

namespace lanescope {

/// The catalogue in teaching order, narrowed by the words typed above it.
class LessonPicker : public Picker {
public:
    /// `openFile` is offered under the lessons.
    LessonPicker(Choices* choices, QAction* openFile);

protected:
    void preparePopup() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showExperiment();
    void listMatches();
    void addHeading(const std::string& family);
    void openCurrent();

    Choices* m_choices;
    std::vector<Experiment> m_lessons;
    std::future<std::vector<Experiment>> m_readAhead;
    QLineEdit* m_search;
    QListWidget* m_list;
    QLabel* m_nothing;
};

} // namespace lanescope
