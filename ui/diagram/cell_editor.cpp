#include "ui/diagram/cell_editor.h"

#include <QKeyEvent>

namespace lanescope::diagram {

std::optional<InputElement> inputAt(const Recording& recording, const Hit& hit) {
    const Storage& memory = hit.memory();
    if (!memory.buffer || hit.cell().event || hit.cell().content != Cell::Content::Value) {
        return std::nullopt;
    }
    const Buffer& buffer = recording.plan.buffers[*memory.buffer];
    const auto bytesBefore = [&](PassIndex pass) {
        return recording.passes[pass].before[*memory.buffer].values.bytes().data();
    };
    const bool untouched = bytesBefore(hit.figure->pass) == bytesBefore(PassIndex(0));
    if (!buffer.isInput || !untouched || memory.element.bytes != sizeOf(buffer.type) ||
        !hit.figure->rows[hit.spot.row].source) {
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(hit.cell().index);
    return InputElement{index, recording.passes.front().before[*memory.buffer].values[index]};
}

CellEditor::CellEditor(QWidget* parent) : QLineEdit(parent) {
    setObjectName("cellEditor");
    setAlignment(Qt::AlignCenter);
    setAccessibleName("Input value");
    setStyleSheet("QLineEdit { padding: 0; min-height: 0; }");
    hide();
    connect(this, &QLineEdit::returnPressed, this, &CellEditor::accept);
}

void CellEditor::open(const QRect& cell, const QFont& font, const InputElement& element) {
    m_index = element.index;
    m_original = QString::fromStdString(element.value.toString());
    setFont(font);
    setText(m_original);
    QRect rect(0, 0, std::max(cell.width(), fontMetrics().horizontalAdvance(m_original + "000")) + 4,
               cell.height() + 4);
    rect.moveCenter(cell.center());
    setGeometry(rect);
    selectAll();
    show();
    setFocus();
}

void CellEditor::accept() {
    parentWidget()->setFocus();
    hide();
    if (text() != m_original) {
        emit accepted(m_index, text().trimmed().toStdString());
    }
}

bool CellEditor::event(QEvent* event) {
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (isKey && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        if (event->type() == QEvent::KeyPress) {
            parentWidget()->setFocus();
            hide();
        }
        return true;
    }
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        hide();
    }
    return QLineEdit::event(event);
}

} // namespace lanescope::diagram
