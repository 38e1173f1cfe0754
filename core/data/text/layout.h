#pragma once

#include "core/data/text/rows.h"

#include <cstdint>

namespace lanescope {

/// Where the numbers in a text are. docs/data.md gives the rules.
struct TextLayout {
    TextPlace start;
    /// Of a table. Without one the text is a list, and gives every number up to `end`.
    std::optional<std::size_t> column;
    char separator = noSeparator;
    /// Some of the cells that will be read, which may show what the decimal mark is.
    std::vector<std::string> sampleCells;

    std::size_t end = std::string_view::npos;
    bool isCode = false;
    /// The lines or brackets of a list are the rows of a matrix, and not just where it was wrapped.
    bool hasRows = false;
    /// Of a table that is read as a matrix: every line must have so many numbers.
    std::optional<std::size_t> rowLength;
    /// False where a comma between digits belongs to the number, as in "1,5 2,5".
    bool commasSeparate = true;

    /// No row may have more cells, or they would not be under their headings.
    std::size_t width = 1;
    /// The first line that may be a row, if the first column holds names. A name may start with `#`.
    std::optional<std::size_t> namesFrom;
};

/// Typed numbers have no column chooser, so a grid of them without a header is a list.
enum class TextOrigin : std::uint8_t { File, Typed };

/// The line without the label that R prints before a vector's values: `[21] 4 5`.
std::string_view withoutPosition(std::string_view line);

/// The text starts like `[1, 2, 3]`, and so has no columns whatever follows.
bool opensCodeList(std::string_view text);

/// Throws InputError, or for a file ColumnChoiceError, if the text can be read in several ways.
TextLayout findLayout(const NumberText& source, TextOrigin origin, std::string_view column, bool takesMatrix = false);

} // namespace lanescope
