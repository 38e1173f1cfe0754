#pragma once

class QMenu;
class QWidget;

namespace lanescope {

/// Lists the keys of the panels, and those of every command in the menu.
void showShortcutSheet(QWidget* window, const QMenu* menu);

} // namespace lanescope
