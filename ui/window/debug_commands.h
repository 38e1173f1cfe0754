#pragma once

class QMenu;
class QWidget;

namespace lanescope {

class Debugger;
class TabCard;

/// Adds the Debug tab, and joins the debugger to the picture, the source and the inquiries, which are among `panels`.
void addDebugCommands(QMenu* menu, Debugger* debugger, TabCard* tabs, QWidget* panels);

} // namespace lanescope
