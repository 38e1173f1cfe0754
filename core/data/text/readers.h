#pragma once

#include "core/data/input.h"
#include "core/data/text/layout.h"

namespace lanescope {

/// Every number, in reading order. It has a shape if the layout asks for one, and its lines or brackets are all as
/// long.
ShapedArray readList(const NumberText& source, const TextLayout& layout, const InputRules& rules);
/// The layout's column, on all cores if it is long.
Array readTable(const NumberText& source, const TextLayout& layout, const InputRules& rules);

/// Reads numbers as people type them, spreadsheets save them and programs print them.
inline ShapedArray readNumbers(const NumberText& source, TextOrigin origin, std::string_view column,
                               const InputRules& rules) {
    const TextLayout layout = findLayout(source, origin, column, rules.takesMatrix);
    return layout.column ? ShapedArray{readTable(source, layout, rules)} : readList(source, layout, rules);
}

} // namespace lanescope
