#include "ui/controls/tab_card.h"

#include "ui/controls/controls.h"

#include <QBoxLayout>
#include <QShortcut>
#include <QStackedWidget>
#include <QTabBar>

namespace lanescope {

TabCard::TabCard() : m_tabs(new QTabBar), m_tools(new QStackedWidget), m_pages(new QStackedWidget) {
    setRole(this, "card");
    m_tabs->setObjectName("tabs");
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    m_tools->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* header = new QHBoxLayout;
    header->setContentsMargins(5, 0, 8, 0);
    header->addWidget(m_tabs, 0, Qt::AlignBottom);
    header->addWidget(m_tools, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(makeFrame("rule"));
    column->addWidget(m_pages, 1);
    connect(m_tabs, &QTabBar::currentChanged, m_tools, &QStackedWidget::setCurrentIndex);
    connect(m_tabs, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);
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
    const QKeySequence key("Alt+" + QString::number(place + 1));
    m_tabs->setTabToolTip(place, key.toString());
    connect(new QShortcut(key, this), &QShortcut::activated, this, [this, page] { showPage(page); });
}

void TabCard::setPageTitle(QWidget* page, const QString& title) {
    m_tabs->setTabText(m_pages->indexOf(page), withoutMnemonics(title));
}

void TabCard::showPage(QWidget* page) {
    m_tabs->setCurrentIndex(m_pages->indexOf(page));
}

} // namespace lanescope
