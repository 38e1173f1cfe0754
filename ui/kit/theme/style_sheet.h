#pragma once

#include "ui/kit/theme/theme.h"

#include <QPalette>

namespace lanescope {

QPalette paletteOf(const Theme& theme);

/// The look of Qt's own widgets. The property `role` picks a variant; see resources/themes/controls.qss.
QString styleSheetOf(const Theme& theme);

} // namespace lanescope
