#pragma once

#include <QList>
#include <QObject>

class QPushButton;
class QSplitter;
class QWidget;

namespace lanescope {

/// Gives the charts a larger share of their column while they are shown, and the whole of a wider column while
/// they are enlarged. The user's own sizes come back afterwards.
class ChartRoom : public QObject {
public:
    /// The charts are in the last of `cards`, which stand at the right of a horizontal splitter in `window`.
    ChartRoom(QWidget* charts, QPushButton* enlarge, QSplitter* cards, QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QSplitter* columns() const;
    void setEnlarged(bool enlarged);
    void giveBack();

    QWidget* m_charts;
    QPushButton* m_enlarge;
    QSplitter* m_cards;
    /// Empty while the charts are not shown.
    QList<int> m_heightsWithoutCharts;
    QList<int> m_heightsBeforeEnlarging;
    QList<int> m_widthsBeforeEnlarging;
};

} // namespace lanescope
