#include "ui/figure/grid/arrangement.h"

#include "ui/figure/grid/seating.h"

#include <QMarginsF>

#include <cmath>
#include <numeric>

namespace lanescope::diagram::grid {
namespace {

constexpr double sliceGap = 12;
constexpr double sliceLabelHeight = 16;
constexpr QSizeF cardBlock(206, 116);
constexpr QSizeF cardStrip(330, 54);
constexpr QSizeF countsBlock(168, 104);
constexpr double countsStripHeight = 24;
constexpr QMarginsF framePadding(18, 16, 18, 14);
/// The frame's name stands on its upper edge, and lines pass under its lower one.
constexpr QMarginsF pagePadding(3, 9, 3, 8);

/// The lengths that an arrangement can grow by.
struct Measures {
    /// The heights of the rows of cells, outside the frame and in it.
    double outer = 1;
    double inner = 1;
    /// The side of a square image.
    double image = 60;
    double gap = 16;
    /// Cells are wide enough for their numbers, at the cost of being square.
    bool isStretched = true;
};

/// The least pitch at which a sheet's numbers can be read.
QSizeF legiblePitchOf(const Sheet& sheet) {
    const bool hasTwoLines = sheet.type.lanes > 1 || sheet.type.fields.size() > 1;
    return {std::max(17.0, 6.9 * sheet.longestText + 6), hasTwoLines ? 31.0 : 17.0};
}

class Arranger {
public:
    Arranger(const Board& board, const DataFlow& flow, Seating seating)
        : m_board(board), m_flow(flow), m_seating(std::move(seating)) {
        for (std::size_t index = 0; index < m_seating.panels.size(); ++index) {
            QSizeF& legible = m_legible.at(isInner(index) ? 1 : 0);
            for (const StorageIndex memory : m_seating.panels[index].memories) {
                if (m_seating.panels[index].kind != Panel::Kind::Image) {
                    legible = legible.expandedTo(legiblePitchOf(board.sheets[memory]));
                }
            }
        }
    }

    /// Grows all cells together until they can be read, and then each part in turn.
    [[nodiscard]] Measures fit(QSizeF room, bool isStretched) const {
        Measures measures{.image = std::min(0.115 * room.width(), 0.3 * room.height()), .isStretched = isStretched};
        const auto grow = [&](std::initializer_list<double Measures::*> lengths, double most) {
            double least = measures.**lengths.begin();
            const auto set = [&](double length) {
                for (const auto member : lengths) {
                    measures.*member = length;
                }
            };
            while (most - least > 0.1) {
                set((least + most) / 2);
                const QSizeF size = sizeOf(measures);
                (size.width() <= room.width() && size.height() <= room.height() ? least : most) =
                    measures.**lengths.begin();
            }
            set(least);
        };
        grow({&Measures::inner, &Measures::outer}, 24);
        grow({&Measures::gap}, 26);
        grow({&Measures::inner, &Measures::outer}, 30);
        grow({&Measures::image}, 0.18 * room.width());
        grow({&Measures::inner}, 44);
        grow({&Measures::image}, 300);
        grow({&Measures::outer}, std::min(measures.inner, 40.0));
        grow({&Measures::inner}, 54);
        grow({&Measures::gap}, 44);
        return measures;
    }

    /// Numbers that can be read count for much, and larger cells than that for little.
    [[nodiscard]] double scoreOf(const Measures& measures) const {
        const Arrangement arrangement = place(measures);
        double least = 26;
        double legible = 0;
        double count = 0;
        for (const Panel& panel : arrangement.panels) {
            if (panel.kind != Panel::Kind::Image) {
                least = std::min(least, panel.pitch.height());
                legible += panel.isLegible ? 1 : 0;
                count += 1;
            }
        }
        return m_seating.merit * least * (1 + 0.5 * legible / std::max(count, 1.0)) * (measures.isStretched ? 1 : 0.99);
    }

    [[nodiscard]] Arrangement place(const Measures& measures) const {
        Arrangement arrangement{m_seating.panels};
        arrangement.size = sizeOf(measures, &arrangement);
        return arrangement;
    }

private:
    struct Lines {
        std::vector<double> widths;
        std::vector<double> heights;
    };

