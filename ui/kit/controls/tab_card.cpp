#include "ui/kit/controls/tab_card.h"

#include "ui/kit/controls/controls.h"

#include <QBoxLayout>
#include <QEvent>
#include <QShortcut>
#include <QStackedWidget>
#include <QTabBar>

namespace lanescope {

TabCard::TabCard(int firstKey)
    : m_header(new QHBoxLayout), m_tabs(new QTabBar), m_tools(new QStackedWidget), m_pages(new QStackedWidget),
      m_firstKey(firstKey) {
    setRole(this, "card");
    m_tabs->setObjectName("tabs");
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    m_tools->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    m_header->setContentsMargins(5, 0, 8, 0);
    m_header->setSpacing(2);
    m_header->addWidget(m_tabs, 0, Qt::AlignBottom | Qt::AlignLeft);
    m_header->addWidget(m_tools);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(m_header);
    column->addWidget(makeFrame("rule"));
    column->addWidget(m_pages, 1);
    connect(m_tabs, &QTabBar::currentChanged, m_tools, &QStackedWidget::setCurrentIndex);
    connect(m_tabs, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);
    connect(m_tabs, &QTabBar::currentChanged, this, &TabCard::fitHeader);
}

bool TabCard::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        fitHeader();
    }
    return QFrame::event(event);
}

void TabCard::fitHeader() {
    const int tools = m_tools->count() == 0 ? 0 : m_tools->currentWidget()->sizeHint().width();
    const bool fits = m_tabs->sizeHint().width() + tools + 16 <= width();
    m_header->setDirection(fits ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

void TabCard::addPage(const QString& title, QWidget* page, QWidget* tools) {
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins(0, 0, 0, 0);
    row->addStretch();
    row->addWidget(tools);
    m_tools->addWidget(holder);
    m_pages->addWidget(page);

    // The arrow keys step through the recording, so each tab has a key of its own.
    const int place = m_tabs->addTab(title);
    const QKeySequence key("Alt+" + QString::number(place + m_firstKey));
    m_tabs->setTabToolTip(place, key.toString());
    connect(new QShortcut(key, this), &QShortcut::activated, this, [this, page] { showPage(page); });
}

void TabCard::setPageTitle(QWidget* page, const QString& title) {
    m_tabs->setTabText(m_pages->indexOf(page), withoutMnemonics(title));
    // A hidden tab bar does not tell its layout.
    m_tabs->updateGeometry();
}

void TabCard::showPage(QWidget* page) {
    m_tabs->setCurrentIndex(m_pages->indexOf(page));
}

} // namespace lanescope
