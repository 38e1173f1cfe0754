#pragma once

#include <QPointer>
#include <QWidget>

#include <functional>

namespace lanescope {

/// Blacks out its parent. The next key or click brings the picture back, and does nothing else.
class BlankScreen : public QWidget {
public:
    /// `wentBack` is called when it is a clicker's back button that ends the blank.
    BlankScreen(QWidget* parent, std::function<void()> wentBack);

    void cover();

protected:
    bool event(QEvent* event) override;

private:
    std::function<void()> m_wentBack;
    QPointer<QWidget> m_focusBefore;
};

} // namespace lanescope
