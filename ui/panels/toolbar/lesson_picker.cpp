#include "ui/panels/toolbar/lesson_picker.h"

#include "core/experiment/exercise.h"
#include "core/lecture/lecture.h"
#include "ui/kit/controls/background.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/model/exercise_progress.h"
#include "ui/model/own_files.h"

#include <QAction>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>
#include <QTimer>

namespace lanescope {
namespace {

/// Late enough to leave the first run its processors.
constexpr std::chrono::seconds readAheadDelay{1};

bool containsAll(const std::string& text, const QStringList& words) {
    const QString searched = toQt(text);
    return std::ranges::all_of(words,
                               [&](const QString& word) { return searched.contains(word, Qt::CaseInsensitive); });
}

/// Explanations mention other lessons, so they are searched only when no name matches.
std::vector<const Experiment*> lessonsMatching(const std::vector<const Experiment*>& lessons, const QString& search) {
    const QStringList words = search.split(' ', Qt::SkipEmptyParts);
    std::vector<const Experiment*> byName;
    std::vector<const Experiment*> byExplanation;
    for (const Experiment* lesson : lessons) {
        const std::string names = lesson->id + ' ' + lesson->family + ' ' + lesson->title;
        if (containsAll(names, words)) {
            byName.push_back(lesson);
        } else if (containsAll(names + ' ' + lesson->explanation, words)) {
            byExplanation.push_back(lesson);
        }
    }
    return byName.empty() ? byExplanation : byName;
}

QString progressMark(const Experiment& lesson) {
    const ExerciseProgress progress = exerciseOf(lesson) != nullptr ? progressOf(lesson) : ExerciseProgress::Untried;
    return progress == ExerciseProgress::Solved ? "  ✓ solved" : progress == ExerciseProgress::Tried ? "  · tried" : "";
}

} // namespace

LessonPicker::LessonPicker(Choices* choices, QAction* openFile, Lectures lectures)
    : Picker("Kernel", 330), m_choices(choices), m_lectures(lectures),
      m_search(makeLineEdit("lessonSearch", "Search the lessons")), m_list(new QListWidget),
      m_nothing(makeParagraph({}, "muted")) {
    setObjectName("lessonPicker");
    m_search->setPlaceholderText(lectures == Lectures::Listed ? "Search the lessons, lectures and your files"
                                                              : "Search the lessons and your files");
    m_search->installEventFilter(this);
    m_list->setObjectName("lessons");
    m_list->setAccessibleName("Lessons");
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton* open = makeButton("Open your own kernel…", "openOwn");
    QPushButton* folder = makeButton("Your folder…", "ownFolder");
    folder->setToolTip("Choose the folder whose lessons and lectures are listed here");

    auto* column = new QVBoxLayout(popup());
    column->addWidget(m_search);
    column->addWidget(m_nothing);
    column->addWidget(m_list);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(open, 1);
    buttons->addWidget(folder);
    column->addLayout(buttons);

    connect(m_search, &QLineEdit::textChanged, this, [this] { listMatches(); });
    connect(folder, &QPushButton::clicked, this, &LessonPicker::chooseOwnFolder);
    connect(m_search, &QLineEdit::returnPressed, this, &LessonPicker::openCurrent);
    connect(m_list, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        if (item == m_list->currentItem()) {
            openCurrent();
        }
    });
    connect(open, &QPushButton::clicked, popup(), &QWidget::hide);
    connect(open, &QPushButton::clicked, openFile, &QAction::trigger);
    connect(choices, &Choices::changed, this, &LessonPicker::showExperiment);
    showExperiment();
    QTimer::singleShot(readAheadDelay, this, [this] {
        if (m_lessons.empty()) {
            m_readAhead = std::async(std::launch::async, lessonsAndExercises);
        }
    });
}

void LessonPicker::showExperiment() {
    const std::optional<Experiment>& experiment = m_choices->experiment();
    if (!experiment) {
        setValueText("Choose a lesson");
    } else {
        setValueText(toQt((experiment->family.empty() ? "" : experiment->family + " › ") + experiment->title));
    }
}

void LessonPicker::preparePopup() {
    m_nothing->setText("No lesson has all of these words.");
    try {
        if (m_lessons.empty()) {
            m_lessons = m_readAhead.valid() ? m_readAhead.get() : lessonsAndExercises();
        }
    } catch (const Error& error) {
        m_nothing->setText(error.what());
    }
    popup()->setFixedSize(themeOf(this).scaled(400), std::min(window()->height() - 70, themeOf(this).scaled(760)));
    popup()->layout()->activate();
    m_search->clear();
    m_search->setFocus();
    listMatches();
    findOthers();
}

