#pragma once

class QsciScintilla;

namespace lanescope {

/// Indents each new line, and each brace that is typed on an empty one. QScintilla's own rules count from the line of
/// the opening brace, even if that ends a wrapped signature, and take `if (a) b;` for the start of a block.
void indentWhileTyping(QsciScintilla* text);

/// Makes a level as wide as it is in the present text.
void adoptIndentationWidth(QsciScintilla* text);

} // namespace lanescope
