#pragma once

#include "ui/model/session.h"

#include <QWidget>

namespace lanescope {

class CaptionBand;
class DiagramView;
class Listing;
class Player;

/// One caption, the diagram and a few lines of source, sized for a hall. Forward and back are all it needs.
class Presentation : public QWidget {
public:
    Presentation(Session* session, QWidget* parent);

    /// While predicting, a step takes two presses: one asks for its values, and the next shows them.
    void setPredicting(bool predicting);
    /// If a question is open, goes back to the step before it.
    void withdrawQuestion();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void addKeys();
    void forward();
    void stepByFold(FoldMove move);
    void back();
    void ask(std::optional<Position> position);
    /// What the class is to guess at a position. Empty if its step makes nothing.
    [[nodiscard]] QString questionAt(Position position) const;
    /// The next one that stands at the current step.
    [[nodiscard]] std::optional<std::size_t> findingToCome() const;

    void layOut();
    void refresh();
    void showWords();
    void showSource();

    Session* m_session;
    Cursor* m_cursor;
    Player* m_player;
    DiagramView* m_diagram;
    CaptionBand* m_caption;
    CaptionBand* m_detail;
    CaptionBand* m_outcome;
    Listing* m_listing;
    QWidget* m_progress;
    bool m_predicting = false;
    /// The step whose values are withheld.
    std::optional<Position> m_asked;
};

} // namespace lanescope
