#include "ui/window/debug_commands.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/tab_card.h"
#include "ui/panels/debug/debug_panel.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/panels/editor/editor_panel.h"
#include "ui/panels/inquiry/inquirer.h"
#include "ui/panels/source/source_panel.h"

#include <QMenu>
#include <QSettings>
#include <QToolTip>

namespace lanescope {
namespace {

constexpr const char* valuesKey = "view/valuesInSource";

std::optional<debug::ItemPlace> itemAskedAbout(const std::shared_ptr<const Inquiry>& inquiry) {
    if (const WorkItem* item = inquiry ? inquiry->workItem() : nullptr) {
        return debug::ItemPlace{item->group, item->item};
    }
    if (const std::optional<EventPlace> place = inquiry ? inquiry->event() : std::nullopt) {
        const Event& event = eventAt(inquiry->recording(), *place);
        return debug::ItemPlace{event.group, event.item};
    }
    return std::nullopt;
}

/// The picture, the card of an inquiry and the debugger are about one work-item, whichever of them it was chosen in.
void shareWorkItem(Debugger* debugger, DiagramView* diagram, Inquirer* inquirer) {
    QObject::connect(diagram, &DiagramView::itemFollowed, debugger, [=](std::optional<WorkItem> item) {
        debugger->setPictured(item ? std::optional(debug::ItemPlace{item->group, item->item}) : std::nullopt);
    });
    QObject::connect(inquirer, &Inquirer::inquiryChanged, debugger, [=] {
        if (const std::optional<debug::ItemPlace> place = itemAskedAbout(inquirer->inquiry())) {
            debugger->choose(*place);
        }
    });
    QObject::connect(debugger, &Debugger::itemChosen, diagram, [=](debug::ItemPlace place) {
        const std::optional<debug::ItemPlace> asked = itemAskedAbout(inquirer->inquiry());
        if (asked == place) {
            return;
        }
        const PassIndex pass = debugger->cursor().position().pass;
        if (asked && inquirer->inquiry()->workItem() != nullptr &&
            debugger->cursor().recording()->passes[pass].trace->slotOf(place.group)) {
            inquirer->ask(WorkItem{pass, place.group, place.item});
        } else if (asked) {
            inquirer->dismiss();
        }
        diagram->follow(place.group, place.item);
    });
}

} // namespace

void addDebugCommands(QMenu* menu, Debugger* debugger, TabCard* tabs, QWidget* panels) {
    auto* panel = new DebugPanel(debugger);
    auto* source = panels->findChild<SourcePanel*>();
    auto* editor = panels->findChild<EditorPanel*>();
    tabs->addPage("Debug", panel, panel->tools());
    shareWorkItem(debugger, panels->findChild<DiagramView*>(), panels->findChild<Inquirer*>());

    const auto clickMargin = [=](const QString& file, int line, bool edits) {
        if (const auto old = debugger->breakpointAt(file.toStdString(), line); old && !edits) {
            debugger->removeBreakpoint(*old);
        } else if (const std::optional<std::size_t> breakpoint = debugger->addBreakpoint(file.toStdString(), line)) {
            tabs->showPage(panel);
            if (edits) {
                panel->editCondition(*breakpoint);
            }
        } else {
            QToolTip::showText(QCursor::pos(), QString("No statement of this run is on or after line %1.").arg(line));
        }
    };
    QObject::connect(source, &SourcePanel::marginClicked, panel, clickMargin);
    QObject::connect(editor, &EditorPanel::marginClicked, panel, clickMargin);
    const auto clickCurrentMargin = [=](bool edits) {
        editor->isVisible() ? editor->clickCurrentMargin(edits) : source->clickCurrentMargin(edits);
    };

    const auto add = [=](const QString& text, const QKeySequence& key, const std::function<void()>& command) {
        QAction* action = menu->addAction(text, key, panel, command);
        action->setEnabled(false);
        QObject::connect(&debugger->cursor(), &Cursor::recordingChanged, action,
                         [=] { action->setEnabled(debugger->cursor().hasPasses()); });
    };
    const auto run = [=](Direction direction) {
        tabs->showPage(panel);
        panel->searcher()->runToBreakpoint(direction);
    };
    add("&Breakpoint on the current line", Qt::Key_F9, [=] { clickCurrentMargin(false); });
    add("Breakpoint with a con&dition", Qt::SHIFT | Qt::Key_F9, [=] { clickCurrentMargin(true); });
    add("&Continue to a breakpoint", Qt::Key_F8, [=] { run(Direction::Forward); });
    add("Continue bac&kwards", Qt::SHIFT | Qt::Key_F8, [=] { run(Direction::Backward); });
    add("Add a &watch", Qt::CTRL | Qt::SHIFT | Qt::Key_W, [=] {
        tabs->showPage(panel);
        panel->editNewWatch();
    });
    QAction* values = menu->addAction("Show &values in the source", panel, [=](bool shown) {
        QSettings().setValue(valuesKey, shown);
        debugger->setShowsValues(shown);
    });
    values->setCheckable(true);
    values->setChecked(QSettings().value(valuesKey, true).toBool());
    debugger->setShowsValues(values->isChecked());
}

} // namespace lanescope
