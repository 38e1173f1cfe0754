#include "ui/panels/buffers/shown_buffers.h"

#include "core/analysis/inquiry/inquiry.h"
#include "core/recording/shape/shapes.h"
#include "ui/kit/controls/background.h"
#include "ui/kit/controls/controls.h"

#include <QPainter>

namespace lanescope {
namespace {

QString shortNumber(Scalar value) {
    return isFloating(value.type) ? QString::number(value.toDouble(), 'g', 4) : toQt(value.toString());
}

} // namespace

void ShownBuffers::setRows(std::vector<BufferRow> rows) {
    for (QFuture<Summary>& future : std::exchange(m_futures, {})) {
        future.cancel();
    }
    m_pending = std::make_unique<QObject>();
    m_rows = std::move(rows);
    m_summaries.assign(m_rows.size(), std::nullopt);
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        m_rows[row].shape =
            m_rows[row].shape.isGrid() ? m_rows[row].shape : ArrayShape{{m_rows[row].state.values.size()}};
        summarizeRow(row);
    }
    if (m_marked >= longestRow()) {
        m_marked.reset();
    }
    emit rowsReplaced();
    emit changed();
}

void ShownBuffers::summarizeRow(std::size_t row) {
    if (m_rows[row].state.values.size() <= m_longestAtOnce) {
        m_summaries[row] = summarize(m_rows[row]);
        return;
    }
    m_futures.push_back(computeInBackground(
        m_pending.get(), [shown = m_rows[row]] { return summarize(shown); },
        [this, row](const Summary& summary) {
            m_summaries[row] = summary;
            emit changed();
        }));
}

void ShownBuffers::setHexadecimal(bool hexadecimal) {
    m_hexadecimal = hexadecimal;
    emit changed();
}

void ShownBuffers::setInquiry(std::shared_ptr<const Inquiry> inquiry) {
    m_inquiry = std::move(inquiry);
    emit changed();
}

void ShownBuffers::mark(std::size_t index, const ArrayShape& shape) {
    m_marked = index;
    m_markedShape = shape;
    emit marked();
    emit changed();
}

std::optional<std::size_t> ShownBuffers::markIn(const BufferRow& row) const {
    const bool applies = !m_markedShape.isGrid() || m_markedShape == row.shape;
    return applies && m_marked < row.state.values.size() ? m_marked : std::nullopt;
}

std::size_t ShownBuffers::longestRow() const {
    std::size_t longest = 0;
    for (const BufferRow& row : m_rows) {
        longest = std::max(longest, row.state.values.size());
    }
    return longest;
}

QString ShownBuffers::textOf(const BufferRow& row, std::size_t index) const {
    if (!row.state.isWritten(index)) {
        return "·";
    }
    const Scalar value = row.state.values[index];
    if (!m_hexadecimal) {
        return toQt(value.toString());
    }
    return QString::number(value.bits, 16).rightJustified(2 * static_cast<qsizetype>(sizeOf(value.type)), '0');
}

QString ShownBuffers::detailsOf(std::size_t row) const {
    const BufferRow& shown = m_rows[row];
    const std::optional<Summary>& summary = m_summaries[row];
    const Array& values = shown.state.values;
    QStringList parts{toQt(nameOf(values.type())) + "[" + toQt(shown.shape.toString()) + "]"};
    if (summary && summary->range) {
        const auto [low, high] = *summary->range;
        parts << (low == high ? shortNumber(low) : shortNumber(low) + " to " + shortNumber(high));
    } else if (summary && shown.state.writtenBits && !values.empty()) {
        parts << "never written";
    }
    if (summary && shown.baseline) {
        parts << groupedNumber(summary->differences) + (shown.when.empty() ? " differing" : " changed");
    }
    return parts.join(" · ");
}

QString ShownBuffers::describe(const BufferRow& row, std::size_t index) const {
    const QString cell = toQt(row.name + subscriptsOf(row.shape, index));
    return row.state.isWritten(index) ? cell + " = " + textOf(row, index) : cell + " was never written";
}

std::optional<QPen> ShownBuffers::ringOf(const Theme& theme, const BufferRow& row, std::size_t index) const {
    const std::optional<BufferCell> cell = row.cellAt(index);
    const Relation relation = m_inquiry && cell ? m_inquiry->relationOf(*cell) : Relation::None;
    if (relation == Relation::Itself || index == markIn(row)) {
        return QPen(theme.text, relation == Relation::Itself ? 3 : 2);
    }
    if (relation == Relation::None) {
        return std::nullopt;
    }
    return QPen(relation == Relation::Ahead ? theme.written : theme.read, 2);
}

void ShownBuffers::paintCell(QPainter& painter, const Theme& theme, std::size_t row, std::size_t index,
                             const QRectF& area) const {
    const BufferRow& shown = m_rows[row];
    const bool written = shown.state.isWritten(index);
    QPen pen(theme.border);
    QColor fill = theme.card;
    if (shown.differsAt(index)) {
        fill = shown.isWrong ? theme.problemFill : theme.writtenFill;
        pen.setColor(blend(fill, shown.isWrong ? theme.problem : theme.written, 0.55));
    } else if (!written) {
        pen = QPen(theme.outline, 1, Qt::DashLine);
    } else if (m_summaries[row]) {
        fill = theme.heat(m_summaries[row]->shareOf(shown.state.values[index].toDouble()));
    }
    painter.setPen(ringOf(theme, shown, index).value_or(pen));
    painter.setBrush(fill);
    const double corner = std::min(4.0, area.height() / 6);
    painter.drawRoundedRect(area, corner, corner);
    painter.setPen(written ? theme.text : theme.mutedText);
    painter.drawText(area, Qt::AlignCenter, textOf(shown, index));
}

} // namespace lanescope
