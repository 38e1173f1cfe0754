#pragma once

#include "ui/kit/controls/picker.h"
#include "ui/model/runs.h"

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace lanescope {

/// A seeded pattern, typed or pasted numbers, or a file.
class InputPicker : public Picker {
public:
    /// `openData` asks for a file and makes it the input.
    InputPicker(Choices* choices, Runs* runs, QAction* openData);

protected:
    void preparePopup() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makePatternSection();
    QLayout* makeNumbersSection();
    QLayout* makeFileSection(QAction* openData);
    void showInput();
    void showNumbers();
    void showColumns();
    void showOtherBuffers();
    void generate();
    void useNumbers();

    Choices* m_choices;
    Runs* m_runs;
    QComboBox* m_pattern;
    QComboBox* m_size;
    QLineEdit* m_seed;
    QLabel* m_complaint;
    QPlainTextEdit* m_numbers;
    QLabel* m_columnLabel;
    QComboBox* m_column;
    QPushButton* m_reset;
    /// All that concerns the input itself.
    QWidget* m_own;
    QGridLayout* m_others;
};

} // namespace lanescope
