#pragma once

class QWidget;

namespace lanescope {

/// The window's place and size, and how its cards share the room.
void saveLayout(const QWidget* window);
void restoreLayout(QWidget* window);
/// Maximises a window that has no remembered size, if its frame would overhang the screen.
void showWithinScreen(QWidget* window);

} // namespace lanescope
