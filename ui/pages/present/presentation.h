#pragma once

#include "ui/pages/present/slide_view.h"
#include "ui/pages/present/walk.h"

namespace lanescope {

class ChartPanel;
class ChartView;
class DiagramView;
class DifferenceMarks;
class Inquirer;
class PresenterBar;

/// A slide whose pictures are alive, sized for a hall. Forward and back are all it needs.
class Presentation : public SlideView {
public:
    /// The window's, which stay in force.
    struct Commands {
        QAction* openFile = nullptr;
        QAction* predict = nullptr;
        Inquirer* inquirer = nullptr;
        std::function<void()> leave;
    };

    /// `second` is the other side of a comparison, or null.
    Presentation(Session* session, Session* second, Commands commands, QWidget* parent);
    ~Presentation() override;

    [[nodiscard]] Walk& walk() { return m_walk; }
    void takeFocus();
    /// Null unless the charts are on show.
    [[nodiscard]] const ChartPanel* charts() const { return m_charts; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Side {
        DiagramView* view = nullptr;
        Inquirer* inquirer = nullptr;
        DifferenceMarks* marks = nullptr;
    };

    void addKeys();
    void addSide();
    PresenterBar& bar();
    void nextOverlay();
    void toggleCharts();

    void refresh();
    /// Between the cells of one experiment on two devices.
    void markDifferences();
    /// What the user has asked about, or been told, takes the place of the note.
    void annotate(Slide& slide) const;
    void layOut();

    Session* m_session;
    Commands m_commands;
    Walk m_walk;
    std::vector<Side> m_sides;
    std::array<std::shared_ptr<const Recording>, 2> m_marked;
    ChartView* m_chart;
    ChartPanel* m_charts = nullptr;
    QWidget* m_progress;
    PresenterBar* m_bar = nullptr;
    /// Until the next key.
    QString m_message;
    std::optional<QPointF> m_pointer;
};

} // namespace lanescope
