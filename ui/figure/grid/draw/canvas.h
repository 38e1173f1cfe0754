#pragma once

#include "ui/figure/grid/draw/routes.h"
#include "ui/figure/grid/tableau.h"
#include "ui/figure/marks/cell_look.h"

namespace lanescope::diagram::grid {

inline constexpr Font smallFont{12};

/// The words above a panel.
struct Label {
    QString name;
    QString detail;
    QRectF rect;
};

/// What the steps on show do to one cell.
struct Deeds {
    bool isRead = false;
    bool isWritten = false;
    /// By the work-item in focus.
    bool isOwnRead = false;
    bool isOwnWritten = false;
    bool strays = false;
};

/// One value goes from a cell into another.
struct Passage {
    Spot from;
    Spot to;
    const Dependency* dependency = nullptr;
    bool isCopy = false;
    bool isOwn = false;
    /// Of the work-item that moves it.
    std::uint32_t turn = 0;
};

/// All that is needed to draw a tableau.
struct Canvas : Brush {
    Canvas(const Brush& brush, const Tableau& tableau, const QRectF& plot);

    const Tableau& tableau;
    const DataFlow& flow;
    const Board& board;
    const Moment& moment;
    QRectF plot;
    /// Null unless a cell or a work-item is picked.
    const Lighting* lighting = nullptr;
    /// Nobody waits in steps that are taken whole.
    Turns turns;
    /// The group's copies, and all that the work-item in focus uses.
    std::vector<Passage> passages;

    /// Row by row through its window. Empty for an image.
    [[nodiscard]] const std::vector<Deeds>& deedsIn(const View& view) const { return m_deeds[numberOf(view)]; }
    /// The colours for its numbers, on a scale that suits what it now holds.
    [[nodiscard]] const Shading& shadingOf(const View& view) const { return m_shadings[numberOf(view)]; }
    /// None for what the lighting leaves out.
    [[nodiscard]] Relation relationOf(std::optional<ValueIndex> value) const;

    [[nodiscard]] std::uint32_t turnOf(EventIndex event) const;

    [[nodiscard]] const Label& labelOf(const View& view) const { return m_labels[numberOf(view)]; }
    [[nodiscard]] QRectF cardRect() const;
    /// Null unless the one step on show is a barrier.
    [[nodiscard]] const Step* barrier() const;

    /// The words and the other panels, which a line between two panels had better not cross.
    [[nodiscard]] std::vector<Obstacle> obstaclesBetween(const View& one, const View& other) const;

    /// Calls `visit` with each place that has an element, the element, and what it holds after the steps.
    template <class Visitor>
    void forEachCell(const View& view, Visitor visit) const {
        for (const Cell& cell : m_cells[numberOf(view)]) {
            visit(cell.spot, cell.element, cell.content);
        }
    }

private:
    struct Cell {
        Spot spot;
        Value element;
        Content content;
    };

    void readCells(const View& view);
    [[nodiscard]] std::size_t numberOf(const View& view) const { return &view - tableau.views.data(); }
    void markDeeds(const Action& action);
    void findPassages(const Action& action);

    /// One of each for each view. Looking a cell up is slow in a long trace, so it is done once.
    std::vector<std::vector<Cell>> m_cells;
    std::vector<std::vector<std::byte>> m_bytes;
    std::vector<std::vector<Deeds>> m_deeds;
    std::vector<Shading> m_shadings;
    std::vector<Label> m_labels;
    /// What a work-item that is followed has read. Ascending.
    std::vector<ValueIndex> m_fetched;
};

/// A cell with its value or, if there is no room for that, in the colour of its value.
void drawContent(const Canvas& canvas, const Brush& brush, const View& view, const QRectF& rect, Look look,
                 std::span<const std::byte> bytes);

// Each draws one layer. They are listed from the back to the front.

void drawFrame(const Canvas& canvas);
/// As they are before the values of the steps arrive.
void drawPanels(const Canvas& canvas);
void drawLabels(const Canvas& canvas);
/// The parts of buffers that are in use, and the lines to where the frame shows them.
void drawTies(const Canvas& canvas);
void drawCounts(const Canvas& canvas);
/// From here on, layers change with the phase.
void drawCard(const Canvas& canvas);
void drawBlocks(const Canvas& canvas);
void drawArrivals(const Canvas& canvas);
/// The ties that lie over what has arrived.
void drawOutlines(const Canvas& canvas);
void drawCosts(const Canvas& canvas);
void drawLitCells(const Canvas& canvas);
void drawArrows(const Canvas& canvas);
void drawFinding(const Canvas& canvas, const Finding& finding);
/// In the strip under the plot.
void drawWarpStrip(const Canvas& canvas, const QRectF& strip);

/// It says as much as there is room for.
Label makeLabel(const Canvas& canvas, const View& view);
/// Where drawFrame() puts the name of the group.
QRectF frameNameRect(const Canvas& canvas);

} // namespace lanescope::diagram::grid
