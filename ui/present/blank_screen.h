#pragma once

#include <QPointer>
#include <QWidget>

namespace lanescope {

/// Blacks out its parent. The next key or click brings the picture back, and does nothing else.
class BlankScreen : public QWidget {
public:
    explicit BlankScreen(QWidget* parent);

    void cover();

protected:
    bool event(QEvent* event) override;

private:
    QPointer<QWidget> m_focusBefore;
};

} // namespace lanescope
