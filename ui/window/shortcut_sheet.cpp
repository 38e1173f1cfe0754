#include "ui/window/shortcut_sheet.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

#include <QDialog>
#include <QGridLayout>
#include <QMenu>
#include <QScrollArea>

namespace lanescope {
namespace {

/// The keys, and what they do.
using KeyList = std::vector<std::pair<QString, QString>>;

void addMenuKeys(KeyList& keys, const QMenu* menu) {
    for (const QAction* action : menu->actions()) {
        if (const QMenu* inner = action->menu()) {
            addMenuKeys(keys, inner);
        } else if (!action->shortcut().isEmpty()) {
            keys.emplace_back(action->shortcut().toString(), action->iconText().remove(u'…'));
        }
    }
}

QLayout* makeKeyColumn(const std::vector<std::pair<QString, KeyList>>& sections) {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(16);
    grid->setVerticalSpacing(3);
    int row = 0;
    for (const auto& [title, keys] : sections) {
        QLabel* heading = makeLabel(title, "title");
        heading->setContentsMargins(0, 10, 0, 2);
        grid->addWidget(heading, row++, 0, 1, 2);
        for (const auto& [key, meaning] : keys) {
            QLabel* keyLabel = makeLabel(key, "code");
            keyLabel->setObjectName("key");
            grid->addWidget(keyLabel, row, 0);
            grid->addWidget(makeLabel(meaning), row++, 1);
        }
    }
    grid->setRowStretch(row, 1);
    grid->setColumnStretch(1, 1);
    return grid;
}

} // namespace

void showShortcutSheet(QWidget* window, const QMenu* menu) {
    const KeyList stepping{{"Right, Left", "One step; also PageDown, PageUp"},
                           {"Shift+Right, Left", "To the next or previous barrier"},
                           {"Ctrl+Right, Left", "To the next or previous pass"},
                           {"I, O, U", "Into, over or out of a loop or routine"},
                           {"Home, End", "To the start or the end"},
                           {"Space", "Play or pause"}};
    const KeyList presenting{{"PageDown, PageUp", "Forward and back; also the arrows"},
                             {"P, or B then PageUp", "Predict mode on or off"},
                             {"V, C, Ctrl+K", "Next overlay, charts, another kernel"},
                             {"Ctrl+PageDown, Up", "To a lecture's next or previous stop"},
                             {"B or .", "Blank the screen"},
                             {"Escape", "Leave"}};
    const KeyList picture{
        {"+  -  0", "Zoom in, zoom out, fit"}, {"Up, Down  ,  .", "Scroll"}, {"Enter", "Mark a cell, then pick it"}};
    const KeyList moving{{"Ctrl+K, I, D", "Kernel, input, device"},
                         {"Alt+1, 2, …", "The tabs under the picture"},
                         {"Tab, Shift+Tab", "From control to control"},
                         {"Enter", "Press the focused button"},
                         {"F10", "The menu"}};
    KeyList commands;
    addMenuKeys(commands, menu);

    auto* columns = new QHBoxLayout;
    columns->setSpacing(36);
    columns->addLayout(makeKeyColumn({{"Stepping", stepping},
                                      {"While presenting", presenting},
                                      {"With the picture in focus", picture},
                                      {"Getting around", moving}}));
    columns->addLayout(makeKeyColumn({{"Commands", commands}}));
    QScrollArea* page = makeScrollingPage(columns);
    page->setAccessibleName("Shortcuts");
    page->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);

    auto* sheet = new QDialog(window);
    sheet->setObjectName("shortcutSheet");
    sheet->setWindowTitle("Keyboard shortcuts");
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* close = makeButton("Close", "closeSheet", "primary");
    QObject::connect(close, &QPushButton::clicked, sheet, &QDialog::accept);
    auto* column = new QVBoxLayout(sheet);
    column->addWidget(page, 1);
    column->addWidget(close, 0, Qt::AlignRight);
    const Theme& theme = themeOf(window);
    sheet->resize(QSize(theme.scaled(940), theme.scaled(660)).boundedTo(window->size() - QSize(40, 40)));
    sheet->open();
}

} // namespace lanescope
