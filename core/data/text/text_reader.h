#pragma once

#include "core/data/input.h"
#include "core/data/text/layout.h"

namespace lanescope {

/// Throws InputError, or for a file ColumnChoiceError, if the text can be read in several ways.
TextLayout decidedLayout(const NumberText& source, Origin origin, std::string_view column);

/// Reads numbers as people type them, spreadsheets save them and programs print them.
Array readNumbers(const NumberText& source, Origin origin, std::string_view column, const InputRules& rules);

} // namespace lanescope
