#include "ui/explanation/explanation_panel.h"

#include "ui/controls/controls.h"
#include "ui/theme/widget_theme.h"

#include <QBoxLayout>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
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
        if (isCode)
            format.setFontFamilies({"monospace"});
        format.setFontItalic(old.fontItalic());
        format.setAnchor(isLessonId(old.anchorHref()));
        if (format.isAnchor())
            format.setAnchorHref(old.anchorHref());
        format.setForeground(format.isAnchor() ? theme.read : theme.text);
        piece.setCharFormat(format);
    }
}

} // namespace

ExplanationPanel::ExplanationPanel(Cursor* cursor)
    : Card("About this lesson"), m_cursor(cursor), m_remarks(new QVBoxLayout), m_text(makeParagraph()),
      m_twinButton(makeButton({}, "twin", "link")) {
    m_text->setObjectName("explanation");
    m_text->setTextFormat(Qt::RichText);
    m_text->setAlignment(Qt::AlignTop);
    m_remarks->setSpacing(6);
    auto* column = new QVBoxLayout;
    column->setContentsMargins(16, 0, 14, 4);
    column->addLayout(m_remarks);
    column->addWidget(m_text, 1);
    m_page = makeScrollingPage(column);
    addToHeader(m_twinButton);
    addToBody(m_page);
    m_twinButton->hide();

    connect(m_twinButton, &QPushButton::clicked, this, [this] { emit lessonRequested(m_twin); });
    connect(m_text, &QLabel::linkActivated, this, &ExplanationPanel::lessonRequested);
    connect(cursor, &Cursor::recordingChanged, this, &ExplanationPanel::showRemarks);
    followTheme(this, [this](const Theme&) { showExplanation(); });
}

void ExplanationPanel::setExperiment(const Experiment& experiment) {
    setTitle(experiment.family.empty() ? "About this run" : "About this lesson");
    m_markdown = toQt(experiment.explanation);
    if (m_markdown.isEmpty() && !experiment.sources.empty() && !experiment.simulation)
        m_markdown = "Everything here comes from a real run of these kernels. *Set up the launch* in the menu changes "
                     "their arguments and sizes, chains passes, and picks a reference to verify against.";
    else if (m_markdown.isEmpty())
        m_markdown = "Everything here comes from a real run of these kernels.";
    m_twin = toQt(experiment.twin);
    m_twinButton->setVisible(!m_twin.isEmpty());
    m_twinButton->setText(experiment.isPitfall ? "Show the fix" : "Show the pitfall");
    showExplanation();
    m_page->verticalScrollBar()->setValue(0);
}

void ExplanationPanel::showExplanation() {
    QTextDocument document;
    document.setMarkdown(m_markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                         QTextDocument::MarkdownNoHTML);
    restyle(document, themeOf(this));
    m_text->setText(document.toHtml());
}

void ExplanationPanel::showRemarks() {
    clearLayout(m_remarks);
    const Recording* recording = m_cursor->recording().get();
    if (recording == nullptr)
        return;
    const auto add = [this](const std::string& text, bool isBad) {
        QLabel* remark = makeParagraph(toQt(text), isBad ? "badRemark" : "remark");
        remark->setObjectName("remark");
        m_remarks->addWidget(remark);
    };
    if (const std::optional<Verdict>& verdict = recording->verdict) {
        for (const std::string& remark : verdict->remarks)
            add(remark, !verdict->verified);
    }
    for (const Note& note : recording->notes)
        add(note.text, false);
    if (!m_remarks->isEmpty())
        m_page->verticalScrollBar()->setValue(0);
}

} // namespace lanescope
