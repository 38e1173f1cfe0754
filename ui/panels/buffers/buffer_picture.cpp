#include "ui/panels/buffers/buffer_picture.h"

#include "core/data/element.h"
#include "core/data/image_writer.h"

#include <cmath>

namespace lanescope {
namespace {

/// In cells.
constexpr std::size_t gapBetweenSlices = 1;

} // namespace

PictureLayout::PictureLayout(const ArrayShape& shape, QSizeF room)
    : m_slices(std::max<std::size_t>(shape.slices(), 1)), m_rows(std::max<std::size_t>(shape.rows(), 1)),
      m_columns(std::max<std::size_t>(shape.columns(), 1)) {
    room = room.expandedTo({1, 1});
    const auto cellsWith = [this](std::size_t across) {
        const std::size_t down = (m_slices + across - 1) / across;
        return QSizeF(static_cast<double>(across * (m_columns + gapBetweenSlices) - gapBetweenSlices),
                      static_cast<double>(down * (m_rows + gapBetweenSlices) - gapBetweenSlices));
    };
    const auto sideWith = [&](std::size_t across) {
        return std::min(room.width() / cellsWith(across).width(), room.height() / cellsWith(across).height());
    };
    for (std::size_t across = 2; across <= m_slices; across += 1 + across / 16) {
        m_slicesAcross = sideWith(across) > sideWith(m_slicesAcross) ? across : m_slicesAcross;
    }
    constexpr double largestCell = 32;
    const double side = std::min(sideWith(m_slicesAcross), largestCell);
    const QSizeF cells = cellsWith(m_slicesAcross);
    // Cells of unequal size would show as stripes, and a long, thin buffer must still be seen.
    constexpr double smallestEvenCell = 3;
    m_size = (cells * (side >= smallestEvenCell ? std::floor(side) : side)).expandedTo(room.boundedTo({16, 16}));
    m_cell = {m_size.width() / cells.width(), m_size.height() / cells.height()};
}

QRectF PictureLayout::areaOf(std::size_t cell) const {
    const std::size_t slice = cell / m_columns / m_rows;
    const std::size_t across = slice % m_slicesAcross * (m_columns + gapBetweenSlices) + cell % m_columns;
    const std::size_t down = slice / m_slicesAcross * (m_rows + gapBetweenSlices) + cell / m_columns % m_rows;
    return {QPointF(static_cast<double>(across) * m_cell.width(), static_cast<double>(down) * m_cell.height()), m_cell};
}

std::optional<std::size_t> PictureLayout::cellAt(QPointF point) const {
    if (point.x() < 0 || point.y() < 0 || point.x() >= m_size.width() || point.y() >= m_size.height()) {
        return std::nullopt;
    }
    const auto across = static_cast<std::size_t>(point.x() / m_cell.width());
    const auto down = static_cast<std::size_t>(point.y() / m_cell.height());
    const std::size_t column = across % (m_columns + gapBetweenSlices);
    const std::size_t row = down % (m_rows + gapBetweenSlices);
    const std::size_t slice =
        down / (m_rows + gapBetweenSlices) * m_slicesAcross + across / (m_columns + gapBetweenSlices);
    const bool isInside = column < m_columns && row < m_rows && slice < m_slices;
    return isInside ? std::optional((slice * m_rows + row) * m_columns + column) : std::nullopt;
}

std::optional<ValueRange> levelsOf(const ShownBuffers& shown, std::size_t row) {
    const auto& rows = shown.rows();
    const bool holdsReference = rows.size() == 2 && rows[0].baseline && rows[0].when.empty();
    ValueRange found{HUGE_VAL, -HUGE_VAL};
    for (std::size_t other = 0; other < rows.size(); ++other) {
        if (!holdsReference && rows[other].name != rows[row].name) {
            continue;
        }
        const std::optional<Summary>& summary = shown.summaryOf(other);
        if (!summary) {
            return std::nullopt;
        }
        // One wild value in a wrong result must not turn both pictures flat.
        if (summary->range && !rows[other].isWrong) {
            found = {std::min(found.low, summary->range->first.toDouble()),
                     std::max(found.high, summary->range->second.toDouble())};
        }
    }
    // Small counts and flags would all be black as grey levels.
    constexpr double darkestPicture = 100;
    const ValueRange usual = blackAndWhite(found, rows[row].state.values.type());
    return usual.high > 1 && found.high < darkestPicture && found.high > 0
               ? ValueRange{std::min(found.low, 0.0), found.high}
               : usual;
}

QImage pictureOf(const BufferRow& row, const PictureLayout& layout, ValueRange levels, double density,
                 QColor unwritten) {
    QImage image((layout.size() * density).toSize(), QImage::Format_ARGB32_Premultiplied);
    const std::size_t channels = row.shape.channels;
    const std::size_t green = isPixel(channels) && channels > 1 ? 1 : 0;
    visitType(row.state.values.type(), [&]<class Element>(Element) {
        const std::span<const Element> values = row.state.values.as<Element>();
        const auto levelAt = [&](std::size_t index) {
            return qRound(255 * brightnessOf(static_cast<double>(values[index]), levels));
        };
        for (int y = 0; y < image.height(); ++y) {
            auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
            for (int x = 0; x < image.width(); ++x) {
                const auto cell = layout.cellAt(QPointF(x + 0.5, y + 0.5) / density);
                const std::size_t first = cell.value_or(0) * channels;
                if (!cell || first + channels > values.size()) {
                    line[x] = 0;
                } else if (!row.state.isWritten(first)) {
                    line[x] = unwritten.rgb();
                } else {
                    line[x] = qRgb(levelAt(first), levelAt(first + green), levelAt(first + 2 * green));
                }
            }
        }
    });
    return image;
}

} // namespace lanescope
