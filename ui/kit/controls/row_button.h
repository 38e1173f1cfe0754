#pragma once

#include <QAbstractButton>

namespace lanescope {

/// An entry of a list, made of several wrapping lines, that is pressed as a whole.
class RowButton : public QAbstractButton {
public:
    explicit RowButton(const QString& accessibleName);

    void addLine(const QString& text, const char* role = "");
    void setChosen(bool chosen);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool m_chosen = false;
};

} // namespace lanescope
