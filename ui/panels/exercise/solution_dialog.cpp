#include "ui/panels/exercise/solution_dialog.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/panels/editor/code_editor.h"

#include <QBoxLayout>
#include <QDialog>

namespace lanescope {

QWidget* showSolution(QWidget* window, const QString& exercise, const std::string& solution) {
    auto* dialog = new QDialog(window);
    dialog->setObjectName("solutionDialog");
    dialog->setWindowTitle("Solution to " + exercise);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* code = new CodeEditor;
    code->setObjectName("solutionCode");
    code->setBytes(solution, false);
    code->makeReadOnly();
    QPushButton* close = makeButton("Close", "closeSolution");
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::close);

    auto* footer = new QHBoxLayout;
    footer->addWidget(makeLabel("One of many right answers. Your own stays as it is.", "muted"), 1);
    footer->addWidget(close);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(code, 1);
    column->addLayout(footer);
    dialog->resize(QSize(themeOf(window).scaled(580), themeOf(window).scaled(620)).boundedTo(window->size() * 0.85));
    dialog->move(window->geometry().topLeft() + QPoint(40, 70));
    dialog->show();
    close->setFocus();
    return dialog;
}

} // namespace lanescope
