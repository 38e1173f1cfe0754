#include "ui/panels/explanation/markdown.h"

#include "ui/kit/theme/theme.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>

namespace lanescope {
namespace {

constexpr double explanationSize = 13.5;

bool isLessonId(const QString& text) {
    static const QRegularExpression pattern("^[a-z]{3,}/[a-z-]{3,}$");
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

} // namespace

QString markdownAsHtml(const QString& markdown, const Theme& theme) {
    QTextDocument document;
    document.setMarkdown(markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                       QTextDocument::MarkdownNoHTML);
    restyle(document, theme);
    return document.toHtml();
}

} // namespace lanescope
