#pragma once

#include "ui/model/cursor.h"
#include "ui/panels/buffers/buffer_sheets.h"

#include <QWidget>

class QLineEdit;
class QMenu;
class QPushButton;

namespace lanescope {

class BufferGrid;
struct BufferRow;

/// The buffers around the current pass, or the result against its reference, with tools to search and take them.
class BufferPanel : public QWidget {
    Q_OBJECT

public:
    explicit BufferPanel(Cursor* cursor);

    /// For the row of tabs.
    [[nodiscard]] QWidget* tools() const { return m_tools; }
    /// At the first wrong value.
    void showReference();

signals:
    /// For all the height that it can have, or for its usual share.
    void roomRequested(bool isLarge);
    void problemArose(const QString& message);
    void shapeChosen(const std::string& buffer, const lanescope::ArrayShape& shape);

private:
    void makeTools();
    void fillViewMenu(QMenu* menu);
    void setView(BufferView view);
    void showFittingWidget();
    void refresh();
    void askForShape(const BufferRow& row);
    void goToTypedIndex();
    void goToNextDifference();
    void addRowActions(QMenu* menu, const BufferRow& row);
    void copy(const BufferRow& row);
    void save(const BufferRow& row);

    Cursor* m_cursor;
    BufferGrid* m_grid;
    BufferSheets* m_sheets;
    BufferView m_view = BufferView::Automatic;
    QWidget* m_tools;
    QLineEdit* m_index;
    QPushButton* m_reference;
    QPushButton* m_nextDifference;
    PassIndex m_shownPass;
};

} // namespace lanescope
