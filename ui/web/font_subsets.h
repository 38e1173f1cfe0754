#pragma once

#include <QString>

namespace lanescope::web {

/// Rules of CSS that hold the fonts which the pictures were laid out in, as "Lanescope Sans" and "Lanescope Code".
/// They have ASCII and the characters of `text`.
QByteArray fontRulesFor(const QString& text);

} // namespace lanescope::web
