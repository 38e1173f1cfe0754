#include "ui/panels/findings/findings_panel.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/row_button.h"
#include "ui/panels/findings/finding_words.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace lanescope {

FindingsPanel::FindingsPanel(Cursor* cursor)
    : m_cursor(cursor), m_column(new QVBoxLayout), m_tools(new QWidget(this)),
      m_checkEverything(makeButton("Check every work-group", "checkEverything", "link")),
      m_fix(makeButton("Show the fix", "fix", "link")) {
    m_column->setContentsMargins(7, 5, 7, 5);
    m_column->setSpacing(2);
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins(0, 0, 2, 4);
    QScrollArea* page = makeScrollingPage(m_column);
    page->setAccessibleName("Findings");
    outer->addWidget(page);
    auto* tools = new QHBoxLayout(m_tools);
    tools->setContentsMargins(0, 0, 0, 0);
    tools->addWidget(m_checkEverything);
    tools->addWidget(m_fix);
    m_fix->hide();

    connect(m_checkEverything, &QPushButton::clicked, this, &FindingsPanel::checkEverythingRequested);
    connect(m_fix, &QPushButton::clicked, this, &FindingsPanel::fixRequested);
    connect(cursor, &Cursor::recordingChanged, this, &FindingsPanel::refresh);
    connect(cursor, &Cursor::findingChanged, this, &FindingsPanel::markChosen);
    refresh();
}

void FindingsPanel::setHasFix(bool hasFix) {
    m_fix->setVisible(hasFix);
}

void FindingsPanel::refresh() {
    const Recording* recording = m_cursor->recording().get();
    const bool hasTrouble = recording != nullptr && (!recording->findings.empty() || !recording->clues.empty());
    m_rows.clear();
    if (m_offer != nullptr) {
        m_column->removeWidget(m_offer);
    }
    clearLayout(m_column);
    m_checkEverything->setVisible(recording != nullptr && !checkedEveryGroupThatRan(*recording) &&
                                  std::ranges::any_of(recording->passes, &PassRecord::checkedGroups) &&
                                  std::ranges::count(recording->findings, FindingKind::RunawayLoop, &Finding::kind) ==
                                      0);
    if (recording == nullptr) {
        addText("Nothing has run, so nothing has been checked.", "muted", "checkSummary");
    } else {
        addFindings(*recording);
    }
    m_column->addStretch();
    markChosen();
    emit titleChanged(findingsTitleOf(recording));
    if (!std::exchange(m_hadTrouble, hasTrouble) && hasTrouble) {
        emit findingsAppeared();
    }
}

void FindingsPanel::addFindings(const Recording& recording) {
    for (const Finding& finding : recording.findings) {
        if (m_rows.size() == mostFindingsListed) {
            addText(groupedNumber(recording.findings.size() - m_rows.size()) + " more are not listed.", "muted");
            break;
        }
        auto* row = new RowButton(toQt(finding.message));
        row->setObjectName("finding");
        row->addLine(headingOf(finding, recording), "problemTitle");
        row->addLine(toQt(finding.message));
        row->addLine(toQt(finding.remedy), "muted");
        connect(row, &QAbstractButton::clicked, this, [this, place = m_rows.size()] { emit findingChosen(place); });
        m_column->addWidget(row);
        m_rows.push_back(row);
    }
    addClues(recording);
    if (m_offer != nullptr) {
        m_column->addWidget(m_offer);
    }
    for (const CheckLine& line : checkLinesOf(recording)) {
        addText(line.text, line.role, line.name);
    }
}

void FindingsPanel::addClues(const Recording& recording) {
    for (std::size_t place = 0; place < recording.clues.size(); ++place) {
        const Clue& clue = recording.clues[place];
        const QString goal = clue.kind == Clue::Kind::WrongCells ? "Show them"
                             : clue.locations.empty()            ? ""
                                                      : QString("Go to line %1").arg(clue.locations.front().line);
        const QString text = toQt(clue.text) + (goal.isEmpty() ? "" : " " + goal + " ›");
        auto* row = new RowButton(text);
        row->setObjectName("clue");
        row->addLine(text);
        connect(row, &QAbstractButton::clicked, this, [this, place] { emit clueChosen(place); });
        m_column->addWidget(row);
    }
}

void FindingsPanel::setOffer(QWidget* offer) {
    m_offer = offer;
    refresh();
}

void FindingsPanel::addText(const QString& text, const char* role, const char* name) {
    QLabel* label = makeParagraph(text, role);
    label->setObjectName(name);
    label->setContentsMargins(10, 4, 10, 0);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_column->addWidget(label);
}

void FindingsPanel::markChosen() {
    for (std::size_t place = 0; place < m_rows.size(); ++place) {
        m_rows[place]->setChosen(m_cursor->finding() == place);
    }
}

} // namespace lanescope
