#pragma once

#include <QLabel>

namespace lanescope {

/// One line of plain text that gives way when room is short.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role);

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace lanescope
