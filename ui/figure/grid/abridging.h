#pragma once

#include "ui/figure/display/display_list.h"

#include <functional>

namespace lanescope::diagram::grid {

/// A name, a number, an operator or a bracket, with the spaces that go with it.
struct Piece {
    QString words;
    Role role = Role::Text;
};

/// Puts an ellipsis in place of one more whole term of an expression. Gives false if none is left to drop.
bool abridge(std::vector<Piece>& pieces);

/// Lines that each fit, if its pieces do. They break before the loosest operator that is near their end.
std::vector<QString> wrap(const QString& start, const std::vector<Piece>& pieces,
                          const std::function<bool(const QString&)>& fits);

} // namespace lanescope::diagram::grid
