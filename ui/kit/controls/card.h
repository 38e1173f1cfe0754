#pragma once

#include <QFrame>

class QBoxLayout;
class QLabel;

namespace lanescope {

/// A rounded white panel with a title row.
class Card : public QFrame {
public:
    explicit Card(const QString& title = {});

protected:
    void setTitle(const QString& title);
    /// Right of the title.
    void addToHeader(QWidget* widget);
    void addToBody(QWidget* widget, int stretch = 1);

private:
    QLabel* m_title;
    QBoxLayout* m_header;
    QBoxLayout* m_body;
};

} // namespace lanescope
