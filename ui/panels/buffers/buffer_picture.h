#pragma once

#include "core/data/input.h"
#include "ui/panels/buffers/shown_buffers.h"

#include <QImage>

namespace lanescope {

/// Where a buffer's cells lie in a picture of it. Slices stand side by side, and wrap.
class PictureLayout {
public:
    /// As large as fits.
    PictureLayout(const ArrayShape& shape, QSizeF room);

    [[nodiscard]] QSizeF size() const { return m_size; }
    [[nodiscard]] QRectF areaOf(std::size_t cell) const;
    [[nodiscard]] std::optional<std::size_t> cellAt(QPointF point) const;

private:
    std::size_t m_slices;
    std::size_t m_rows;
    std::size_t m_columns;
    std::size_t m_slicesAcross = 1;
    QSizeF m_cell;
    QSizeF m_size;
};

/// The values that are black and white, the same for all states of a buffer and for a result and its reference. Nothing
/// until they have been summarised.
std::optional<ValueRange> levelsOf(const ShownBuffers& shown, std::size_t row);

/// Grey or in colour, at `density` pixels to a point. It reads only the cells that it shows, so size costs nothing.
QImage pictureOf(const BufferRow& row, const PictureLayout& layout, ValueRange levels, double density,
                 QColor unwritten);

} // namespace lanescope
