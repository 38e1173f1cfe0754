#pragma once

#include "core/recording/faulty.h"
#include "ui/model/cursor.h"

#include <QPushButton>

namespace lanescope {

/// "✓ Sum 80 verified".
QString verdictWords(const Recording& recording);

/// Whether the result is right, in a few words. A right result with findings is not shown as a success.
class VerdictButton : public QPushButton {
public:
    explicit VerdictButton(Cursor* cursor);

private:
    void refresh();

    Cursor* m_cursor;
};

} // namespace lanescope