/// In the background, since the user's files may be many, or on a drive that does not answer.
void LessonPicker::findOthers() {
    const auto find = [places = ownPlaces(), lectures = m_lectures] {
        std::vector<Experiment> found = listOwnFiles(places);
        try {
            for (const Lecture& lecture : shippedLectures()) {
                found.push_back({.id = lecture.id, .title = lecture.title, .family = "Lectures"});
            }
        } catch (const InputError&) {
            // Asking for one by its id says what is wrong.
        }
        std::erase_if(found,
                      [&](const Experiment& each) { return lectures == Lectures::LeftOut && isLecture(each.id); });
        return found;
    };
    computeInBackground(this, find, [this](const std::vector<Experiment>& found) {
        const auto nameOf = [](const Experiment& each) { return std::tie(each.id, each.title, each.family); };
        if (!std::ranges::equal(std::exchange(m_others, found), found, {}, nameOf, nameOf)) {
            listMatches(m_list->currentItem() != nullptr ? m_list->currentItem()->data(Qt::UserRole).toString() : "");
        }
    });
}

void LessonPicker::chooseOwnFolder() {
    popup()->hide();
    askForFolder(window(), "Your folder of lessons", ownPlaces().folder,
                 [picker = QPointer(this)](const std::filesystem::path& folder) {
                     setOwnFolder(folder);
                     if (picker && picker->isVisible()) {
                         picker->openPopup();
                         picker->m_search->setText("Your lessons");
                     }
                 });
}

void LessonPicker::addHeading(const std::string& family) {
    auto* heading = new QListWidgetItem(toQt(family), m_list);
    heading->setFlags(Qt::NoItemFlags);
    heading->setFont(themeOf(this).font(13, QFont::DemiBold));
    heading->setForeground(themeOf(this).mutedText);
}

void LessonPicker::listMatches(const QString& wanted) {
    m_list->clear();
    // Enter opens the first match, which is to be a lesson if one has these words in its name.
    std::vector<const Experiment*> listed;
    for (const auto* entries :
         m_search->text().isEmpty() ? std::array{&m_others, &m_lessons} : std::array{&m_lessons, &m_others}) {
        std::ranges::transform(*entries, std::back_inserter(listed), [](const Experiment& each) { return &each; });
    }
    const Experiment* previous = nullptr;
    for (const Experiment* lesson : lessonsMatching(listed, m_search->text())) {
        if (previous == nullptr || previous->family != lesson->family) {
            addHeading(lesson->family);
        }
        auto* item = new QListWidgetItem("    " + toQt(lesson->title) + progressMark(*lesson), m_list);
        item->setData(Qt::UserRole, toQt(lesson->id));
        item->setToolTip(plainToolTip(toQt(lesson->id)));
        const bool isOpen = m_choices->experiment() && m_choices->experiment()->id == lesson->id;
        if (previous == nullptr ||
            (wanted.isEmpty() ? isOpen && m_search->text().isEmpty() : toQt(lesson->id) == wanted)) {
            m_list->setCurrentItem(item);
        }
        previous = lesson;
    }
    // The user's files and the lectures stay in sight if the current lesson can be too.
    m_list->scrollToTop();
    if (!m_list->viewport()->rect().contains(m_list->visualItemRect(m_list->currentItem()).bottomLeft())) {
        m_list->scrollToItem(m_list->currentItem(), QAbstractItemView::PositionAtCenter);
    }
    m_nothing->setVisible(previous == nullptr);
}

void LessonPicker::openCurrent() {
    if (const QListWidgetItem* item = m_list->currentItem()) {
        popup()->hide();
        m_choices->open(item->data(Qt::UserRole).toString().toStdString());
    }
}

bool LessonPicker::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_search) {
        return Picker::eventFilter(watched, event);
    }
    if (event->type() != QEvent::KeyPress) {
        return false;
    }
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_Up && key != Qt::Key_Down && key != Qt::Key_PageUp && key != Qt::Key_PageDown) {
        return false;
    }
    QCoreApplication::sendEvent(m_list, event);
    return true;
}

} // namespace lanescope
