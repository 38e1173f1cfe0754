#pragma once

class QMenu;

namespace lanescope {

class DiagramView;
class TeachingCommands;
struct Session;

/// Adds the commands that save what is on show as a figure, as slides, as a worksheet or as an animation.
void addExportCommands(QMenu* menu, Session* session, DiagramView* diagram, TeachingCommands* teaching);

} // namespace lanescope