    [[nodiscard]] bool isInner(std::size_t panel) const { return m_seating.seats[panel].zone == Zone::Frame; }

    /// Gives the panel its size, at the origin.
    void measure(Panel& panel, bool inner, const Measures& measures) const {
        const QSizeF cells(panel.size[Across], panel.size[Down]);
        if (panel.kind == Panel::Kind::Image) {
            const double side = measures.image * std::clamp(std::pow(cells.width() / cells.height(), 0.3), 1.0, 1.3);
            panel.rect.setSize(cells.scaled(side, measures.image, Qt::KeepAspectRatio).expandedTo({24, 24}));
            panel.pitch = {panel.rect.width() / cells.width(), panel.rect.height() / cells.height()};
        } else {
            const double height = inner ? measures.inner : measures.outer;
            const QSizeF legible = m_legible.at(inner ? 1 : 0);
            const double wanted = legible.width() * std::clamp(height / 28, 1.0, 1.35);
            panel.pitch = {measures.isStretched ? std::max(height, wanted * std::min(1.0, height / legible.height()))
                                                : height,
                           height};
            const int lines = (panel.size[Deep] + panel.slicesAcross() - 1) / panel.slicesAcross();
            const double label = panel.size[Deep] > 1 ? sliceLabelHeight : 0;
            panel.rect.setSize({panel.slicesAcross() * (cells.width() * panel.pitch.width() + sliceGap) - sliceGap,
                                lines * (cells.height() * height + label)});
        }
        panel.labelWidth = panel.rect.width();
        panel.isLegible = panel.kind != Panel::Kind::Image;
        for (const StorageIndex memory : panel.memories) {
            const QSizeF legible = legiblePitchOf(m_board.sheets[memory]);
            const auto letters = static_cast<double>(std::min<std::size_t>(m_flow.memories[memory].name.size(), 16));
            panel.labelWidth = std::max(panel.labelWidth, 8.5 * letters + 44);
            panel.isLegible &=
                panel.pitch.width() >= legible.width() - 0.01 && panel.pitch.height() >= legible.height();
        }
    }

    /// The size of the whole. With `into`, it also puts everything in its place.
    QSizeF sizeOf(const Measures& measures, Arrangement* into = nullptr) const {
        std::vector<Panel>& panels = into != nullptr ? into->panels : m_trial;
        if (panels.empty()) {
            panels = m_seating.panels;
        }
        std::map<Zone, Lines> zones{{Zone::Frame, {}}};
        const auto reserve = [&](const Seat& seat, QSizeF size) {
            const auto widen = [](std::vector<double>& lengths, std::size_t line, double length) {
                lengths.resize(std::max(lengths.size(), line + 1));
                lengths[line] = std::max(lengths[line], length);
            };
            widen(zones[seat.zone].widths, seat.column, size.width());
            widen(zones[seat.zone].heights, seat.row, size.height());
        };
        for (std::size_t index = 0; index < panels.size(); ++index) {
            measure(panels[index], isInner(index), measures);
            reserve(m_seating.seats[index], {panels[index].labelWidth, panels[index].rect.height() + labelHeight});
        }
        if (m_seating.card && m_seating.counts) {
            reserve(*m_seating.card, cardBlock);
            reserve(*m_seating.counts, countsBlock);
        }
        return join(zones, measures, into);
    }

    /// From the start of a table to that of one of its lines or, for the line after the last, to a gap beyond its end.
    static double offsetOf(const std::vector<double>& lengths, std::size_t line, double gap) {
        return std::accumulate(lengths.begin(), lengths.begin() + static_cast<std::ptrdiff_t>(line), 0.0) +
               static_cast<double>(line) * gap;
    }

    static QSizeF gapsIn(Zone zone, const Measures& measures) {
        return zone == Zone::Frame ? QSizeF(measures.gap + 6, measures.gap / 2)
                                   : QSizeF(0.7 * measures.gap, measures.gap / 4);
    }

