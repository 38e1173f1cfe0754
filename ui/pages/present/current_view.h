#pragma once

#include "ui/model/session.h"
#include "ui/slides/shown_stop.h"

/// What the window shows, in the terms of a lecture. `second` is the other side of a comparison, or null.
namespace lanescope {

/// The cursor must have a recording. It may belong to no session.
ShownRun shownRunOf(const Cursor& cursor, const Session* session);

/// The steps that `stop` names, as the cursors show them now. Throws InputError.
ShownStop showAsIs(const Stop& stop, std::vector<ShownRun> runs, const Cursor& cursor);
ShownStop showAsIs(const Stop& stop, const Session& first, const Session* second);

/// The stop that brings this view back, and goes on to the end. Throws InputError if no file says what runs.
Stop stopOfView(const Session& first, const Session* second);

} // namespace lanescope
