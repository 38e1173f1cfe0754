#pragma once

#include "ui/model/choices.h"

#include <QWidget>

class QFormLayout;
class QLabel;

namespace lanescope {

class Picker;

/// A control for each of the experiment's parameters. Those that do not fit in the row move to a popup.
class ParameterBar : public QWidget {
public:
    explicit ParameterBar(Choices* choices);

    /// With every control in the row.
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Control {
        Parameter parameter;
        QLabel* label;
        QWidget* inRow;
        QWidget* inPopup;
    };

    void refresh();
    void rebuild(const std::vector<Parameter>& parameters);
    QWidget* makeField(const Parameter& parameter);
    void arrange();
    [[nodiscard]] int widthOf(const Control& control) const;
    [[nodiscard]] int fieldWidthOf(const Control& control) const;
    /// What a long text needs beyond that. It gets it only from room that no other control needs.
    [[nodiscard]] int extraWidthOf(const Control& control) const;
    [[nodiscard]] int neededWidth() const;

    Choices* m_choices;
    std::vector<Control> m_controls;
    Picker* m_more;
    QFormLayout* m_overflow;
};

} // namespace lanescope
