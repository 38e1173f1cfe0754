#include "ui/panels/exercise/exercise_panel.h"

#include "core/experiment/authoring.h"
#include "core/program/unsupported.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/text/markdown.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/model/exercise_progress.h"
#include "ui/panels/exercise/solution_dialog.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>

namespace lanescope {
namespace {

QString failureText(const Judgement& judgement) {
    QString message = toQt(judgement.message);
    if (judgement.outcome == Judgement::Outcome::DoesNotCompile) {
        const QString first = message.section('\n', 0, 0);
        return first.contains(toQt(std::string(unsupportedOpening))) ? first : "It does not compile. " + first;
    }
    if (!judgement.failedCase) {
        return message;
    }
    return QString("%1 of %2 passed. The smallest that fails has %3.\n%4")
        .arg(groupedNumber(judgement.casesPassed), counted(judgement.cases, "case"),
             toQt(judgement.failedCase->description), message);
}

/// The user may have changed the run between the check and its picture.
bool isWithin(const Recording& recording, Position position) {
    return position.pass < recording.passes.endKey() &&
           position.step < recording.passes[position.pass].trace->steps.endKey();
}

/// Empty for the last one, and for an exercise from a file.
std::string exerciseAfter(const std::string& id) {
    const std::vector<Experiment> exercises = builtInExercises();
    const auto found = std::ranges::find(exercises, id, &Experiment::id);
    return exercises.end() - found > 1 ? found[1].id : "";
}

} // namespace

ExercisePanel::ExercisePanel(Session* session, Documents* documents, QMenu* menu)
    : m_session(session), m_documents(documents),
      m_checkAction(
          menu->addAction("Check the ans&wer", Qt::CTRL | Qt::SHIFT | Qt::Key_R, this, &ExercisePanel::check)),
      m_hintButton(makeButton("Hint", "showHint", "quiet")),
      m_solutionButton(makeButton("Solution", "showSolution", "quiet")),
      m_checkButton(makeButton("Check", "checkAnswer", "primary")),
      m_nextButton(makeButton("Next exercise", "nextExercise", "link")), m_result(makeParagraph({}, "remark")),
      m_hint(makeParagraph({}, "remark")), m_task(makeParagraph()),
      m_check(session->engines, Urgency::Background,
              [this](const Progress& progress) { say(toQt(progress.activity) + "…", "remark"); }) {
    setObjectName("exercise");
    m_hintButton->setCheckable(true);
    m_checkButton->setToolTip("Try the answer on every case (Ctrl+Shift+R)");
    for (QPushButton* button : {m_hintButton, m_solutionButton, m_checkButton}) {
        addToHeader(button);
    }
    makeBody();

    connect(m_hintButton, &QPushButton::toggled, this, [this](bool shown) {
        m_hint->setVisible(shown);
        m_page->verticalScrollBar()->setValue(0);
    });
    connect(m_solutionButton, &QPushButton::clicked, this, &ExercisePanel::openSolution);
    connect(m_checkButton, &QPushButton::clicked, this, [this] { m_check.isPending() ? stopChecking() : check(); });
    connect(m_nextButton, &QPushButton::clicked, this, [this] { m_session->choices.open(std::string(m_nextId)); });
    connect(&session->choices, &Choices::opened, this, &ExercisePanel::follow);
    connect(&session->devices, &Devices::changed, this, &ExercisePanel::showState);
    connect(&session->runs, &Runs::stateChanged, this, &ExercisePanel::goToFailure, Qt::QueuedConnection);
    connect(documents, &Documents::changed, this, &ExercisePanel::noticeEdits);
    followTheme(this, [this](const Theme&) { showTexts(); });
    showState();
    hide();
}

void ExercisePanel::makeBody() {
    m_result->setObjectName("checkResult");
    m_hint->setObjectName("hint");
    m_task->setObjectName("task");
    for (QLabel* label : {m_hint, m_task}) {
        label->setTextFormat(Qt::RichText);
        label->setAlignment(Qt::AlignTop);
    }
    auto* column = new QVBoxLayout;
    column->setContentsMargins(16, 2, 14, 4);
    column->addWidget(m_hint);
    column->addWidget(m_result);
    column->addWidget(m_nextButton, 0, Qt::AlignLeft);
    column->addWidget(m_task, 1);
    m_page = makeScrollingPage(column);
    m_page->setAccessibleName("Task");
    addToBody(m_page);
    m_hint->hide();
}

void ExercisePanel::follow() {
    const Experiment& experiment = m_session->choices.experiment().value();
    const std::string id = exerciseOf(experiment) != nullptr ? experiment.id : "";
    const bool isAnother = std::exchange(m_id, id) != id;
    setVisible(!m_id.empty());
    showTexts();
    if (isAnother) {
        m_failureToShow.reset();
        m_passed = false;
        m_hintButton->setChecked(false);
        delete m_solutionWindow;
        stopChecking();
    }
    if (m_id.empty()) {
        if (isAnother) {
            emit left();
        }
        return;
    }
    if (m_documents->withEdits(experiment).sources != experiment.sources) {
        m_documents->run();
    }
    if (isAnother && m_documents->answer() != nullptr) {
        emit begun(toQt(m_documents->answer()->name()));
    }
}

void ExercisePanel::showTexts() {
    if (m_id.empty()) {
        return;
    }
    const Experiment& experiment = m_session->choices.experiment().value();
    const spec::Exercise& exercise = requireExercise(experiment);
    m_task->setText(markdownAsHtml(toQt(exercise.task), themeOf(this)));
    m_hint->setText(markdownAsHtml(toQt(exercise.hint), themeOf(this)));
    m_hintButton->setVisible(!exercise.hint.empty());
    m_solutionButton->setVisible(QFileInfo(pathText(experiment.folder / exercise.solution)).isFile());
}

void ExercisePanel::showState() {
    const bool canCheck = !m_id.empty() && m_session->devices.current();
    m_checkAction->setEnabled(canCheck);
    m_checkButton->setEnabled(canCheck);
    m_checkButton->setText(m_check.isPending() ? "Stop" : "Check");
    m_nextButton->setVisible(m_passed && !m_nextId.empty());
    const bool isSolved =
        !m_id.empty() && progressOf(m_session->choices.experiment().value()) == ExerciseProgress::Solved;
    setTitle(isSolved ? "Exercise · solved" : "Exercise");
}

void ExercisePanel::say(const QString& text, const char* role) {
    m_result->setText(text);
    m_result->setVisible(!text.isEmpty());
    setRole(m_result, role);
    // A new role brings its colours at once, but its padding only with this.
    m_result->setFrameShape(m_result->frameShape());
    m_page->verticalScrollBar()->setValue(0);
    showState();
}

void ExercisePanel::openSolution() {
    delete m_solutionWindow;
    m_session->messages.attempt([this] {
        const Experiment& experiment = m_session->choices.experiment().value();
        if (const auto solution = solutionOf(experiment)) {
            m_solutionWindow = showSolution(window(), toQt(experiment.title), *solution);
        } else {
            showTexts();
        }
    });
}

std::string ExercisePanel::answer() const {
    return m_documents->answer() != nullptr ? m_documents->answer()->text() : "";
}

void ExercisePanel::check() {
    m_checkedAnswer = answer();
    m_passed = false;
    m_failureToShow.reset();
    m_hintButton->setChecked(false);
    m_check.start(
        [open = m_session->choices.experiment().value(), text = m_checkedAnswer,
         device = m_session->devices.current().value()](Engine& engine, const Supervision& supervision) {
            // As in grading, only the answer counts, so the other sources are read afresh.
            const Experiment exercise = experimentOf(*open.definition, open.folder);
            return judgeAnswer(engine, exercise, text, device, supervision);
        },
        [this](const Judgement& judgement) { conclude(judgement); },
        [this](const RunFailure& failure) {
            say("The exercise cannot be checked. " + toQt(failure.message), "badRemark");
        });
    say("Checking…", "remark");
}

void ExercisePanel::stopChecking() {
    m_check.withdraw();
    say({}, "");
}

/// A failure stays to be read while it is being fixed, but a pass is true only of the text that earned it.
void ExercisePanel::noticeEdits() {
    if ((m_passed || m_check.isPending()) && answer() != m_checkedAnswer) {
        m_passed = false;
        stopChecking();
    }
}

void ExercisePanel::conclude(const Judgement& judgement) {
    const Experiment experiment = m_documents->withEdits(m_session->choices.experiment().value());
    m_passed = judgement.passed();
    noteProgress(experiment, m_passed ? ExerciseProgress::Solved : ExerciseProgress::Tried);
    if (judgement.failedCase) {
        m_session->choices.reopen(experiment, judgement.failedCase->settings);
        m_failureToShow = judgement;
    } else {
        m_documents->run();
    }
    if (!m_passed) {
        say(failureText(judgement), "badRemark");
        return;
    }
    m_session->messages.attempt([this] { m_nextId = exerciseAfter(m_id); });
    const bool hasBudget = !requireExercise(experiment).budgets.empty();
    say(QString("✓ Passed %1: right results%2.")
            .arg(counted(judgement.cases, "case"), hasBudget ? ", no findings, within budget" : " and no findings"),
        "success");
}

void ExercisePanel::goToFailure() {
    if (!m_failureToShow || !m_session->runs.isIdle()) {
        return;
    }
    const std::optional<Position> costliest = std::exchange(m_failureToShow, {}).value().position;
    Cursor& cursor = m_session->cursor;
    if (!cursor.hasPasses()) {
        return;
    }
    const Recording& recording = *cursor.recording();
    if (!recording.findings.empty()) {
        m_session->runs.goToFinding(0);
    } else {
        cursor.setPosition(costliest && isWithin(recording, *costliest) ? *costliest
                                                                        : cursor.timeline().stops().back());
    }
}

} // namespace lanescope
