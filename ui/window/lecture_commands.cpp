#include "ui/window/lecture_commands.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/elided_label.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/model/own_files.h"
#include "ui/pages/lecture/lecture_editor.h"
#include "ui/window/teaching_commands.h"

#include <QBoxLayout>
#include <QMenu>

namespace lanescope {

LectureCommands::LectureCommands(QWidget* window, QMenu* menu, Session* session, TeachingCommands* teaching)
    : QObject(teaching), m_window(window), m_session(session), m_teaching(teaching), m_lectern(&teaching->lectern()),
      m_bar(makeBar()) {
    QMenu* shipped = menu->addMenu("&Give one of Lanescope's");
    connect(shipped, &QMenu::aboutToShow, this, [this, shipped] {
        shipped->clear();
        m_session->messages.attempt([&] {
            for (const Lecture& lecture : shippedLectures()) {
                shipped->addAction(toQt(lecture.title), this, [this, id = lecture.id] { open(id); });
            }
        });
    });
    menu->addAction("&Add this view as a stop", Qt::CTRL | Qt::SHIFT | Qt::Key_L, this, &LectureCommands::addView);
    const std::array ofOpenOne{menu->addAction("&Edit the stops…", this, &LectureCommands::edit),
                               menu->addAction("&Close the lecture", this, &LectureCommands::close)};
    const auto enable = [this, ofOpenOne] {
        m_bar->setVisible(m_lectern->lecture().has_value());
        for (QAction* action : ofOpenOne) {
            action->setEnabled(m_lectern->lecture().has_value());
        }
    };
    enable();
    connect(m_lectern, &Lectern::changed, this, enable);
    // Queued, since the picker that chose it may be the presentation's own.
    connect(&session->choices, &Choices::lectureChosen, this,
            [this](const std::string& target) { QTimer::singleShot(0, this, [this, target] { open(target); }); });
}

QWidget* LectureCommands::makeBar() {
    QFrame* frame = makeFrame("card");
    frame->setObjectName("lectureBar");
    frame->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* label = new ElidedLabel("");
    label->setObjectName("lecturePlace");
    auto* row = new QHBoxLayout(frame);
    row->setContentsMargins(15, 2, 8, 2);
    row->addWidget(label, 1);
    const auto add = [&](const QString& text, const char* name, void (LectureCommands::*command)()) {
        QPushButton* button = makeButton(text, name, "link");
        connect(button, &QPushButton::clicked, this, command);
        row->addWidget(button);
    };
    add("Give it from this stop", "giveLecture", &LectureCommands::give);
    add("Add this view", "addView", &LectureCommands::addView);
    add("Edit the stops", "editLecture", &LectureCommands::edit);
    add("Close", "closeLecture", &LectureCommands::close);
    connect(m_lectern, &Lectern::changed, label, [this, label] {
        if (const std::optional<Lecture>& lecture = m_lectern->lecture()) {
            const std::size_t stop = m_lectern->current();
            label->setText("Lecture: " + toQt(lecture->title) +
                           QString(" · stop %1 of %2: ").arg(stop + 1).arg(lecture->stops.size()) +
                           toQt(labelOf(lecture->stops[stop])));
        }
    });
    return frame;
}

void LectureCommands::open(const std::string& target) {
    m_session->messages.attempt([&] {
        Lecture lecture = openLecture(target);
        close();
        // Leaving the first slide must not lead to an empty window.
        if (!m_session->choices.experiment()) {
            const auto first = std::ranges::find_if(lecture.stops, [](const Stop& stop) { return !stop.runs.empty(); });
            const StopRun run = first != lecture.stops.end() ? first->runs.front() : StopRun{"reduce/sequential"};
            m_session->choices.open(run.target, run.settings);
        }
        m_lectern->open(std::move(lecture));
        give();
    });
}

void LectureCommands::give() {
    if (m_editor != nullptr) {
        m_editor->hide();
    }
    m_teaching->giveLecture();
}

void LectureCommands::close() {
    if (m_editor != nullptr) {
        m_editor->hide();
    }
    m_teaching->stopPresenting();
    m_lectern->open({});
}

void LectureCommands::addView() {
    if (m_editor != nullptr) {
        m_editor->commit();
    }
    Stop stop;
    if (!m_session->messages.attempt([&] { stop = m_teaching->stopOnShow(); })) {
        return;
    }
    const std::size_t place = m_lectern->lecture() ? m_lectern->current() + 1 : 0;
    const auto insert = [&](Lecture& lecture) {
        lecture.stops.insert(lecture.stops.begin() + static_cast<std::ptrdiff_t>(place), stop);
    };
    m_teaching->stopPresenting();
    if (!m_lectern->lecture() || m_lectern->lecture()->isShipped()) {
        Lecture lecture = m_lectern->lecture().value_or(Lecture());
        insert(lecture);
        saveAs(std::move(lecture), place, {});
    } else if (m_lectern->change(insert)) {
        m_lectern->goTo(place);
    }
}

void LectureCommands::edit() {
    if (m_lectern->lecture().value().isShipped()) {
        saveAs(*m_lectern->lecture(), m_lectern->current(), [this] { edit(); });
        return;
    }
    if (m_editor == nullptr) {
        m_editor = new LectureEditor(m_lectern, m_session, {[this] { addView(); }, [this] { give(); }}, m_window);
    }
    m_editor->show();
    m_editor->activateWindow();
}

void LectureCommands::saveAs(Lecture lecture, std::size_t current, const std::function<void()>& then) {
    // A lecture reads only files under its own folder.
    const Experiment& shown = m_session->choices.experiment().value();
    std::filesystem::path folder = std::filesystem::absolute(shown.id).parent_path();
    if (std::error_code ignored; shown.origin == Origin::Lesson) {
        folder = ownPlaces().folder;
        create_directories(folder, ignored);
    }
    const std::string name = lecture.id.empty() ? "lecture" : std::filesystem::path(lecture.id).filename().string();
    askToSave(m_window, lecture.id.empty() ? "Start a lecture" : "Save a copy of the lecture", {"Lecture (*.toml)"},
              folder / (name + ".toml"),
              [this, lecture = std::move(lecture), current, then](const std::filesystem::path& path) {
                  Lecture own = lecture;
                  own.id = path;
                  if (m_session->messages.attempt([&] { m_lectern->open(saveLecture(own)); })) {
                      m_lectern->goTo(current);
                      if (then) {
                          then();
                      }
                  }
              });
}

} // namespace lanescope
