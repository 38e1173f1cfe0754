#pragma once

#include "ui/kit/theme/theme.h"

#include <functional>

class QWidget;

namespace lanescope {

// A theme is inherited down the tree of widgets, as a palette is.

/// The theme of the widget's nearest ancestor that has one, or the light theme. Painting code asks afresh each time.
const Theme& themeOf(const QWidget* widget);

/// Gives a window and all that it owns a theme, and repaints them.
void setTheme(QWidget* window, const Theme& theme);

/// Calls `apply` now and whenever the widget's theme changes, for widgets that keep fonts, sizes or colours.
void followTheme(QWidget* widget, std::function<void(const Theme&)> apply);

} // namespace lanescope
