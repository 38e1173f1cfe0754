#include "ui/panels/explanation/explanation_panel.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/text/markdown.h"
#include "ui/kit/theme/widget_theme.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QScrollBar>

namespace lanescope {

ExplanationPanel::ExplanationPanel(Cursor* cursor)
    : m_cursor(cursor), m_remarks(new QVBoxLayout), m_text(makeParagraph()), m_tools(new QWidget(this)),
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
    m_page->setAccessibleName("Explanation");
    m_text->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    auto* body = new QVBoxLayout(this);
    body->setContentsMargins(0, 8, 0, 6);
    body->addWidget(m_page);
    auto* tools = new QHBoxLayout(m_tools);
    tools->setContentsMargins(0, 0, 0, 0);
    tools->addWidget(m_twinButton);
    m_twinButton->hide();

    connect(m_twinButton, &QPushButton::clicked, this, [this] { emit lessonRequested(m_twin); });
    connect(m_text, &QLabel::linkActivated, this, &ExplanationPanel::lessonRequested);
    connect(cursor, &Cursor::recordingChanged, this, &ExplanationPanel::showRemarks);
    followTheme(this, [this](const Theme&) { showExplanation(); });
}

void ExplanationPanel::setExperiment(const Experiment& experiment) {
    m_markdown = toQt(experiment.explanation);
    if (m_markdown.isEmpty() && experiment.origin != Origin::Recording) {
        m_markdown = "Everything here comes from a real run of these kernels. *Set up the launch* in the menu changes "
                     "their arguments and sizes, chains passes, and picks a reference to verify against.";
    } else if (m_markdown.isEmpty()) {
        m_markdown = "Everything here comes from a real run of these kernels.";
    }
    m_twin = toQt(experiment.twin);
    m_twinButton->setVisible(!m_twin.isEmpty());
    m_twinButton->setText(experiment.isPitfall ? "Show the fix" : "Show the pitfall");
    showExplanation();
    m_page->verticalScrollBar()->setValue(0);
}

void ExplanationPanel::showExplanation() {
    m_text->setText(markdownAsHtml(m_markdown, themeOf(this)));
}

void ExplanationPanel::showRemarks() {
    clearLayout(m_remarks);
    const Recording* recording = m_cursor->recording().get();
    if (recording == nullptr) {
        return;
    }
    const auto add = [this](const std::string& text, bool isBad) {
        QLabel* remark = makeParagraph(toQt(text), isBad ? "badRemark" : "remark");
        remark->setObjectName("remark");
        m_remarks->addWidget(remark);
    };
    if (const std::optional<Verdict>& verdict = recording->verdict) {
        for (const std::string& remark : verdict->remarks) {
            add(remark, !verdict->verified);
        }
    }
    for (const Note& note : recording->notes) {
        add(note.text, false);
    }
    if (!m_remarks->isEmpty()) {
        m_page->verticalScrollBar()->setValue(0);
    }
}

} // namespace lanescope
