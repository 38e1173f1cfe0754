#pragma once

#include "ui/kit/controls/card.h"
#include "ui/panels/inquiry/inquirer.h"

class QPushButton;
class QSpinBox;

namespace lanescope {

/// The words on the picked cell or the followed work-item. It is hidden while there is neither.
class InquiryCard : public Card {
    Q_OBJECT

public:
    InquiryCard(Cursor* cursor, Inquirer* inquirer);

signals:
    void shownChanged(bool shown);
    /// The work-group that wrote the picked cell is to be traced.
    void writerWanted();

private:
    QWidget* makeButtons();
    void refresh();
    void followPosition();
    void describeCell(const Inquiry& inquiry);
    void addOperands(const std::vector<std::pair<std::string, Subject>>& operands);
    void describeWorkItem(const Recording& recording, const WorkItem& item);
    QLabel* addText(const std::string& text, const char* role, const char* name);
    void setShown(bool shown);

    Cursor* m_cursor;
    Inquirer* m_inquirer;
    QBoxLayout* m_column;
    QSpinBox* m_item;
    QPushButton* m_previous;
    QPushButton* m_next;
    QPushButton* m_follow;
    QWidget* m_buttons;
    /// These two live only while a work-item is followed.
    QLabel* m_activity = nullptr;
    QLabel* m_variables = nullptr;
};

} // namespace lanescope