    QSizeF join(const std::map<Zone, Lines>& zones, const Measures& measures, Arrangement* into) const {
        std::map<Zone, QRectF> tables;
        QRectF frame;
        double left = pagePadding.left();
        double height = 0;
        for (const auto& [zone, lines] : zones) {
            const QSizeF gaps = gapsIn(zone, measures);
            const QSizeF size = QSizeF(offsetOf(lines.widths, lines.widths.size(), gaps.width()),
                                       offsetOf(lines.heights, lines.heights.size(), gaps.height())) -
                                gaps;
            QRectF table(QPointF(left, 0), size.expandedTo({0, 0}));
            QRectF outer = table;
            if (zone == Zone::Frame) {
                outer.setSize(m_seating.card ? table.size()
                                             : QSizeF(std::max(table.width(), cardStrip.width()),
                                                      table.height() + cardStrip.height() + 8));
                outer.setSize(outer.size().grownBy(framePadding));
                table.moveTopLeft({outer.center().x() - table.width() / 2, framePadding.top()});
                frame = outer.translated(0, -outer.height() / 2);
            }
            tables[zone] = table.translated(0, -outer.height() / 2);
            left = outer.right() + measures.gap;
            height = std::max(height, outer.height());
        }
        const QSizeF size(left - measures.gap + pagePadding.right(), height + pagePadding.top() + pagePadding.bottom() +
                                                                         (m_seating.counts ? 0 : countsStripHeight));
        if (into != nullptr) {
            into->frame = frame;
            seat(zones, tables, measures, *into);
            into->translate({0, pagePadding.top() + height / 2});
            if (!m_seating.counts) {
                into->counts = {0, size.height() - countsStripHeight, size.width(), countsStripHeight};
            }
        }
        return size;
    }

    void seat(const std::map<Zone, Lines>& zones, const std::map<Zone, QRectF>& tables, const Measures& measures,
              Arrangement& into) const {
        const auto rectOf = [&](const Seat& seat) {
            const Lines& lines = zones.at(seat.zone);
            const QSizeF gaps = gapsIn(seat.zone, measures);
            return QRectF(offsetOf(lines.widths, seat.column, gaps.width()),
                          offsetOf(lines.heights, seat.row, gaps.height()), lines.widths[seat.column],
                          lines.heights[seat.row])
                .translated(tables.at(seat.zone).topLeft());
        };
        // In a cross, rows and columns line up with the result's.
        const bool isCross = m_seating.card.has_value();
        for (std::size_t index = 0; index < into.panels.size(); ++index) {
            Panel& panel = into.panels[index];
            const Seat& where = m_seating.seats[index];
            const QRectF room = rectOf(where).adjusted(0, labelHeight, 0, 0);
            const double share = !isCross ? 0.5 : where.column == 0 && zones.at(where.zone).widths.size() > 1 ? 1 : 0;
            panel.rect.moveTopLeft({room.left() + share * (room.width() - panel.labelWidth),
                                    room.top() + (!isCross         ? 0.5
                                                  : where.row == 0 ? 1
                                                                   : 0) *
                                                     (room.height() - panel.rect.height())});
            panel.labelWidth = room.right() - panel.rect.left() + 8;
        }
        into.isCardStrip = !isCross;
        into.isCountsStrip = !isCross;
        const QRectF inside = into.frame.marginsRemoved(framePadding);
        into.card =
            isCross ? rectOf(*m_seating.card)
                    : QRectF(inside.left(), inside.bottom() - cardStrip.height(), inside.width(), cardStrip.height());
        into.counts = m_seating.counts ? rectOf(*m_seating.counts) : QRectF();
    }

    const Board& m_board;
    const DataFlow& m_flow;
    Seating m_seating;
    /// Outside the frame and in it.
    std::array<QSizeF, 2> m_legible{QSizeF(1, 1), QSizeF(1, 1)};
    mutable std::vector<Panel> m_trial;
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

Zoomable arrange(const Board& board, const DataFlow& flow, QSizeF room) {
    Zoomable best;
    double bestScore = -1;
    for (Seating& seating : seatingsOf(board)) {
        const Arranger arranger(board, flow, std::move(seating));
        for (const bool isStretched : {true, false}) {
            const Measures measures = arranger.fit(room, isStretched);
            if (const double score = arranger.scoreOf(measures); score > bestScore) {
                bestScore = score;
                best = [arranger, measures](double zoom) {
                    return arranger.place({measures.outer * zoom, measures.inner * zoom, measures.image, measures.gap,
                                           measures.isStretched || zoom > 1});
                };
            }
        }
    }
    return best;
}

} // namespace lanescope::diagram::grid
