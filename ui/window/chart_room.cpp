#include "ui/window/chart_room.h"

#include <QEvent>
#include <QPushButton>
#include <QSplitter>

namespace lanescope {

ChartRoom::ChartRoom(QWidget* charts, QPushButton* enlarge, QSplitter* cards, QWidget* window)
    : QObject(charts), m_charts(charts), m_enlarge(enlarge), m_cards(cards) {
    charts->installEventFilter(this);
    // On a close, so that borrowed room is not remembered as the user's layout.
    window->installEventFilter(this);
    connect(enlarge, &QPushButton::toggled, this, &ChartRoom::setEnlarged);
}

QSplitter* ChartRoom::columns() const {
    QSplitter* splitter = m_cards;
    for (QWidget* parent = m_cards; parent != nullptr && splitter->orientation() != Qt::Horizontal;
         parent = parent->parentWidget()) {
        if (auto* outer = qobject_cast<QSplitter*>(parent)) {
            splitter = outer;
        }
    }
    return splitter;
}

void ChartRoom::setEnlarged(bool enlarged) {
    m_cards->setCollapsible(0, enlarged);
    if (enlarged) {
        m_heightsBeforeEnlarging = m_cards->sizes();
        m_widthsBeforeEnlarging = columns()->sizes();
    }
    m_cards->setSizes(enlarged ? QList<int>{0, 0, 10'000} : m_heightsBeforeEnlarging);
    columns()->setSizes(enlarged ? QList<int>{5000, 5000} : m_widthsBeforeEnlarging);
}

void ChartRoom::giveBack() {
    m_enlarge->setChecked(false);
    if (!m_heightsWithoutCharts.isEmpty()) {
        m_cards->setSizes(std::exchange(m_heightsWithoutCharts, {}));
    }
}

bool ChartRoom::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_charts && event->type() == QEvent::ShowToParent && m_heightsWithoutCharts.isEmpty()) {
        m_heightsWithoutCharts = m_cards->sizes();
        m_cards->setSizes({3100, 2000, 4900});
    } else if (event->type() == (watched == m_charts ? QEvent::HideToParent : QEvent::Close)) {
        giveBack();
    }
    return false;
}

} // namespace lanescope
