#include "ui/pages/lecture/lecture_editor.h"

#include "core/lecture/step_names.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/elided_label.h"
#include "ui/kit/controls/question.h"
#include "ui/kit/theme/widget_theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

namespace lanescope {
namespace {

QPushButton* makeCommandButton(const QString& text, const char* name, const char* role,
                               const std::function<void()>& action) {
    QPushButton* button = makeButton(text, name, role);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, action);
    return button;
}

} // namespace

LectureEditor::LectureEditor(Lectern* lectern, Session* session, Commands commands, QWidget* parent)
    : QDialog(parent), m_lectern(lectern), m_session(session), m_commands(std::move(commands)),
      m_lectureTitle(makeLineEdit("lectureTitle", "The lecture's title")), m_list(new QListWidget),
      m_title(makeLineEdit("stopTitle", "Title")), m_note(new QPlainTextEdit), m_runFields(new QWidget),
      m_shows(makeComboBox("stopShows", "Shows")), m_stepFields(new QWidget), m_from(new ElidedLabel("")),
      m_to(new ElidedLabel("")), m_predict(new QCheckBox("Have the class predict the steps")),
      m_listing(new QCheckBox("Open on the source")), m_problem(makeParagraph({}, "problem")) {
    setObjectName("lectureEditor");
    setWindowTitle("The lecture's stops");
    auto* columns = new QHBoxLayout;
    columns->setSpacing(16);
    columns->addLayout(makeList(), 2);
    columns->addLayout(makeForm(), 3);
    auto* foot = new QHBoxLayout;
    foot->addWidget(makeLabel("Every change is saved at once.", "muted"), 1);
    foot->addWidget(makeCommandButton("Give it from this stop", "giveFromStop", "", m_commands.give));
    foot->addWidget(makeCommandButton("Close", "closeLectureEditor", "primary", [this] { hide(); }));
    auto* column = new QVBoxLayout(this);
    column->addLayout(columns, 1);
    column->addWidget(m_problem);
    column->addLayout(foot);
    resize(themeOf(parent).scaled(760), themeOf(parent).scaled(440));

    m_typing.setSingleShot(true);
    m_typing.setInterval(400);
    m_typing.callOnTimeout(this, &LectureEditor::commit);
    const auto typed = [this] {
        m_hasTyping = true;
        m_typing.start();
    };
    connect(m_lectureTitle, &QLineEdit::textEdited, this, typed);
    connect(m_title, &QLineEdit::textEdited, this, typed);
    connect(m_note, &QPlainTextEdit::textChanged, this, typed);
    connect(lectern, &Lectern::changed, this, &LectureEditor::refresh);
    connect(&session->messages, &Messages::reported, m_problem, &QLabel::setText);
    refresh();
}

LectureEditor::~LectureEditor() {
    commit();
}

QLayout* LectureEditor::makeList() {
    m_list->setObjectName("stops");
    m_list->setAccessibleName("Stops");
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto pick = [this](int row) {
        commit();
        if (row >= 0 && m_lectern->lecture() && row < std::ssize(m_lectern->lecture()->stops)) {
            m_lectern->goTo(row);
        }
    };
    connect(m_list, &QListWidget::currentRowChanged, this, pick, Qt::QueuedConnection);
    auto* buttons = new QGridLayout;
    buttons->addWidget(makeCommandButton("Add the view", "addStop", "", m_commands.addView), 0, 0, 1, 3);
    buttons->addWidget(makeCommandButton("Add words", "addWords", "", [this] { addWords(); }), 0, 3, 1, 3);
    buttons->addWidget(makeCommandButton("Earlier", "moveStopUp", "", [this] { moveStop(-1); }), 1, 0, 1, 2);
    buttons->addWidget(makeCommandButton("Later", "moveStopDown", "", [this] { moveStop(1); }), 1, 2, 1, 2);
    buttons->addWidget(makeCommandButton("Remove", "removeStop", "", [this] { removeStop(); }), 1, 4, 1, 2);
    auto* column = new QVBoxLayout;
    auto* naming = new QHBoxLayout;
    naming->addWidget(makeLabel("Lecture", "muted"));
    naming->addWidget(m_lectureTitle, 1);
    column->addLayout(naming);
    column->addWidget(m_list, 1);
    column->addLayout(buttons);
    return column;
}

