#pragma once

#include "core/data/text/rows.h"

namespace lanescope {

/// The first rows of a text, which is enough to tell how all of it is laid out.
struct TableSample {
    struct Row {
        TextPlace place;
        std::vector<std::string> cells;

        /// Empty past the end of the row.
        [[nodiscard]] std::string_view cell(std::size_t column) const;
        [[nodiscard]] std::size_t filledCells() const;
    };

    char separator = noSeparator;
    /// From the first row of data on. Empty if the text has no numbers.
    std::vector<Row> rows;
    /// The columns that mostly hold numbers.
    std::vector<std::size_t> numericColumns;
    /// Empty if no row names the columns.
    std::vector<std::string> header;
    /// A header or a title stands above the data.
    bool hasHeading = false;
    std::size_t headingLine = 0;
    /// The text has something in it besides blank lines and comments.
    bool hasContent = false;
    /// Each line could also be one number with a comma or a space inside it.
    bool linesAreNumbers = false;
};

/// A row that has a cell called `columnName` is the header. The separator is found from the text unless given.
TableSample sampleTable(const NumberText& source, std::string_view columnName, std::optional<char> separator = {});

} // namespace lanescope
