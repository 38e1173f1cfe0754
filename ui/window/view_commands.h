#pragma once

class QMenu;
class QWidget;

namespace lanescope {

/// Gives the window the theme and text size that the user last chose, and the menu commands that change them.
void addViewCommands(QWidget* window, QMenu* menu);

} // namespace lanescope
