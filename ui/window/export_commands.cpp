#include "ui/window/export_commands.h"

#include "core/lecture/step_names.h"
#include "ui/figure/export/picture_export.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/pages/present/current_view.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/web/web_page.h"
#include "ui/window/export_dialog.h"
#include "ui/window/export_progress.h"
#include "ui/window/teaching_commands.h"

#include <QMenu>

namespace lanescope {
namespace {

/// A picture that is whole in the window is exported whole. Of a larger one, the part in view is.
std::optional<ExportView> viewOf(const DiagramView& diagram) {
    const diagram::Navigator* navigator = diagram.navigator();
    const std::optional<diagram::Viewpoint> viewpoint = navigator != nullptr ? navigator->viewpoint() : std::nullopt;
    return viewpoint ? std::optional(ExportView{QSizeF(diagram.size()) / diagram.scale(), *viewpoint}) : std::nullopt;
}

/// Each takes what is on show when it is asked for, and then asks for a file.
struct WindowExports {
    Session* session;
    DiagramView* diagram;
    TeachingCommands* teaching;

    void ask(const QStringList& filters, const std::string& id, const char* ending, const PathHandler& chosen) const {
        askToSave(diagram->window(), "Export", filters, std::filesystem::path(id).stem().concat(ending), chosen);
    }

    void savePicture(const QStringList& filters, bool isFigure) const {
        if (teaching->secondSession() != nullptr) {
            saveComparison(filters, isFigure);
            return;
        }
        const Cursor& cursor = session->cursor;
        PictureExport request{cursor.recording(), cursor.timeline(), themeOf(diagram)};
        request.picture = cursor.picture();
        request.focus = diagram->moment().focus;
        request.cost = cursor.costView();
        if (isFigure) {
            request.moment = diagram->moment();
            request.moment->mark.reset();
            request.view = viewOf(*diagram);
        }
        ask(filters, session->choices.experiment().value().id, "", [*this, request](const std::filesystem::path& path) {
            new ExportProgress(
                path, [=](const Supervision& supervision) { exportPicture(path, request, supervision); }, session,
                diagram->window());
        });
    }

    void saveComparison(const QStringList& filters, bool isFigure) const {
        const Cursor& cursor = session->cursor;
        session->messages.attempt([&] {
            ShownStop shown = showAsIs({}, *session, teaching->secondSession());
            if (isFigure) {
                shown.first = shown.last = cursor.timeline().stops()[cursor.timeline().stopAt(cursor.position())];
            }
            ask(filters, session->choices.experiment().value().id, "", [=, *this](const std::filesystem::path& path) {
                write(path, {shown.stop.title, {shown}}, DeckForm::Slides);
            });
        });
    }

    void write(const std::filesystem::path& path, Deck deck, DeckForm form) const {
        if (isWebPage(path) && form == DeckForm::Slides) {
            // The page itself says what it leaves out.
            const auto work = [=](const Supervision& supervision) { exportWebPage(path, deck, supervision); };
            new ExportProgress(path, work, session, diagram->window());
            return;
        }
        DeckExport request{.deck = std::move(deck), .form = form, .theme = themeOf(diagram)};
        drawCharts(request);
        new ExportProgress(
            path, [=](const Supervision& supervision) { exportDeck(path, request, supervision); }, session,
            diagram->window());
    }

    void runAndWrite(const std::filesystem::path& path, const Lecture& lecture, DeckForm form) const {
        const auto deck = std::make_shared<Deck>();
        const auto run = [=, device = session->devices.current()](const Supervision& supervision) {
            if (!isWebPage(path)) {
                requireDeckFormat(path, form, true);
            }
            Engine engine;
            *deck = runLecture(engine, lecture, device, form == DeckForm::Slides ? Charts::Measured : Charts::Shipped,
                               supervision);
        };
        new ExportProgress(path, run, session, diagram->window(), [=, *this] { write(path, std::move(*deck), form); });
    }

    void saveDeck(ExportChoice choice) const {
        const DeckForm form = choice.form;
        const char* ending = form == DeckForm::Slides ? "" : form == DeckForm::Key ? "-key" : "-worksheet";
        const QStringList filters{choice.isWebPage ? "Web page (*.html)" : "PDF (*.pdf)"};
        if (choice.isLecture) {
            const Lecture lecture = teaching->lectern().lecture().value();
            ask(filters, lecture.id, ending,
                [=, *this](const std::filesystem::path& path) { runAndWrite(path, lecture, form); });
            return;
        }
        const Session* second = teaching->secondSession();
        choice.stop.listing = second == nullptr ? std::optional(true) : std::nullopt;
        session->messages.attempt([&] {
            ShownStop shown = showAsIs(choice.stop, *session, second);
            shown.runs.front().focus = diagram->moment().focus;
            // A lesson as it is shipped has charts.
            if (const Experiment& lesson = session->choices.experiment().value();
                isKnownSafe(lesson, session->choices.settings())) {
                shown.stop.runs = {{lesson.id, session->choices.settings()}};
            }
            ask(filters, session->choices.experiment().value().id, ending,
                [=, *this](const std::filesystem::path& path) {
                    write(path, {shown.stop.title, {shown}}, form);
                });
        });
    }

    void chooseDeck() const {
        const Timeline& timeline = session->cursor.timeline();
        const std::optional<Lecture>& lecture = teaching->lectern().lecture();
        askWhatToExport(diagram->window(), stepNumberAt(timeline, session->cursor.position()),
                        stepNumberAt(timeline, timeline.stops().back()), lecture ? toQt(lecture->title) : "",
                        [*this](const ExportChoice& choice) { saveDeck(choice); });
    }
};

} // namespace

void addExportCommands(QMenu* menu, Session* session, DiagramView* diagram, TeachingCommands* teaching) {
    const WindowExports exports{session, diagram, teaching};
    const Cursor* cursor = &session->cursor;
    const auto add = [=](const QString& text, const std::function<void()>& command) {
        QAction* action = menu->addAction(text, diagram, command);
        action->setEnabled(false);
        QObject::connect(cursor, &Cursor::recordingChanged, action, [=] { action->setEnabled(cursor->hasPasses()); });
        return action;
    };
    QAction* figure = add("This &figure, as PNG or SVG…", [=] {
        exports.savePicture({"Image (*.png)", "Vector drawing (*.svg)"}, true);
    });
    figure->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    add("A &web page that plays it, as HTML…", [=] { exports.saveDeck({.isWebPage = true}); });
    add("A &slide for each step, as PDF…", [=] { exports.saveDeck({}); });
    add("A &range of steps, a worksheet or the lecture…", [=] { exports.chooseDeck(); });
    add("An &animation, as GIF…", [=] { exports.savePicture({"Animation (*.gif)"}, false); });
}

} // namespace lanescope