QLayout* LectureEditor::makeForm() {
    m_title->setPlaceholderText("This stop's title, in place of the lesson's");
    m_note->setObjectName("stopNote");
    m_note->setAccessibleName("Note");
    m_note->setPlaceholderText("A note for the class, in Markdown");
    m_note->setTabChangesFocus(true);
    m_predict->setObjectName("stopPredicts");
    m_listing->setObjectName("stopLists");
    m_shows->addItem("Shows the steps", QString());
    for (const std::string_view chart : chartWords) {
        m_shows->addItem("Shows a chart: " + toQt(chart), toQt(chart));
    }
    connect(m_shows, &QComboBox::activated, this, [this] {
        changeStop([chart = m_shows->currentData().toString().toStdString()](Stop& stop) {
            if (stop.chart != chart) {
                stop = {.title = stop.title, .note = stop.note, .runs = {stop.runs.front()}, .chart = chart};
            }
        });
    });
    connect(m_predict, &QCheckBox::clicked, this, [this](bool on) {
        changeStop([on](Stop& stop) { stop.predict = on ? std::optional(StepName()) : std::nullopt; });
    });
    connect(m_listing, &QCheckBox::clicked, this,
            [this](bool on) { changeStop([on](Stop& stop) { stop.listing = on; }); });

    auto* steps = new QFormLayout(m_stepFields);
    steps->setContentsMargins(0, 0, 0, 0);
    steps->addRow("From", makeStepRow(m_from, &Stop::from, "Start"));
    steps->addRow("To", makeStepRow(m_to, &Stop::to, "End"));
    steps->addRow(m_predict);
    steps->addRow(m_listing);
    auto* run = new QVBoxLayout(m_runFields);
    run->setContentsMargins(0, 0, 0, 0);
    run->addWidget(m_shows);
    run->addWidget(m_stepFields);
    auto* column = new QVBoxLayout;
    column->addWidget(m_title);
    column->addWidget(m_note, 1);
    column->addWidget(m_runFields);
    return column;
}

QLayout* LectureEditor::makeStepRow(ElidedLabel* label, StepName Stop::*end, const QString& whole) {
    const bool isFirst = end == &Stop::from;
    auto* row = new QHBoxLayout;
    row->addWidget(label, 1);
    row->addWidget(makeCommandButton("The step on show", isFirst ? "fromHere" : "toHere", "link",
                                     [this, end] { nameCurrentStep(end); }));
    row->addWidget(makeCommandButton(whole, isFirst ? "fromStart" : "toEnd", "link",
                                     [this, end] { changeStop([end](Stop& stop) { stop.*end = {}; }); }));
    return row;
}

void LectureEditor::commit() {
    m_typing.stop();
    if (!m_hasTyping || !m_lectern->lecture()) {
        return;
    }
    m_problem->clear();
    // What could not be saved stays in the fields, for the next try.
    m_hasTyping = !m_lectern->change([this](Lecture& lecture) {
        lecture.title = m_lectureTitle->text().toStdString();
        lecture.stops.at(m_edited).title = m_title->text().toStdString();
        lecture.stops.at(m_edited).note = m_note->toPlainText().toStdString();
    });
}

void LectureEditor::changeStop(const std::function<void(Stop&)>& edit) {
    commit();
    m_problem->clear();
    m_lectern->change([&](Lecture& lecture) { edit(lecture.stops.at(m_edited)); });
    refresh();
}

