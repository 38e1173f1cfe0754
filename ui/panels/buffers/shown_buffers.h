#pragma once

#include "ui/kit/theme/theme.h"
#include "ui/panels/buffers/summary.h"

#include <QFuture>
#include <QObject>
#include <QPen>

namespace lanescope {

class Inquiry;

/// The states of buffers that the inspector shows, and how their cells look and read in any of its views.
class ShownBuffers : public QObject {
    Q_OBJECT

public:
    /// Rows with more values are summarised in the background.
    explicit ShownBuffers(std::size_t longestAtOnce = 1 << 16) : m_longestAtOnce(longestAtOnce) {}

    void setRows(std::vector<BufferRow> rows);
    void setHexadecimal(bool hexadecimal);
    /// Rings the cells that it reaches. Null rings none.
    void setInquiry(std::shared_ptr<const Inquiry> inquiry);
    /// Rings an index in the rows that have the shape, or with no shape in all.
    void mark(std::size_t index, const ArrayShape& shape = {});

    [[nodiscard]] const std::vector<BufferRow>& rows() const { return m_rows; }
    /// Long rows are summarised in the background, and have none until then.
    [[nodiscard]] const std::optional<Summary>& summaryOf(std::size_t row) const { return m_summaries[row]; }
    [[nodiscard]] bool isHexadecimal() const { return m_hexadecimal; }
    [[nodiscard]] const Inquiry* inquiry() const { return m_inquiry.get(); }
    [[nodiscard]] std::optional<std::size_t> markedIndex() const { return m_marked; }
    [[nodiscard]] std::optional<std::size_t> markIn(const BufferRow& row) const;
    [[nodiscard]] std::size_t longestRow() const;

    [[nodiscard]] QString textOf(const BufferRow& row, std::size_t index) const;
    /// "int[16] · 1 to 9 · 2 changed"
    [[nodiscard]] QString detailsOf(std::size_t row) const;
    /// "A[5][6] = 7"
    [[nodiscard]] QString describe(const BufferRow& row, std::size_t index) const;
    /// In the painter's font.
    void paintCell(QPainter& painter, const Theme& theme, std::size_t row, std::size_t index, const QRectF& area) const;

signals:
    void rowsReplaced();
    void marked();
    /// Anything that is painted, the two above included.
    void changed();

private:
    void summarizeRow(std::size_t row);
    [[nodiscard]] std::optional<QPen> ringOf(const Theme& theme, const BufferRow& row, std::size_t index) const;

    std::size_t m_longestAtOnce;
    std::vector<BufferRow> m_rows;
    std::vector<std::optional<Summary>> m_summaries;
    /// Owns the summaries on their way for the current rows.
    std::unique_ptr<QObject> m_pending;
    std::vector<QFuture<Summary>> m_futures;
    std::optional<std::size_t> m_marked;
    ArrayShape m_markedShape;
    std::shared_ptr<const Inquiry> m_inquiry;
    bool m_hexadecimal = false;
};

} // namespace lanescope
