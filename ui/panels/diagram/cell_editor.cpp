#include "ui/panels/diagram/cell_editor.h"

#include <QKeyEvent>

namespace lanescope::diagram {

std::optional<InputElement> inputAt(const Recording& recording, const Hit& hit) {
    const Storage& memory = hit.memory();
    if (!memory.buffer || hit.value().event || hit.value().content != Value::Content::Known) {
        return std::nullopt;
    }
    const Buffer& buffer = recording.plan.buffers[*memory.buffer];
    const auto bytesBefore = [&](PassIndex pass) {
        return recording.passes[pass].before[*memory.buffer].values.bytes().data();
    };
    const bool untouched = bytesBefore(hit.flow->pass) == bytesBefore(PassIndex(0));
    if (!buffer.isInput || !untouched || memory.element.bytes != sizeOf(buffer.type) || !hit.isSource) {
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(hit.value().index);
    return InputElement{index, recording.passes.front().before[*memory.buffer].values[index]};
}

CellEditor::CellEditor(QWidget* parent) : QLineEdit(parent) {
    setObjectName("cellEditor");
    setAlignment(Qt::AlignCenter);
    setAccessibleName("Input value");
    setStyleSheet("QLineEdit { padding: 0; min-height: 0; }");
    hide();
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

void CellEditor::finish(bool keeps) {
    parentWidget()->setFocus();
    hide();
    if (keeps && text() != m_original) {
        emit accepted(m_index, text().trimmed().toStdString());
    }
}

bool CellEditor::event(QEvent* event) {
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    const int key = isKey ? static_cast<QKeyEvent*>(event)->key() : 0;
    // A line edit would pass these on to the picture, where they mark a cell and unmark it.
    if (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter) {
        event->accept();
        if (event->type() == QEvent::KeyPress) {
            finish(key != Qt::Key_Escape);
        }
        return true;
    }
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        hide();
    }
    return QLineEdit::event(event);
}

} // namespace lanescope::diagram
