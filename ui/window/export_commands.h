#pragma once

class QMenu;

namespace lanescope {

class DiagramView;
struct Session;

/// Adds the commands that save the picture as a figure, as slides and as an animation.
void addExportCommands(QMenu* menu, Session* session, DiagramView* diagram);

} // namespace lanescope
