#pragma once

#include "ui/figure/verdict_words.h"
#include "ui/model/cursor.h"

#include <QPushButton>

namespace lanescope {

/// Another kernel of the program that takes the same buffers as the only one launched. Empty if there is none.
std::string kernelLikeTheLaunched(const Recording& recording);

/// Whether the result is right, in a few words. A right result with findings is not shown as a success.
class VerdictButton : public QPushButton {
public:
    explicit VerdictButton(Cursor* cursor);

private:
    void refresh();

    Cursor* m_cursor;
};

} // namespace lanescope
