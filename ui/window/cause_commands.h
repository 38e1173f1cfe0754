#pragma once

#include "ui/model/session.h"

namespace lanescope {

/// Leads from a clue, or from a wrong cell, to the step behind it, and traces its work-group first if need be.
void addCauseCommands(Session* session, QWidget* panels);

} // namespace lanescope
