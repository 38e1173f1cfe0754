#pragma once

#include <QWidget>

class QToolButton;

namespace lanescope::diagram {

/// The buttons that lead around a launch too large to show at once.
class ZoomBar : public QWidget {
    Q_OBJECT

public:
    explicit ZoomBar(QWidget* parent);

    struct State {
        bool inOverview = false;
        bool canZoomIn = false;
        bool canZoomOut = false;
        bool hasEarlierGroups = false;
        bool hasLaterGroups = false;
    };

    void setState(State state);

signals:
    void zoomInClicked();
    void zoomOutClicked();
    void overviewClicked();
    void earlierGroupsClicked();
    void laterGroupsClicked();

private:
    QToolButton* addButton(const QString& text, const QString& name, void (ZoomBar::*signal)());

    QToolButton* m_earlier;
    QToolButton* m_later;
    QToolButton* m_overview;
    QToolButton* m_out;
    QToolButton* m_in;
};

} // namespace lanescope::diagram
