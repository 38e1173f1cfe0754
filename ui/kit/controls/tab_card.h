#pragma once

#include <QFrame>

class QBoxLayout;
class QStackedWidget;
class QTabBar;

namespace lanescope {

/// A card of pages under a row of tabs. Each page has its own tools at the right of that row.
class TabCard : public QFrame {
public:
    /// The first page's key is Alt and this digit, and the others count on from it.
    explicit TabCard(int firstKey = 1);

    void addPage(const QString& title, QWidget* page, QWidget* tools);
    void setPageTitle(QWidget* page, const QString& title);
    void showPage(QWidget* page);

protected:
    bool event(QEvent* event) override;

private:
    /// The tools go under the tabs when they do not fit beside them.
    void fitHeader();

    QBoxLayout* m_header;
    QTabBar* m_tabs;
    QStackedWidget* m_tools;
    QStackedWidget* m_pages;
    int m_firstKey;
};

} // namespace lanescope
