#include "ui/panels/editor/indentation.h"

#include <QRegularExpression>
#include <Qsci/qsciscintilla.h>

#include <algorithm>

namespace lanescope {
namespace {

QString codeOn(const QsciScintilla& text, int line) {
    return text.text(line).section("//", 0, 0).trimmed();
}

/// The nearest line above that holds code, or -1.
int codeLineAbove(const QsciScintilla& text, int line) {
    while (--line >= 0) {
        if (const QString code = codeOn(text, line); !code.isEmpty() && !code.startsWith('#')) {
            break;
        }
    }
    return line;
}

/// Where the parentheses open that close on `line`.
int firstLineOf(const QsciScintilla& text, int line) {
    qsizetype unopened = 0;
    for (int first = line; first >= 0; --first) {
        const QString code = codeOn(text, first);
        unopened += code.count(')') - code.count('(');
        if (unopened <= 0) {
            return first;
        }
    }
    return line;
}

/// It ends an `if`, an `else` or a loop's head, and the body is still to come.
bool awaitsBody(const QsciScintilla& text, int line) {
    static const QRegularExpression head(R"(^(\}\s*)?(if|else|for|while)\b)");
    if (line < 0) {
        return false;
    }
    const QString code = codeOn(text, line);
    return (code.endsWith(')') || code.endsWith("else")) && codeOn(text, firstLineOf(text, line)).contains(head);
}

int indentationOfClosingBrace(QsciScintilla& text, int line) {
    // Braces match only within one style, and this one has none yet.
    text.recolor();
    const long brace = text.SendScintilla(QsciScintilla::SCI_GETLINEINDENTPOSITION, line);
    const long opening = text.SendScintilla(QsciScintilla::SCI_BRACEMATCH, brace, 0L);
    if (opening < 0) {
        return text.indentation(line);
    }
    const auto openingLine = static_cast<int>(text.SendScintilla(QsciScintilla::SCI_LINEFROMPOSITION, opening));
    return text.indentation(firstLineOf(text, openingLine));
}

int indentationFor(QsciScintilla& text, int line) {
    const QString own = codeOn(text, line);
    if (own.startsWith('}')) {
        return indentationOfClosingBrace(text, line);
    }
    const int above = codeLineAbove(text, line);
    if (above < 0) {
        return 0;
    }
    const QString code = codeOn(text, above);
    int first = firstLineOf(text, above);
    if (code.endsWith('{') || (awaitsBody(text, above) && !own.startsWith('{'))) {
        return text.indentation(first) + text.indentationWidth();
    }
    while (code.endsWith(';') && awaitsBody(text, codeLineAbove(text, first))) {
        first = firstLineOf(text, codeLineAbove(text, first));
    }
    return text.indentation(first);
}

} // namespace

void indentWhileTyping(QsciScintilla* text) {
    QObject::connect(text, &QsciScintilla::SCN_CHARADDED, text, [text](int character) {
        int line = 0;
        int column = 0;
        text->getCursorPosition(&line, &column);
        if (character == '\n') {
            text->setIndentation(line, indentationFor(*text, line));
            text->SendScintilla(QsciScintilla::SCI_GOTOPOS,
                                text->SendScintilla(QsciScintilla::SCI_GETLINEINDENTPOSITION, line));
        } else if ((character == '{' || character == '}') && text->text(line).trimmed().size() == 1) {
            text->setIndentation(line, indentationFor(*text, line));
        }
    });
}

void adoptIndentationWidth(QsciScintilla* text) {
    int width = text->tabWidth();
    for (int line = 0; line < text->lines(); ++line) {
        // One space only lines up the stars of a comment.
        if (const int indentation = text->indentation(line); indentation > 1) {
            width = std::min(width, indentation);
        }
    }
    text->setIndentationWidth(width);
}

} // namespace lanescope
