#pragma once

#include <QString>

#include <vector>

namespace lanescope {

/// For each character of some code, whether it is in a comment.
std::vector<bool> commentMask(const QString& text);

/// How much of a text that is one character too long goes on its row.
qsizetype bestBreakIn(QStringView text);

} // namespace lanescope
