#pragma once

#include "ui/figure/layout.h"

#include <QLineEdit>

namespace lanescope::diagram {

/// A number of the user's input.
struct InputElement {
    std::size_t index = 0;
    Scalar value;
};

/// The input that a cell shows, if it is one number and still as the user gave it.
std::optional<InputElement> inputAt(const Recording& recording, const Hit& hit);

/// A field that lies over a cell. Enter accepts it; Escape, or going elsewhere, drops it.
class CellEditor : public QLineEdit {
    Q_OBJECT

public:
    explicit CellEditor(QWidget* parent);

    void open(const QRect& cell, const QFont& font, const InputElement& element);

signals:
    void accepted(std::size_t index, const std::string& text);

protected:
    bool event(QEvent* event) override;

private:
    void finish(bool keeps);

    std::size_t m_index = 0;
    QString m_original;
};

} // namespace lanescope::diagram
