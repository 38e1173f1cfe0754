#include "ui/panels/diagram/zoom_bar.h"

#include "core/program/words.h"
#include "ui/kit/controls/controls.h"

#include <QHBoxLayout>

namespace lanescope::diagram {

ZoomBar::ZoomBar(QWidget* parent) : QWidget(parent) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    m_earlier = addButton("‹", "Earlier groups", &ZoomBar::earlierGroupsClicked);
    m_later = addButton("›", "Later groups", &ZoomBar::laterGroupsClicked);
    m_overview = addButton("All groups", "Switch between all groups and the traced ones", &ZoomBar::overviewClicked);
    m_out = addButton("−", "Zoom out", &ZoomBar::zoomOutClicked);
    m_in = addButton("+", "Zoom in", &ZoomBar::zoomInClicked);
}

QPushButton* ZoomBar::addButton(const QString& text, const QString& name, void (ZoomBar::*signal)()) {
    QPushButton* button = makeButton(text, "zoom", "quiet");
    button->setToolTip(name);
    button->setAccessibleName(name);

    layout()->addWidget(button);
    connect(button, &QPushButton::clicked, this, signal);
    return button;
}

void ZoomBar::setState(State state) {
    // The window would reword it only when it is painted, which is after its width has been taken.
    m_overview->setText(toQt(inWordsOf(state.language, state.inOverview ? "Traced groups" : "All groups")));
    m_in->setEnabled(state.canZoomIn);
    m_out->setEnabled(state.canZoomOut);
    m_earlier->setEnabled(state.hasEarlierGroups);
    m_later->setEnabled(state.hasLaterGroups);
    for (QPushButton* button : {m_earlier, m_later}) {
        button->setVisible(state.hasEarlierGroups || state.hasLaterGroups);
    }
    adjustSize();
}

} // namespace lanescope::diagram
