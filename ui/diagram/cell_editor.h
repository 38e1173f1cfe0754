#pragma once

#include "ui/diagram/layout/picture_layout.h"

#include <QLineEdit>

namespace lanescope::diagram {

/// A number of the user's input.
struct InputElement {
    BufferIndex buffer;
    std::size_t index = 0;
};

/// The input that a cell shows, if it is one number and still as the user gave it.
std::optional<InputElement> inputAt(const Recording& recording, const Hit& hit);

/// A field that lies over a cell. Enter accepts it; Escape, or going elsewhere, drops it.
class CellEditor : public QLineEdit {
    Q_OBJECT

public:
    explicit CellEditor(QWidget* parent);

    void open(const QRect& cell, const QFont& font, const Scalar& value, InputElement element);

signals:
    void accepted(lanescope::BufferIndex buffer, std::size_t index, const QString& text);

protected:
    bool event(QEvent* event) override;

private:
    void accept();

    InputElement m_element;
    QString m_original;
};

} // namespace lanescope::diagram
