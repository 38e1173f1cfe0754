#include "ui/kit/text/markdown.h"
#include "ui/kit/theme/theme.h"

#include <QTextBlock>
#include <QTextDocument>
#include <gtest/gtest.h>

namespace lanescope {
namespace {

/// The text on show, with ↑ or ↓ before each character that is raised or lowered.
std::string typeset(const QString& markdown) {
    QTextDocument document;
    document.setHtml(markdownAsHtml(markdown, Theme::light()));
    QString shown;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            const auto level = range.format.verticalAlignment();
            for (const QChar letter : block.text().mid(range.start, range.length)) {
                shown += level == QTextCharFormat::AlignSuperScript ? "↑"
                         : level == QTextCharFormat::AlignSubScript ? "↓"
                                                                    : "";
                shown += letter == QChar::Nbsp ? QChar(' ') : letter;
            }
        }
    }
    return shown.toStdString();
}

TEST(Explanation, SetsFormulas) {
    EXPECT_EQ(typeset(R"($$C_{ij} = \sum_k A_{ik} B_{kj}$$)"), "C↓i↓j = ∑↓k A↓i↓k B↓k↓j");
    EXPECT_EQ(typeset(R"(**$2^{d-1} * n * m$** and $\log_2 n \le a<b$)"), "2↑d↑−↑1 * n * m and log↓2 n ≤ a<b");
    EXPECT_EQ(typeset(R"($\frac{n + 1}{16}x + \sqrt{a^2}$)"), "(n + 1)/16 · x + √a↑2");
    EXPECT_EQ(typeset(R"($\unheard{x} ^$)"), R"(\unheardx )");
}

TEST(Explanation, LeavesOtherDollarsAlone) {
    EXPECT_EQ(typeset("From $5 to $10, or $20-$30."), "From $5 to $10, or $20-$30.");
    EXPECT_EQ(typeset("5$ or 6$."), "5$ or 6$.");
    EXPECT_EQ(typeset(R"(`$a_b$` and \$c\$)"), "$a_b$ and $c$");
    EXPECT_EQ(typeset("```\n$a_b$\n```"), "$a_b$");
}

} // namespace
} // namespace lanescope
