#pragma once

#include "core/data/text/rows.h"

#include <cstdint>
#include <utility>

namespace lanescope {

/// Every number in the text, in reading order.
struct ListLayout {
    TextPlace start;
    std::size_t end = 0;
    /// False where a comma between digits belongs to the number, as in "1,5 2,5".
    bool commasSeparate = true;
    bool isCode = false;
    /// Lines start with the position of their first value, as R prints a vector.
    bool isNumbered = false;
};

/// One column of a table.
struct ColumnLayout {
    TextPlace start;
    std::size_t column = 0;
    /// No row may have more cells, or they would not be under their headings.
    std::size_t width = 1;
    /// The first line that may be a row, if the first column holds names. A name may start with `#`.
    std::optional<std::size_t> namesFrom;
};

/// The text can be read in several ways.
struct OpenChoice {
    /// Each is a valid FileInput::column.
    std::vector<std::string> columns;
    /// A sentence with the place where the readings part.
    std::string reason;
};

/// Where the numbers in a text are.
struct TextLayout {
    enum class Kind : std::uint8_t { List, Column, Undecided };

    Kind kind = Kind::List;
    char separator = noSeparator;
    ListLayout list;
    ColumnLayout table;
    OpenChoice choice;
    /// Some of the cells that will be read, which may show what the decimal mark is.
    std::vector<std::string> sampleCells;
};

/// Typed numbers have no column chooser, so a grid of them without a header is a list.
enum class Origin : std::uint8_t { File, Typed };

/// The 21 of a line such as `[21] 4 5`, and the values after it.
std::optional<std::pair<std::uint64_t, std::string_view>> splitNumberedLine(std::string_view line);

/// The text starts like `[1, 2, 3]`, and so has no columns whatever follows.
bool opensCodeList(std::string_view text);

TextLayout findLayout(const NumberText& source, Origin origin, std::string_view column);

} // namespace lanescope
