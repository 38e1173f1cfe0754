#include "ui/window/inquiry_commands.h"

#include "ui/panels/buffers/buffer_grid.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/panels/inquiry/inquiry_card.h"
#include "ui/panels/source/source_panel.h"
#include "ui/panels/variables/variables_panel.h"

#include <QMenu>
#include <QToolTip>

namespace lanescope {
namespace {

void connectPanels(Inquirer* inquirer, QWidget* panels) {
    auto* diagram = panels->findChild<DiagramView*>();
    auto* grid = panels->findChild<BufferGrid*>();
    auto* source = panels->findChild<SourcePanel*>();
    QObject::connect(diagram, &DiagramView::cellPicked, inquirer, &Inquirer::ask);
    QObject::connect(diagram, &DiagramView::backgroundClicked, inquirer, &Inquirer::dismiss);
    QObject::connect(grid, &BufferGrid::cellPicked, inquirer, &Inquirer::ask);
    auto* variables = panels->findChild<VariablesPanel*>();
    QObject::connect(variables, &VariablesPanel::itemPicked, inquirer, &Inquirer::ask);
    QObject::connect(variables, &VariablesPanel::groupPicked, inquirer, &Inquirer::dismiss);
    QObject::connect(variables, &VariablesPanel::groupPicked, diagram, &DiagramView::pickGroup);
    QObject::connect(diagram, &DiagramView::itemFollowed, variables, &VariablesPanel::follow);
    QObject::connect(inquirer, &Inquirer::inquiryChanged, diagram, [=] { diagram->setInquiry(inquirer->inquiry()); });
    QObject::connect(inquirer, &Inquirer::inquiryChanged, grid, [=] { grid->shown().setInquiry(inquirer->inquiry()); });
    QObject::connect(source, &SourcePanel::lineClicked, inquirer, [=](const QString& file, int line, Direction way) {
        if (!inquirer->runToLine(file, line, way)) {
            QToolTip::showText(QCursor::pos(), QString("No traced work-item runs line %1.").arg(line), source);
        }
    });
}

void addRunTo(QMenu* menu, Cursor* cursor, Inquirer* inquirer, Direction direction) {
    const bool forward = direction == Direction::Forward;
    QAction* action = menu->addAction(forward ? "&Next write of the cell, or step of the work-item"
                                              : "&Previous write of the cell, or step of the work-item",
                                      Qt::ALT | (forward ? Qt::Key_Right : Qt::Key_Left), inquirer,
                                      [=] { inquirer->runToNearest(direction); });
    const auto enable = [=] { action->setEnabled(inquirer->nearest(direction).has_value()); };
    enable();
    QObject::connect(cursor, &Cursor::positionChanged, inquirer, enable);
    QObject::connect(inquirer, &Inquirer::inquiryChanged, inquirer, enable);
}

} // namespace

InquiryCard* addInquiryCommands(QMenu* menu, Cursor* cursor, QWidget* panels) {
    auto* inquirer = new Inquirer(cursor, panels);
    connectPanels(inquirer, panels);
    addRunTo(menu, cursor, inquirer, Direction::Forward);
    addRunTo(menu, cursor, inquirer, Direction::Backward);
    for (QAction* action : {menu->addAction("Pick a &cell with the keys", Qt::CTRL | Qt::Key_P,
                                            panels->findChild<DiagramView*>(), &DiagramView::markCell),
                            menu->addAction("Run to the &first NaN", Qt::CTRL | Qt::SHIFT | Qt::Key_N, inquirer,
                                            &Inquirer::runToFirstNan),
                            menu->addAction("Follow a &work-item", Qt::CTRL | Qt::SHIFT | Qt::Key_F, inquirer,
                                            &Inquirer::followWorkItem)}) {
        action->setEnabled(false);
        QObject::connect(cursor, &Cursor::recordingChanged, inquirer, [=] { action->setEnabled(cursor->hasPasses()); });
    }
    return new InquiryCard(cursor, inquirer);
}

} // namespace lanescope
