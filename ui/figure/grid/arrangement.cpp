#include "ui/figure/grid/arrangement.h"

#include "ui/figure/grid/crew.h"
#include "ui/figure/grid/seating.h"

#include <QMarginsF>

#include <cmath>

namespace lanescope::diagram::grid {
namespace {

constexpr double sliceGap = 12;
constexpr double sliceLabelHeight = 16;
constexpr double cardHeight = 116;
constexpr double stripHeight = 60;
/// A strip is so many times as wide as a card.
constexpr double stripWidth = 1.65;
constexpr QSizeF countsBlock(178, 104);
constexpr double countsStripHeight = 24;
/// Of the statement's code, and of the work-item's name before it in a strip.
constexpr double codeLetterWidth = 6.6;
constexpr double itemNameWidth = 125;
constexpr double leastLegibleHeight = 17;
/// A group with a longer side is never shown whole, but in crews of so many.
constexpr int longestGroupSide = 72;
constexpr Place widestCrew{32, 32, 4};
/// The frame's name stands on its upper edge, and lines pass under its lower one.
constexpr QMarginsF pagePadding(3, 10, 3, 8);

/// The lengths that an arrangement can grow by.
struct Measures {
    /// The side of a square image.
    double image = 60;
    /// Cells are wide enough for their numbers, at the cost of being square.
    bool isStretched = false;
    /// No cell is smaller than its number needs.
    bool keepsNumbers = false;
    /// The heights of the rows of cells, outside the frame and in it.
    double outer = 0.5;
    double inner = 0.5;
    double gap = 16;
    double cardWidth = 200;
};

/// The least pitch at which a sheet's numbers can be read.
QSizeF legiblePitchOf(const Sheet& sheet) {
    const bool hasTwoLines = sheet.type.lanes > 1 || sheet.type.fields.size() > 1;
    return {std::max(17.0, 6.9 * sheet.longestText + 6), hasTwoLines ? 31.0 : leastLegibleHeight};
}

/// For its name, and then for its space or, on a lens, for which rows and columns it shows.
double labelWidthOf(const Panel& panel, const Sheet& sheet, const std::string& name) {
    double detail = 44;
    if (panel.kind == Panel::Kind::Lens && sheet.space != Space::Private && !sheet.isWrapped) {
        detail = sheet.isShared() ? 4 : 44;
        for (const Axis axis : axes) {
            const auto digits = static_cast<double>(std::to_string(sheet.extent[axis] - 1).size());
            detail += sheet.extent[axis] == 1 ? 0 : panel.size[axis] == 1 ? 7.4 * digits + 9 : 14.8 * digits + 16;
        }
    }
    return 8.5 * static_cast<double>(std::min<std::size_t>(name.size(), 16)) + detail;
}

class Arranger {
public:
    Arranger(const Board& board, const DataFlow& flow, Seating seating, std::optional<Place> crew)
        : m_seating(std::move(seating)), m_crew(crew), m_isWholeGroup(crew == board.items.extent()),
          m_codeWidth(codeLetterWidth * board.longestStatement) {
        for (const Panel& panel : m_seating.panels) {
            Needs needs;
            for (const StorageIndex memory : panel.memories) {
                needs.label =
                    std::max(needs.label, labelWidthOf(panel, board.sheets[memory], flow.memories[memory].name));
                needs.pitch = needs.pitch.expandedTo(legiblePitchOf(board.sheets[memory]));
                m_showsPhotograph |=
                    panel.kind == Panel::Kind::Image && board.sheets[memory].shading.kind != Shading::Kind::Numbers;
            }
            needs.sharedPitch = needs.pitch;
            needs.partner = partnerOf(board, panel);
            m_needs.push_back(needs);
        }
        for (std::size_t one = 0; one < m_needs.size(); ++one) {
            for (std::size_t other = 0; other < m_needs.size(); ++other) {
                if (linesUpWith(one, other)) {
                    m_needs[one].sharedPitch = m_needs[one].sharedPitch.expandedTo(m_needs[other].pitch);
                }
            }
        }
    }

    /// The least that an arrangement can have. Images give way to numbers.
    [[nodiscard]] Measures leastMeasures(QSizeF room, bool isStretched, bool keepsNumbers) const {
        const double share = m_showsPhotograph && !keepsNumbers ? 0.16 : 0.115;
        const double height = keepsNumbers ? leastLegibleHeight : Measures().inner;
        return {std::min(share * room.width(), 0.33 * room.height()), isStretched, keepsNumbers, height, height};
    }

