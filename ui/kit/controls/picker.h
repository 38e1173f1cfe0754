#pragma once

#include <QPushButton>

class QFrame;

namespace lanescope {

/// Looks like a combo box, and drops down a panel of any widgets.
class Picker : public QPushButton {
public:
    /// `widest` is in pixels before the text scale. Longer text is elided.
    Picker(const QString& accessibleName, int widest);

    void setValueText(const QString& text);
    [[nodiscard]] const QString& valueText() const { return m_valueText; }
    [[nodiscard]] QFrame* popup() const { return m_popup; }
    void openPopup();

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    /// Brings the popup's widgets up to date just before it opens.
    virtual void preparePopup() {}
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QFrame* m_popup;
    QString m_valueText;
    int m_widest;
};

} // namespace lanescope