void LectureEditor::nameCurrentStep(StepName Stop::*end) {
    changeStop([this, end](Stop& stop) {
        const Cursor& shown = m_session->cursor;
        const std::string& target = stop.runs.front().target;
        std::error_code absent;
        if (!shown.hasPasses() ||
            (m_session->choices.experiment().value().id != target &&
             !std::filesystem::equivalent(m_session->choices.experiment().value().id, target, absent))) {
            throw InputError(
                "The window shows another kernel than this stop. Give it from this stop, and press Escape.");
        }
        // A pass alone would stand for all its steps.
        const bool endsAtStart = end == &Stop::to && !shown.position().step;
        stop.*end = endsAtStart ? StepName{.number = stepNumberAt(shown.timeline(), shown.position())}
                                : nameOfStop(*shown.recording(), shown.position());
        // This refuses a last step that comes before the first.
        showStop(stop, {{.recording = shown.recording(), .timeline = shown.timeline()}});
    });
}

void LectureEditor::addWords() {
    commit();
    const std::size_t place = m_edited + 1;
    if (m_lectern->change([place](Lecture& lecture) {
            lecture.stops.insert(lecture.stops.begin() + static_cast<std::ptrdiff_t>(place),
                                 {.title = "A new heading"});
        })) {
        m_lectern->goTo(place);
        m_title->setFocus();
        m_title->selectAll();
    }
}

void LectureEditor::moveStop(int distance) {
    commit();
    const std::size_t place = m_edited + distance;
    if (place < m_lectern->lecture()->stops.size() &&
        m_lectern->change([&](Lecture& lecture) { std::swap(lecture.stops.at(m_edited), lecture.stops.at(place)); })) {
        m_lectern->goTo(place);
    }
}

void LectureEditor::removeStop() {
    commit();
    const auto remove = [this] {
        m_lectern->change([this](Lecture& lecture) {
            lecture.stops.erase(lecture.stops.begin() + static_cast<std::ptrdiff_t>(m_edited));
        });
    };
    askQuestion(this, "Remove a stop", QString("Remove stop %1 and its note from the file?").arg(m_edited + 1),
                {{"Remove it", "reallyRemoveStop", remove}});
}

void LectureEditor::refresh() {
    const std::optional<Lecture>& lecture = m_lectern->lecture();
    if (!lecture || lecture->isShipped()) {
        m_hasTyping = false;
        hide();
        return;
    }
    const bool keepsTyping = std::exchange(m_edited, m_lectern->current()) == m_lectern->current() && m_hasTyping;
    const Stop& stop = lecture->stops[m_edited];
    const QSignalBlocker quietList(m_list);
    const QSignalBlocker quietNote(m_note);
    m_list->clear();
    for (const Stop& each : lecture->stops) {
        m_list->addItem(QString::number(m_list->count() + 1) + ". " + toQt(labelOf(each)));
    }
    m_list->setCurrentRow(static_cast<int>(m_edited));
    if (!keepsTyping) {
        m_hasTyping = false;
        m_lectureTitle->setText(toQt(lecture->title));
        m_title->setText(toQt(stop.title));
        m_note->setPlainText(toQt(stop.note));
    }
    m_runFields->setVisible(!stop.runs.empty());
    m_shows->setEnabled(stop.runs.size() == 1);
    m_shows->setCurrentIndex(m_shows->findData(toQt(stop.chart)));
    m_stepFields->setVisible(stop.chart.empty());
    m_from->setText(stop.from == StepName() ? "the start" : toQt(describe(stop.from)));
    m_to->setText(stop.to == StepName() ? "the end" : toQt(describe(stop.to)));
    m_predict->setChecked(stop.predict.has_value());
    m_listing->setChecked(stop.listing.value_or(stop.runs.size() > 1));
}

void LectureEditor::hideEvent(QHideEvent* /*event*/) {
    commit();
}

} // namespace lanescope
