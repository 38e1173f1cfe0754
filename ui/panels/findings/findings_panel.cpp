#include "ui/panels/findings/findings_panel.h"

#include "core/recording/faulty.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/row_button.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace lanescope {
namespace {

constexpr std::size_t mostFindingsListed = 100;
constexpr std::size_t mostOutputBytesShown = 16384;

bool checkedEveryGroupThatRan(const Recording& recording) {
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        if (recording.passes[pass].checkedGroups < recording.plan.passes[pass].range.groupCount()) {
            return false;
        }
    }
    return true;
}

bool isFullyChecked(const Recording& recording) {
    return checkedEveryGroupThatRan(recording) && recording.passes.size() == recording.plan.passes.size() &&
           std::ranges::none_of(recording.notes, &Note::incomplete);
}

/// "Race · line 14 · pass 2 · 7 times"
QString headingOf(const Finding& finding, const Recording& recording) {
    QString kind = toQt(nameOf(finding.kind)).replace('-', ' ');
    kind[0] = kind[0].toUpper();
    QStringList parts{kind};
    QStringList lines;
    for (const SourceLocation& location : finding.locations) {
        lines << QString::number(location.line);
    }
    lines.removeDuplicates();
    if (!lines.isEmpty()) {
        parts << (lines.size() == 1 ? "line " : "lines ") + lines.join(", ");
    }
    if (recording.plan.passes.size() > 1) {
        parts << "pass " + QString::number(finding.pass.value + 1);
    }
    if (finding.count > 1) {
        parts << counted(finding.count, "time");
    }
    return parts.join(" · ");
}

QString tabTitleOf(const Recording* recording) {
    if (recording != nullptr && !recording->findings.empty()) {
        return "Findings (" + QString::number(recording->findings.size()) + ")";
    }
    if (recording != nullptr && !recording->clues.empty()) {
        return "Findings (" + counted(recording->clues.size(), "clue") + ")";
    }
    if (recording != nullptr &&
        std::ranges::any_of(recording->passes, [](const PassRecord& pass) { return !pass.output.empty(); })) {
        return "Findings and output";
    }
    return recording == nullptr || isFullyChecked(*recording) ? "Findings" : "Findings (incomplete)";
}

} // namespace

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
        addOutput(*recording);
    }
    m_column->addStretch();
    markChosen();
    emit titleChanged(tabTitleOf(recording));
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
    if (!isFullyChecked(recording)) {
        addText("The check is incomplete: there may be faults in the part it did not see.", "title", "checkSummary");
    } else if (recording.findings.empty()) {
        addText("No findings. Every work-group of every pass was checked.", isFaulty(recording) ? "muted" : "success",
                "checkSummary");
    }
    for (const Note& note : recording.notes) {
        if (note.incomplete || note.qualifies) {
            addText(toQt(note.text), note.incomplete ? "" : "muted", "checkNote");
        }
    }
    if (recording.verdict && recording.verdict->isWrong()) {
        addText("The result is wrong: " + toQt(recording.verdict->headline), "problem");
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

void FindingsPanel::addOutput(const Recording& recording) {
    std::size_t room = mostOutputBytesShown;
    for (PassIndex pass; pass < recording.passes.endKey() && room > 0; ++pass) {
        const std::string_view output = recording.passes[pass].output;
        if (output.empty()) {
            continue;
        }
        addText("Printed in pass " + QString::number(pass.value + 1), "title");
        addText(toQt(output.substr(0, room)).trimmed(), "code", "output");
        room -= std::min(room, output.size());
    }
    if (room == 0) {
        addText("Only the first " + counted(mostOutputBytesShown, "byte") + " are shown.", "muted");
    }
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
