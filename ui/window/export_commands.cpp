#include "ui/window/export_commands.h"

#include "ui/figure/export/picture_export.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/model/posting.h"
#include "ui/model/session.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QMenu>
#include <QProgressDialog>

#include <thread>

namespace lanescope {
namespace {

/// Exports on a thread of its own, and shows itself if that takes more than a moment. The window stays usable.
class ExportProgress : public QProgressDialog {
public:
    ExportProgress(const std::filesystem::path& path, PictureExport request, Session* session, QWidget* window)
        : QProgressDialog({}, "Cancel", 0, fullProgress, window) {
        setObjectName("exportProgress");
        setWindowTitle("Exporting");
        setLabel(makeLabel("Writing " + pathText(path.filename())));
        setMinimumDuration(300);
        setValue(0);
        connect(this, &QProgressDialog::canceled, this, [this] { m_thread.request_stop(); });
        m_thread = std::jthread([this, path, session, request = std::move(request)](const std::stop_token& stop) {
            const QString failure = failureOf(path, request, stop);
            postTo(this, [this, session, failure] {
                if (!failure.isEmpty()) {
                    session->messages.report(failure);
                }
                deleteLater();
            });
        });
    }

private:
    static constexpr int fullProgress = 1000;

    QString failureOf(const std::filesystem::path& path, const PictureExport& request, const std::stop_token& stop) {
        const auto report = [this](const Progress& progress) {
            postTo(this, [this, share = progress.fraction.value_or(0)] {
                if (!wasCanceled()) {
                    setValue(static_cast<int>(share * fullProgress));
                }
            });
        };
        try {
            exportPicture(path, request, {stop, report});
        } catch (const Cancelled&) {
            return {};
        } catch (const std::exception& error) {
            return error.what();
        }
        return {};
    }

    std::jthread m_thread;
};

/// A picture that is whole in the window is exported whole. Of a larger one, the part in view is.
std::optional<ExportView> viewOf(const DiagramView& diagram) {
    const diagram::Navigator* navigator = diagram.navigator();
    const std::optional<diagram::Viewpoint> viewpoint = navigator != nullptr ? navigator->viewpoint() : std::nullopt;
    return viewpoint ? std::optional(ExportView{QSizeF(diagram.size()) / diagram.scale(), *viewpoint}) : std::nullopt;
}

} // namespace

void addExportCommands(QMenu* menu, Session* session, DiagramView* diagram) {
    const Cursor* cursor = &session->cursor;
    const auto add = [=](const QString& text, const QStringList& filters, bool isFigure) {
        QAction* action = menu->addAction(text, diagram, [=] {
            PictureExport request{cursor->recording(), cursor->timeline(), themeOf(diagram)};
            request.picture = cursor->picture();
            request.focus = diagram->moment().focus;
            if (isFigure) {
                request.moment = diagram->moment();
                request.moment->mark.reset();
                request.view = viewOf(*diagram);
            }
            QWidget* window = diagram->window();
            askToSave(window, "Export", filters, std::filesystem::path(session->choices.experiment().value().id).stem(),
                      [=](const std::filesystem::path& path) { new ExportProgress(path, request, session, window); });
        });
        action->setEnabled(false);
        QObject::connect(cursor, &Cursor::recordingChanged, action, [=] { action->setEnabled(cursor->hasPasses()); });
        return action;
    };
    QAction* figure = add("This &figure, as PNG or SVG…", {"Image (*.png)", "Vector drawing (*.svg)"}, true);
    figure->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    add("A &slide for each step, as PDF…", {"PDF (*.pdf)"}, false);
    add("An &animation, as GIF…", {"Animation (*.gif)"}, false);
}

} // namespace lanescope