    [[nodiscard]] bool fitsIn(const Measures& measures, QSizeF room) const {
        const QSizeF size = place(measures).size;
        return size.width() <= room.width() && size.height() <= room.height();
    }

    /// Grows all cells together until they can be read, and then each part in turn.
    [[nodiscard]] Measures fit(Measures measures, QSizeF room) const {
        const auto grow = [&](std::initializer_list<double Measures::*> lengths, double most) {
            const auto fitsAt = [&](double length) {
                for (const auto member : lengths) {
                    measures.*member = length;
                }
                return fitsIn(measures, room);
            };
            double least = measures.**lengths.begin();
            if (most <= least || fitsAt(most)) {
                return;
            }
            double next = 1.02 * least;
            while (most > 1.02 * least) {
                (fitsAt(next) ? least : most) = next;
                next = (least + most) / 2;
            }
            fitsAt(least);
        };
        grow({&Measures::inner, &Measures::outer}, 24);
        grow({&Measures::image}, m_showsPhotograph ? 0.15 * room.width() : 0);
        grow({&Measures::inner}, 30);
        grow({&Measures::gap}, 26);
        grow({&Measures::outer}, std::min(measures.inner, 30.0));
        grow({&Measures::inner}, 34);
        grow({&Measures::cardWidth},
             std::clamp(isCross() ? m_codeWidth + 20 : (m_codeWidth + itemNameWidth) / stripWidth, 260.0, 340.0));
        grow({&Measures::image}, 0.2 * room.width());
        grow({&Measures::inner}, 44);
        grow({&Measures::image}, 300);
        grow({&Measures::outer}, std::min(measures.inner, 40.0));
        grow({&Measures::inner}, 54);
        grow({&Measures::gap}, 44);
        return measures;
    }

    /// Numbers that can be read count for much, and larger cells than that for little. A close-up is the better
    /// the more work-items it has, and much better with all. One alone shows nothing parallel.
    [[nodiscard]] double scoreOf(const Measures& measures, QSizeF room) const {
        const Arrangement arrangement = place(measures);
        double least = 36;
        double legible = 0;
        double count = 0;
        for (const Panel& panel : arrangement.panels) {
            if (panel.kind != Panel::Kind::Image) {
                least = std::min(least, panel.pitch.height());
                legible += panel.isLegible ? 1 : 0;
                count += 1;
            }
        }
        const double fitting =
            std::min({1.0, room.width() / arrangement.size.width(), room.height() / arrangement.size.height()});
        const int items = measures.keepsNumbers ? countOf(m_crew.value()) : 0;
        const double company = items == 0 ? 1 : std::pow(items, 0.35) * (m_isWholeGroup ? 2 : items == 1 ? 0.5 : 1);
        return m_seating.merit * std::min(least, 15.6 + 0.4 * least) * fitting * company *
               (1 + 0.7 * std::pow(legible / std::max(count, 1.0), 2));
    }

    [[nodiscard]] Arrangement place(const Measures& measures) const {
        Arrangement arrangement{
            .panels = m_seating.panels, .crew = m_crew, .hasStrips = !isCross(), .codeLines = isCross() ? 2 : 1};
        std::vector<Tile> tiles;
        tiles.reserve(m_needs.size() + 2);
        for (std::size_t index = 0; index < m_needs.size(); ++index) {
            Panel& panel = arrangement.panels[index];
            measure(panel, index, measures);
            tiles.push_back(
                {m_seating.seats[index],
                 {0, 0, std::max(panel.rect.width(), m_needs[index].label), panel.rect.height() + labelHeight}});
        }
        if (isCross()) {
            tiles.push_back({{Zone::Frame}, {{}, QSizeF(measures.cardWidth, cardHeight) - cardOverhang()}});
            tiles.push_back({{Zone::Before}, {{}, countsBlock}});
        }
        const QSizeF strip = isCross() ? QSizeF(0, 0) : QSizeF(stripWidth * measures.cardWidth, stripHeight);
        Tiling tiling = tile(tiles, isCross(), strip, measures.gap);
        if (const double lines = m_codeWidth / (tiling.strip.width() - itemNameWidth); !isCross() && lines > 1) {
            arrangement.codeLines = lines > 1.8 ? 3 : 2;
            tiling = tile(tiles, false, strip + QSizeF(0, codeLineHeight * (arrangement.codeLines - 1)), measures.gap);
        }
        levelImages(tiles, tiling.bounds);
        for (std::size_t index = 0; index < m_needs.size(); ++index) {
            Panel& panel = arrangement.panels[index];
            panel.rect.moveTopLeft(tiles[index].rect.topLeft() + QPointF(0, labelHeight));
            // Panels in the frame stand further apart.
            const double overhang = tiles[index].seat.zone == Zone::Frame ? 6 : 0;
            const double labelEnd =
                std::min(tiles[index].room.right() + overhang, tiling.bounds.right() + pagePadding.right());
            panel.labelWidth = labelEnd - panel.rect.left();
        }
        arrangement.frame = tiling.frame;
        arrangement.card =
            isCross() ? tiles[m_needs.size()].room.adjusted(0, 0, cardOverhang().width(), cardOverhang().height())
                      : tiling.strip.adjusted(0, 8, 0, 0);
        arrangement.counts = isCross() ? tiles.back().room
                                       : QRectF(0, tiling.bounds.bottom() + pagePadding.bottom(), tiling.bounds.width(),
                                                countsStripHeight);
        arrangement.size = tiling.bounds.size().grownBy(pagePadding) + QSizeF(0, isCross() ? 0 : countsStripHeight);
        arrangement.translate({pagePadding.left(), pagePadding.top()});
        return arrangement;
    }

private:
    struct Needs {
        double label = 0;
        QSizeF pitch{0, 0};
        /// Enough for the panels that it lines up with, too.
        QSizeF sharedPitch;
        /// For an image, the panel in the frame that shows a part of it.
        std::optional<std::size_t> partner;
    };

