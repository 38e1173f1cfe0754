#include "ui/slides/draw/prose.h"

#include "ui/kit/text/markdown.h"
#include "ui/kit/theme/theme.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>

namespace lanescope {
namespace {

using diagram::Brush;
using diagram::Font;

/// More than a slide has room for.
constexpr qsizetype mostLettersSet = 6000;

struct Lettering {
    bool isBold = false;
    bool isCode = false;
    /// 1 for a subscript, and -1 for a superscript.
    int level = 0;

    bool operator==(const Lettering&) const = default;
};

struct Stretch {
    QString text;
    Lettering lettering;
};

/// A line breaks only between words. Each has the spaces that follow it.
using ProseWord = std::vector<Stretch>;

struct ProseParagraph {
    std::vector<ProseWord> words;
    bool isListed = false;

    void add(const QString& text, Lettering lettering) {
        static const QRegularExpression word("[^ ]+ *| +");
        for (const QRegularExpressionMatch& match : word.globalMatch(text)) {
            if (words.empty() || words.back().back().text.endsWith(u' ')) {
                words.emplace_back();
            }
            words.back().push_back({match.captured(), lettering});
        }
    }
};

std::vector<ProseParagraph> paragraphsOf(const QString& markdown) {
    QTextDocument document;
    document.setHtml(markdownAsHtml(markdown.left(mostLettersSet), Theme::light()));
    std::vector<ProseParagraph> paragraphs;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        ProseParagraph paragraph{.isListed = block.textList() != nullptr};
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            const QTextCharFormat::VerticalAlignment level = range.format.verticalAlignment();
            paragraph.add(block.text().mid(range.start, range.length).replace(QChar::LineSeparator, u' '),
                          {range.format.fontWeight() > QFont::Normal,
                           range.format.fontFamilies().toStringList().contains("monospace"),
                           level == QTextCharFormat::AlignSubScript     ? 1
                           : level == QTextCharFormat::AlignSuperScript ? -1
                                                                        : 0});
        }
        if (!paragraph.words.empty()) {
            paragraphs.push_back(std::move(paragraph));
        }
    }
    return paragraphs;
}

/// Paragraphs broken into lines at one size.
class Setting {
public:
    Setting(const Brush& brush, const std::vector<ProseParagraph>& paragraphs, double width, Font font)
        : m_brush(brush), m_font(font), m_width(width) {
        bool wasListed = false;
        for (const ProseParagraph& paragraph : paragraphs) {
            const bool continuesList = std::exchange(wasListed, paragraph.isListed) && paragraph.isListed;
            const double indent = paragraph.isListed ? 1.2 * font.size : 0;
            startLine(indent, m_lines.empty() ? 0 : (continuesList ? 0.3 : 0.6) * font.size);
            m_lines.back().hasBullet = paragraph.isListed;
            for (const ProseWord& word : paragraph.words) {
                add(word, indent);
            }
        }
    }

    [[nodiscard]] double height() const { return m_lines.empty() ? 0 : m_lines.back().top + lineHeight(); }

    void draw(const QRectF& rect, diagram::Role role) const {
        for (auto line = m_lines.begin(); line != m_lines.end(); ++line) {
            const bool isCut = line + 1 != m_lines.end() && line[1].top + lineHeight() > rect.height() + 0.5;
            QRectF place(rect.left(), rect.top() + line->top, m_width, lineHeight());
            if (line->hasBullet) {
                m_brush.text(place, "•", m_font, role, Qt::AlignLeft);
            }
            place.setLeft(rect.left() + line->indent);
            for (const Stretch& stretch : line->stretches) {
                const bool isLast = &stretch == &line->stretches.back();
                const QString words = isLast && stretch.text.endsWith(u' ') ? stretch.text.chopped(1) : stretch.text;
                m_brush.text(place.translated(0, 0.3 * m_font.size * stretch.lettering.level),
                             isLast && isCut ? words + " …" : words, fontOf(stretch.lettering), role, Qt::AlignLeft);
                place.setLeft(place.left() + m_brush.widthOf(fontOf(stretch.lettering), stretch.text));
            }
            if (isCut) {
                return;
            }
        }
    }

private:
    struct SetLine {
        double top = 0;
        double indent = 0;
        double end = 0;
        bool hasBullet = false;
        std::vector<Stretch> stretches;
    };

    [[nodiscard]] double lineHeight() const { return 1.32 * m_font.size; }

    [[nodiscard]] Font fontOf(Lettering lettering) const {
        const int size = lettering.level != 0 ? m_font.size * 3 / 4 : m_font.size - (lettering.isCode ? 1 : 0);
        return {size, lettering.isBold ? diagram::Weight::DemiBold : m_font.weight, lettering.isCode};
    }

    void startLine(double indent, double gap) { m_lines.push_back({height() + gap, indent, indent}); }

    void add(const ProseWord& word, double indent) {
        double width = 0;
        for (const Stretch& stretch : word) {
            width += m_brush.widthOf(fontOf(stretch.lettering), stretch.text);
        }
        // Its closing space is the margin for what joining words may add.
        if (m_lines.back().end + width > m_width - 2 && !m_lines.back().stretches.empty()) {
            startLine(indent, 0);
        }
        SetLine& line = m_lines.back();
        line.end += width;
        for (const Stretch& stretch : word) {
            if (!line.stretches.empty() && line.stretches.back().lettering == stretch.lettering) {
                line.stretches.back().text += stretch.text;
            } else {
                line.stretches.push_back(stretch);
            }
        }
    }

    const Brush& m_brush;
    Font m_font;
    double m_width;
    std::vector<SetLine> m_lines;
};

double drawParagraphs(const Brush& brush, const QRectF& rect, const std::vector<ProseParagraph>& paragraphs,
                      const ProseStyle& style) {
    for (int size = style.largest;; --size) {
        const Setting setting(brush, paragraphs, rect.width(), {size, style.weight});
        if (setting.height() <= rect.height() || size <= style.smallest) {
            const double height = std::min(setting.height(), rect.height());
            setting.draw(rect.translated(0, style.isCentredVertically ? (rect.height() - height) / 2 : 0), style.role);
            return height;
        }
    }
}

} // namespace

double drawWords(const Brush& brush, const QRectF& rect, const QString& words, const ProseStyle& style) {
    std::vector<ProseParagraph> paragraphs(1);
    paragraphs.front().add(words.left(mostLettersSet).simplified(), {});
    return drawParagraphs(brush, rect, paragraphs, style);
}

double drawMarkdown(const Brush& brush, const QRectF& rect, const QString& markdown, const ProseStyle& style) {
    return drawParagraphs(brush, rect, paragraphsOf(markdown), style);
}

} // namespace lanescope
