#pragma once

#include <QString>

namespace lanescope {

struct Theme;

/// For a label, in the theme's fonts, with formulas between dollar signs.
/// HTML in it stays text, and its only links are those to lessons.
QString markdownAsHtml(const QString& markdown, const Theme& theme);

/// The Markdown that reads as these very words.
QString asMarkdown(QString words);

} // namespace lanescope