    /// In a cross, the columns of an operand line up with those of the result. In a stack, those of like panels do.
    [[nodiscard]] bool linesUpWith(std::size_t one, std::size_t other) const {
        const std::vector<Seat>& seats = m_seating.seats;
        const std::vector<Panel>& panels = m_seating.panels;
        const bool isAlike = panels[one].size[Across] == panels[other].size[Across] &&
                             m_needs[one].pitch.height() == m_needs[other].pitch.height();
        return seats[one].zone == seats[other].zone && seats[one].column == seats[other].column &&
               panels[other].kind != Panel::Kind::Image && (isCross() || isAlike);
    }

    [[nodiscard]] std::optional<std::size_t> partnerOf(const Board& board, const Panel& image) const {
        const StorageIndex shown = board.sheets[image.memories.front()].stage.value_or(image.memories.front());
        for (std::size_t index = 0; index < m_seating.panels.size() && image.kind == Panel::Kind::Image; ++index) {
            if (const Panel& panel = m_seating.panels[index];
                panel.kind != Panel::Kind::Image && panel.memories.front() == shown) {
                return index;
            }
        }
        return std::nullopt;
    }

    /// The first image of a stack is level with its partner at the top, so that the beam passes under both labels.
    void levelImages(std::vector<Tile>& tiles, const QRectF& bounds) const {
        for (std::size_t index = 0; index < m_needs.size() && !isCross(); ++index) {
            const Seat seat = tiles[index].seat;
            if (!m_needs[index].partner || seat.row != 0) {
                continue;
            }
            const auto isInStack = [&](const Tile& other) {
                return other.seat.zone == seat.zone && other.seat.column == seat.column;
            };
            double drop = tiles[*m_needs[index].partner].rect.top() - tiles[index].rect.top();
            for (const Tile& other : tiles) {
                drop = isInStack(other) ? std::min(drop, bounds.bottom() - other.rect.bottom()) : drop;
            }
            for (Tile& other : tiles) {
                other.rect.translate(0, isInStack(other) ? drop : 0);
            }
        }
    }

    [[nodiscard]] bool isCross() const { return m_seating.isCross; }

    /// Where a side of the cross has several operands, the seats between them and the card are free for it.
    [[nodiscard]] QSizeF cardOverhang() const {
        constexpr QSizeF leastSeat(70, 45);
        const auto isFree = [&](int column, int row) {
            return std::ranges::none_of(m_seating.seats, [&](const Seat& seat) {
                return seat.zone == Zone::Frame && seat.column == column && seat.row == row;
            });
        };
        if (!isFree(1, 0) || !isFree(0, 1) || !isFree(1, 1)) {
            return {0, 0};
        }
        return {isFree(2, 0) ? 0 : leastSeat.width(), isFree(0, 2) ? 0 : leastSeat.height()};
    }

