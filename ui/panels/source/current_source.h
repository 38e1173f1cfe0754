#pragma once

#include "ui/model/cursor.h"

namespace lanescope {

class Listing;

/// Shows and marks the current statement or, at the start of a pass, the kernel's head. Gives the file, or null if
/// the kernel is in none. The cursor must have passes.
const SourceFile* showPositionIn(Listing& listing, const Cursor& cursor);

} // namespace lanescope
