#pragma once

class QWidget;

namespace lanescope {

/// The window's place and size, and how its cards share the room.
void saveLayout(const QWidget* window);
void restoreLayout(QWidget* window);

} // namespace lanescope
