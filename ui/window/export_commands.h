#pragma once

class QMenu;

namespace lanescope {

class Cursor;
class DiagramView;
class Session;

/// Adds the commands that save the picture as a figure, as slides and as an animation.
void addExportCommands(QMenu* menu, Session* session, Cursor* cursor, DiagramView* diagram);

} // namespace lanescope
