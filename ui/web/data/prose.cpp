#include "ui/web/data/prose.h"

#include "ui/kit/text/markdown.h"
#include "ui/kit/theme/theme.h"

#include <QBuffer>
#include <QTextBlock>
#include <QTextDocument>
#include <QTextList>
#include <QTextTable>

namespace lanescope::web {
namespace {

QJsonValue pieceOf(const QString& text, const QTextCharFormat& format, const LessonLinks& links) {
    QJsonValue node = QString(text).replace(QChar::LineSeparator, u'\n');
    const std::initializer_list<std::pair<bool, const char*>> tags{
        {format.fontFamilies().toStringList().contains("monospace"), "code"},
        {format.fontWeight() > QFont::Normal, "b"},
        {format.fontItalic(), "i"},
        {format.verticalAlignment() == QTextCharFormat::AlignSubScript, "sub"},
        {format.verticalAlignment() == QTextCharFormat::AlignSuperScript, "sup"}};
    for (const auto& [applies, tag] : tags) {
        node = applies ? QJsonValue(QJsonArray{tag, node}) : node;
    }
    const auto link = links.find(format.anchorHref());
    return link != links.end() ? QJsonValue(QJsonArray{"a", link->second, node}) : node;
}

QJsonArray paragraphOf(const QTextBlock& block, const LessonLinks& links) {
    QJsonArray pieces;
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        pieces.append(pieceOf(block.text().mid(range.start, range.length), range.format, links));
    }
    if (const QTextList* list = block.textList()) {
        const bool isNumbered = list->format().style() <= QTextListFormat::ListDecimal;
        pieces.prepend(isNumbered ? list->itemText(block) + " " : QString("• "));
        return nodeOf("dd", pieces);
    }
    const QTextBlockFormat format = block.blockFormat();
    return nodeOf(format.nonBreakableLines()                      ? "pre"
                  : format.alignment().testFlag(Qt::AlignHCenter) ? "figure"
                                                                  : "p",
                  pieces);
}

QJsonArray nodesFrom(QTextFrame::iterator part, const LessonLinks& links) {
    QJsonArray nodes;
    for (; !part.atEnd(); ++part) {
        const auto* table = qobject_cast<const QTextTable*>(part.currentFrame());
        QJsonArray rows;
        for (int row = 0; table != nullptr && row < table->rows(); ++row) {
            QJsonArray cells;
            for (int column = 0; column < table->columns(); ++column) {
                cells.append(nodeOf("td", nodesFrom(table->cellAt(row, column).begin(), links)));
            }
            rows.append(nodeOf("tr", cells));
        }
        if (table != nullptr) {
            nodes.append(nodeOf("table", rows));
        } else if (part.currentBlock().length() > 1) {
            nodes.append(paragraphOf(part.currentBlock(), links));
        }
    }
    return nodes;
}

QString addressOf(const QImage& image) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    return image.save(&file, "PNG") ? "data:image/png;base64," + QString::fromLatin1(file.data().toBase64()) : "";
}

} // namespace

QJsonArray nodeOf(const QString& tag, QJsonArray children) {
    children.prepend(tag);
    return children;
}

QJsonArray imageNodeOf(const QImage& light, const QImage& dark, const QString& description) {
    return {"img", addressOf(light), addressOf(dark), description};
}

QJsonArray proseOf(const QString& markdown, const LessonLinks& links) {
    QTextDocument document;
    document.setHtml(markdownAsHtml(markdown, Theme::light()));
    return nodesFrom(document.rootFrame()->begin(), links);
}

} // namespace lanescope::web
