#include "ui/kit/text/markdown.h"

#include "ui/kit/text/formula.h"
#include "ui/kit/theme/theme.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>

namespace lanescope {
namespace {

constexpr double explanationSize = 13.5;

bool isLessonId(const QString& text) {
    static const QRegularExpression pattern("^[a-z]{3,}/[a-z0-9-]{2,}$");
    return pattern.match(text).hasMatch();
}

/// Applies the theme, and keeps links to lessons. Other links and images go: they could name any file.
void restyle(QTextDocument& document, const Theme& theme) {
    std::vector<std::pair<QTextCursor, QTextCharFormat>> pieces;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat spacing = block.blockFormat();
        spacing.setTopMargin(0);
        spacing.setBottomMargin(block.textList() != nullptr ? 2 : 8);
        spacing.setLineHeight(112, QTextBlockFormat::ProportionalHeight);
        QTextCursor(block).setBlockFormat(spacing);
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextCursor piece(block);
            piece.setPosition(block.position() + range.start + range.length, QTextCursor::MoveAnchor);
            piece.setPosition(block.position() + range.start, QTextCursor::KeepAnchor);
            pieces.emplace_back(piece, range.format);
        }
    }
    for (auto& [piece, old] : pieces) {
        if (old.isImageFormat()) {
            piece.removeSelectedText();
            continue;
        }
        const bool isCode = old.hasProperty(QTextFormat::FontFamilies) || old.fontFixedPitch();
        const QFont::Weight weight = old.fontWeight() > QFont::Normal ? QFont::DemiBold : QFont::Normal;
        QTextCharFormat format;
        format.setFont(isCode ? theme.codeFont(explanationSize - 1, weight) : theme.font(explanationSize, weight));
        // Rich text cannot turn the code font's ligatures off.
        if (isCode) {
            format.setFontFamilies({"monospace"});
        }
        format.setFontItalic(old.fontItalic());
        format.setAnchor(isLessonId(old.anchorHref()));
        if (format.isAnchor()) {
            format.setAnchorHref(old.anchorHref());
        }
        format.setForeground(format.isAnchor() ? theme.read : theme.text);
        piece.setCharFormat(format);
    }
}

/// A formula is kept from the Markdown reader, which would take its underscores for emphasis. Its number stands in for
/// it, between two characters that no text has a use for.
const QRegularExpression& standInPattern() {
    static const QRegularExpression pattern("\uE000(\\d+)\uE001");
    return pattern;
}

/// Returns the formulas, with their dollar signs. "$5 and $10" holds none.
QStringList takeOutFormulas(QString& markdown) {
    static const QRegularExpression pattern(
        R"(\$\$[^$`]{1,1000}\$\$|(?<![\\$])\$(?![\s$])[^$`\n]{1,1000}(?<![\s\\])\$(?!\d))");
    QStringList formulas;
    QString rest;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(markdown)) {
        rest += markdown.mid(done, match.capturedStart() - done) + QString("\uE000%1\uE001").arg(formulas.size());
        formulas << match.captured();
        done = match.capturedEnd();
    }
    markdown = rest + markdown.mid(done);
    return formulas;
}

/// Replaces what the cursor has selected.
void insertFormula(QTextCursor& cursor, const QString& formula) {
    QTextCharFormat format = cursor.charFormat();
    if (format.fontFamilies().toStringList().contains("monospace")) {
        cursor.insertText(formula, format);
        return;
    }
    const bool isDisplayed = formula.startsWith("$$");
    if (isDisplayed && cursor.selectedText() == cursor.block().text()) {
        QTextBlockFormat centred;
        centred.setAlignment(Qt::AlignHCenter);
        cursor.mergeBlockFormat(centred);
    }
    cursor.removeSelectedText();
    for (FormulaPiece& piece : readFormula(QString(formula).remove('$'))) {
        using enum FormulaPiece::Level;
        format.setFontItalic(piece.isVariable);
        format.setVerticalAlignment(piece.level == Above   ? QTextCharFormat::AlignSuperScript
                                    : piece.level == Below ? QTextCharFormat::AlignSubScript
                                                           : QTextCharFormat::AlignNormal);
        cursor.insertText(isDisplayed && piece.level == Line ? piece.text : piece.text.replace(' ', QChar::Nbsp),
                          format);
    }
}

void putBackFormulas(QTextDocument& document, const QStringList& formulas) {
    for (QTextCursor cursor(&document); !(cursor = document.find(standInPattern(), cursor)).isNull();) {
        insertFormula(cursor, formulas.value(standInPattern().match(cursor.selectedText()).captured(1).toInt()));
    }
}

} // namespace

QString asMarkdown(QString words) {
    static const QRegularExpression punctuation(R"(([!-/:-@\[-`{-~]))");
    return words.replace(punctuation, R"(\\1)");
}

QString markdownAsHtml(const QString& markdown, const Theme& theme) {
    QString words = markdown;
    const QStringList formulas = takeOutFormulas(words);
    QTextDocument document;
    document.setMarkdown(words, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                    QTextDocument::MarkdownNoHTML);
    restyle(document, theme);
    putBackFormulas(document, formulas);
    return document.toHtml();
}

} // namespace lanescope
