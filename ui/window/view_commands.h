#pragma once

class QMenu;
class QWidget;

namespace lanescope {

/// Gives the window the theme and text size that the user last chose, and the menu commands that change them.
void addViewCommands(QWidget* window, QMenu* menu);

class Choices;

/// The switch that shows lessons in CUDA. It is remembered, and `isOn` turns it on.
void addLanguageSwitch(QMenu* menu, Choices* choices, bool isOn);

} // namespace lanescope
