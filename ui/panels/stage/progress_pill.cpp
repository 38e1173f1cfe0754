#include "ui/panels/stage/progress_pill.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/elided_label.h"
#include "ui/kit/theme/widget_theme.h"

#include <QGridLayout>
#include <QProgressBar>

namespace lanescope {

ProgressPill::ProgressPill(Runs* runs) {
    setObjectName("progress");
    setRole(this, "floating");
    auto* activity = new ElidedLabel("");
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setAccessibleName("Progress");
    QPushButton* cancel = makeButton("Cancel", "cancel");
    cancel->setShortcut(Qt::Key_Escape);
    cancel->setToolTip("Cancel (Esc)");

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(18, 14, 14, 14);
    grid->setHorizontalSpacing(16);
    grid->addWidget(activity, 0, 0);
    grid->addWidget(bar, 1, 0);
    grid->addWidget(cancel, 0, 1, 2, 1);
    grid->setColumnStretch(0, 1);
    hide();

    const auto report = [activity, bar](const Progress& progress) {
        constexpr int divisions = 1000;
        activity->setText(toQt(progress.activity) + "…");
        bar->setMaximum(progress.fraction ? divisions : 0);
        bar->setValue(static_cast<int>(progress.fraction.value_or(0) * divisions));
    };
    connect(cancel, &QPushButton::clicked, runs, &Runs::cancel);
    connect(runs, &Runs::progressed, this, report);
    connect(runs, &Runs::stateChanged, this, [report] { report({.activity = "Starting"}); });
    connect(runs, &Runs::slownessChanged, this, &QWidget::setVisible);
    followTheme(this, [this](const Theme& theme) { setFixedWidth(theme.scaled(420)); });
}

} // namespace lanescope
