#pragma once

#include "ui/kit/theme/theme.h"

#include <QWidget>

namespace lanescope {

/// Large words in a fixed space. They wrap, and shrink only if they still do not fit.
class CaptionBand : public QWidget {
public:
    CaptionBand(const char* name, Qt::Alignment alignment, QFont::Weight weight);

    /// The text is also the accessible name, so that a screen reader follows the steps.
    void setText(const QString& text, QColor Theme::*colour);
    /// In pixels, before the text scale.
    void setTextSize(double size);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Qt::Alignment m_alignment;
    QFont::Weight m_weight;
    QColor Theme::*m_colour = &Theme::text;
    double m_size = 14;
};

} // namespace lanescope
