#pragma once

#include <QWidget>

class QPushButton;

namespace lanescope {
enum class Language : std::uint8_t;
}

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
        Language language{};
    };

    void setState(State state);

signals:
    void zoomInClicked();
    void zoomOutClicked();
    void overviewClicked();
    void earlierGroupsClicked();
    void laterGroupsClicked();

private:
    QPushButton* addButton(const QString& text, const QString& name, void (ZoomBar::*signal)());

    QPushButton* m_earlier;
    QPushButton* m_later;
    QPushButton* m_overview;
    QPushButton* m_out;
    QPushButton* m_in;
};

} // namespace lanescope::diagram