    /// Gives the panel its size.
    void measure(Panel& panel, std::size_t index, const Measures& measures) const {
        const QSizeF cells(panel.size[Across], panel.size[Down]);
        if (panel.kind == Panel::Kind::Image) {
            const double side = measures.image * std::clamp(std::pow(cells.width() / cells.height(), 0.3), 1.0, 1.3);
            panel.rect.setSize(cells.scaled(side, measures.image, Qt::KeepAspectRatio).expandedTo({24, 24}));
            panel.pitch = {panel.rect.width() / cells.width(), panel.rect.height() / cells.height()};
            return;
        }
        const Needs& needs = m_needs[index];
        const double height = std::max(m_seating.seats[index].zone == Zone::Frame ? measures.inner : measures.outer,
                                       measures.keepsNumbers ? needs.sharedPitch.height() : 0);
        const double share = height / needs.sharedPitch.height();
        // Larger cells give their numbers some air.
        const double wanted = needs.sharedPitch.width() * std::min(0.7 + 0.3 * share, 1.5);
        panel.pitch = {measures.isStretched && share >= 1 ? std::max(height, wanted) : height, height};
        panel.isLegible = panel.pitch.width() >= needs.pitch.width() - 0.01 && height >= needs.pitch.height();
        const int lines = (panel.size[Deep] + panel.slicesAcross() - 1) / panel.slicesAcross();
        panel.rect.setSize({panel.slicesAcross() * (cells.width() * panel.pitch.width() + sliceGap) - sliceGap,
                            lines * (cells.height() * height + (panel.size[Deep] > 1 ? sliceLabelHeight : 0))});
    }

    Seating m_seating;
    std::optional<Place> m_crew;
    bool m_isWholeGroup;
    double m_codeWidth;
    /// One for each panel.
    std::vector<Needs> m_needs;
    bool m_showsPhotograph = false;
};

/// The best of the arrangements that it is offered.
struct Contest {
    QSizeF room;
    Zoomable best;
    double bestScore = -1;

    void offer(const Arranger& arranger, const Measures& least) {
        const Measures measures = arranger.fit(least, room);
        // What is found later must be clearly better, since the first are the plainest.
        if (const double score = arranger.scoreOf(measures, room); score > 1.03 * bestScore) {
            bestScore = score;
            best = [arranger, measures](double zoom) {
                Measures zoomed = measures;
                zoomed.outer *= zoom;
                zoomed.inner *= zoom;
                zoomed.isStretched |= zoom > 1;
                return arranger.place(zoomed);
            };
        }
    }
};

} // namespace

QRectF Panel::rectOf(const Region& cells) const {
    const double label = size[Deep] > 1 ? sliceLabelHeight : 0;
    const int line = cells.first[Deep] / slicesAcross();
    const QPointF slice(cells.first[Deep] % slicesAcross() * (size[Across] * pitch.width() + sliceGap),
                        line * (size[Down] * pitch.height() + label) + label);
    return {rect.topLeft() + slice + QPointF(cells.first[Across] * pitch.width(), cells.first[Down] * pitch.height()),
            QSizeF(cells.size[Across] * pitch.width(), cells.size[Down] * pitch.height())};
}

void Arrangement::translate(QPointF distance) {
    for (Panel& panel : panels) {
        panel.rect.translate(distance);
    }
    for (QRectF* rect : {&frame, &card, &counts}) {
        rect->translate(distance);
    }
}

bool Arrangement::isLegible() const {
    return std::ranges::all_of(panels,
                               [](const Panel& panel) { return panel.isLegible || panel.kind == Panel::Kind::Image; });
}

Zoomable arrange(const Board& board, const DataFlow& flow, QSizeF room) {
    const Place extent = board.items.extent();
    const auto crew =
        std::ranges::max(extent) > longestGroupSide ? std::optional(boundedTo(widestCrew, extent)) : std::nullopt;
    Contest contest{room};
    for (Seating& seating : seatingsOf(board, crew)) {
        const Arranger arranger(board, flow, std::move(seating), crew);
        for (const bool isStretched : {false, true}) {
            contest.offer(arranger, arranger.leastMeasures(room, isStretched, false));
        }
    }
    return contest.best;
}

Zoomable arrangeCloseUp(const Board& board, const DataFlow& flow, QSizeF room) {
    // Smaller crews than these have no chance against one that fits.
    constexpr int crewsTried = 6;
    Contest contest{room};
    int tried = 0;
    for (const Place& crew : crewSizesOf(board)) {
        for (Seating& seating : seatingsOf(board, crew)) {
            const Arranger arranger(board, flow, std::move(seating), crew);
            if (const Measures least = arranger.leastMeasures(room, true, true); arranger.fitsIn(least, room)) {
                contest.offer(arranger, least);
            }
        }
        if (contest.best && ++tried == crewsTried) {
            break;
        }
    }
    return contest.best;
}

} // namespace lanescope::diagram::grid
